// A map of cubes in three dimensions, beside the slice that is painted.
import type { Point, Tile } from "tileknit";
import type { Document } from "../document/document.js";
import type { Bytes } from "../document/server.js";
import { attempt, h } from "../dom.js";
import { createTexture, followSize, openGL, setAttributes, useProgram } from "../gl.js";
import type { GL } from "../gl.js";
import type { Choices } from "../state.js";
import { modulesOf, VERTEX_SIZE } from "./modules.js";
import type { Part } from "./modules.js";

const VERTEX = `
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 color;
  layout(location = 2) in vec2 uv;
  layout(location = 3) in vec3 centre;
  uniform mat4 camera;
  uniform mat3 turn;
  out vec3 place, tint;
  out vec2 texel;
  void main() {
    place = position * turn + centre;
    tint = color;
    texel = uv;
    gl_Position = camera * vec4(place, 1);
  }`;
const FRAGMENT = `
  uniform sampler2D image;
  uniform float lit, top;
  in vec3 place, tint;
  in vec2 texel;
  out vec4 color;
  void main() {
    vec3 normal = normalize(cross(dFdy(place), dFdx(place)));
    vec4 paint = texture(image, texel);
    if (paint.a < 0.5 || place.z > top) discard;
    float light = 0.72 + 0.34 * dot(normal, normalize(vec3(-0.4, 0.5, 0.8)));
    color = vec4(tint * paint.rgb * (lit > 0.0 ? light : 1.0), 1);
  }`;

/** The twelve edges of a box from 0,0,0 to 1,1,1. */
const WIRE = [0, 1, 2].flatMap((axis) => [0, 1, 2, 3].flatMap((corner) => [0, 1].flatMap((end) =>
  [...[corner & 1, corner >> 1].toSpliced(axis, 0, end), 1, 1, 1, 0, 0])));

export class VoxelView {
  readonly element = h("div.voxels");
  readonly #canvas = h("canvas", { ariaLabel: "The map in three dimensions", role: "img" });
  readonly #gl: GL;
  readonly #uniforms;
  readonly #centres: WebGLBuffer;
  readonly #white: WebGLTexture;
  readonly #wire: Part = { vertices: new Float32Array(WIRE), image: undefined };
  readonly #buffers = new WeakMap<Part, WebGLBuffer>();
  readonly #textures = new WeakMap<Bytes, WebGLTexture>();
  readonly #cut = h("input", { type: "checkbox", onchange: () => this.#redraw() });
  #placed: { layer: number; tile: Tile; centres: Float32Array }[] | undefined;
  #cursor: Point | undefined;
  #yaw = 30;
  #pitch = 58;
  #zoom = 1;
  #requested = false;

  constructor(readonly document: Document, readonly choices: Choices) {
    const canvas = this.#canvas;
    const gl = (this.#gl = openGL(canvas, { alpha: false }));
    this.#uniforms = useProgram(gl, VERTEX, FRAGMENT, ["camera", "turn", "lit", "top"]);
    this.#centres = gl.createBuffer();
    this.#white = createTexture(gl, 1, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4).fill(255));
    gl.enable(gl.DEPTH_TEST);
    this.element.append(canvas, h("label.check", {}, this.#cut, "Cut off what is above the slice"));
    followSize(this.element, [canvas], () => this.#draw());
    const changed = () => {
      this.#placed = undefined;
      this.#redraw();
    };
    document.painted.on(changed);
    document.replaced.on(changed);
    choices.changed.on(changed);
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      if (!buttons) return;
      this.#yaw -= movementX / 2;
      this.#pitch = Math.max(0, Math.min(140, this.#pitch - movementY / 2));
      this.#redraw();
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom = Math.max(0.3, Math.min(20, this.#zoom * 1.15 ** -Math.sign(event.deltaY)));
      this.#redraw();
    }, { passive: false });
  }

  /** Marks the voxel that is under the pointer. */
  point(at: Point | undefined): void {
    this.#cursor = at;
    this.#redraw();
  }

  #redraw(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => attempt(() => this.#draw()));
  }

  #place(): { layer: number; tile: Tile; centres: Float32Array }[] {
    const { map } = this.document;
    const { layers, cubeSize: [sizeX, sizeY, sizeZ] } = map.rules.info;
    return layers.flatMap(({ name, sites }, layer) => {
      const box = map.extent(sites);
      const first = map.position(box, sites);
      const byTile = new Map<Tile, number[]>();
      (this.choices.hidden.has(name) ? new Uint32Array() : map.readTiles(box, layer)).forEach((tile, i) => {
        if (!tile) return;
        const row = Math.floor(i / box.width);
        const centre = [(first.x + (i % box.width)) * sizeX, (first.y + (row % box.height)) * sizeY,
          (first.z + Math.floor(row / box.height)) * sizeZ];
        if (!byTile.get(tile)?.push(...centre)) byTile.set(tile, centre);
      });
      return [...byTile].map(([tile, centres]) => ({ layer, tile, centres: new Float32Array(centres) }));
    });
  }

  #textureOf(image: Bytes | undefined): WebGLTexture {
    const gl = this.#gl;
    if (image && !this.#textures.has(image)) {
      this.#textures.set(image, this.#white);
      attempt(async () => {
        const bitmap = await createImageBitmap(new Blob([image]));
        this.#textures.set(image, createTexture(gl, bitmap.width, bitmap.height));
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
        this.#redraw();
      });
    }
    return (image && this.#textures.get(image)) ?? this.#white;
  }

  #drawPart(part: Part, mode: GLenum, turn: ArrayLike<number>, centres: Float32Array): void {
    const gl = this.#gl;
    const buffer = this.#buffers.get(part);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer ?? this.#buffers.set(part, gl.createBuffer()).get(part) ?? null);
    if (!buffer) gl.bufferData(gl.ARRAY_BUFFER, part.vertices, gl.STATIC_DRAW);
    setAttributes(gl, 3, 3, 2);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#centres);
    gl.bufferData(gl.ARRAY_BUFFER, centres, gl.STREAM_DRAW);
    gl.enableVertexAttribArray(3);
    gl.vertexAttribPointer(3, 3, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(3, 1);
    gl.uniformMatrix3fv(this.#uniforms.turn, false, Float32Array.from(turn));
    gl.bindTexture(gl.TEXTURE_2D, this.#textureOf(part.image));
    gl.drawArraysInstanced(mode, 0, part.vertices.length / VERTEX_SIZE, centres.length / 3);
  }

  #draw(): void {
    this.#requested = false;
    const { kit, map } = this.document;
    if (kit.rules.info.grid !== "cube") return;
    const gl = this.#gl;
    const { width, height } = this.#canvas;
    const [sizeX, sizeY, sizeZ] = kit.rules.info.cubeSize;
    const box = map.bounds;
    const [across, down, up] = [box.width * sizeX, box.height * sizeY, box.depth * sizeZ];
    const radius = Math.hypot(across, down, up) / 2;
    const scale = (this.#zoom * Math.min(width, height)) / radius;
    const camera = new DOMMatrix().scale(scale / width, -scale / height, -0.5 / radius).rotate(this.#pitch, 0, 0)
      .rotate(0, 0, this.#yaw).translate(-box.x * sizeX - across / 2, -box.y * sizeY - down / 2, -box.z * sizeZ - up / 2);
    gl.viewport(0, 0, width, height);
    gl.clearColor(0.118, 0.137, 0.176, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(this.#uniforms.camera, false, camera.toFloat32Array());
    const { slice } = this.choices;
    gl.uniform1f(this.#uniforms.lit, 1);
    gl.uniform1f(this.#uniforms.top, this.#cut.checked ? (slice + 1.01) * sizeZ : 1e30);
    for (const { layer, tile, centres } of (this.#placed ??= this.#place())) {
      for (const part of modulesOf(kit).get(tile)?.parts ?? []) {
        this.#drawPart(part, gl.TRIANGLES, kit.rules.tileMatrix(layer, tile), centres);
      }
    }
    gl.uniform1f(this.#uniforms.lit, 0);
    const wire = (x: number, y: number, columns: number, rows: number, slices: number) => this.#drawPart(this.#wire, gl.LINES,
      [columns * sizeX, 0, 0, 0, rows * sizeY, 0, 0, 0, slices * sizeZ], Float32Array.of(x * sizeX, y * sizeY, slice * sizeZ));
    wire(box.x, box.y, box.width, box.height, 0);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    if (this.#cursor) wire(this.#cursor.x, this.#cursor.y, 1, 1, 1);
  }
}
