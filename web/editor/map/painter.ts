// Textured quads on the screen. All the sheets share one texture, so a batch is one draw call.
import { QUAD_SIZE } from "tileknit";
import type { Point } from "tileknit";
import { createTexture, openGL, setAttributes, useProgram } from "../gl.js";
import type { GL } from "../gl.js";
import type { Camera } from "./camera.js";
import type { Rect } from "./rect.js";

const VERTEX = `
  layout(location = 0) in vec2 position;
  layout(location = 1) in vec3 paint;
  uniform vec4 place;
  out vec3 painted;
  void main() {
    painted = paint;
    gl_Position = vec4(position * place.xy + place.zw, 0, 1);
  }`;
const FRAGMENT = `
  uniform sampler2D image;
  in vec3 painted;
  out vec4 color;
  void main() { color = texture(image, painted.xy) * painted.z; }`;
const QUAD_FLOATS = 20;
const WHOLE_TEXTURE = [[0, 0, 1, 1]];

export interface Batch { array: WebGLVertexArrayObject; buffer: WebGLBuffer; count: number }

export class Painter {
  readonly gl: GL;
  readonly largestTexture: number;
  readonly #place: WebGLUniformLocation | null;
  readonly #indexes: WebGLBuffer;
  #indexed = 0;
  #atlas: WebGLTexture | undefined;
  /** Where each sheet is in it. */
  #sheets: number[][] = [];
  #vertices = new Float32Array(1 << 16);
  #count = 0;
  /** Read once a frame, since each of these asks the page. */
  #view = { scale: 1, left: 0, top: 0, width: 1, height: 1 };

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = (this.gl = openGL(canvas, { antialias: false, depth: false, alpha: false }));
    this.largestTexture = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.#place = useProgram(gl, VERTEX, FRAGMENT, ["place"]).place;
    this.#indexes = gl.createBuffer();
    gl.enable(gl.SCISSOR_TEST);
  }

  setSheets(images: readonly HTMLCanvasElement[]): void {
    const area = images.reduce((sum, image) => sum + image.width * image.height, 1);
    const width = Math.max(Math.ceil(Math.sqrt(area) * 1.3), ...images.map((image) => image.width));
    const places = new Map<HTMLCanvasElement, Point>();
    let [x, y, height] = [0, 0, 1];
    for (const image of images.toSorted((a, b) => b.height - a.height)) {
      if (x + image.width > width) [x, y] = [0, height + 1];
      places.set(image, { x, y });
      x += image.width + 1;
      height = Math.max(height, y + image.height);
    }
    if (Math.max(width, height) > this.largestTexture) {
      throw new Error(`Together the sheets are more than this browser can draw: ${this.largestTexture} pixels square.`);
    }
    const { gl } = this;
    gl.deleteTexture(this.#atlas ?? null);
    this.#atlas = createTexture(gl, width, height);
    this.#sheets = images.map((image) => {
      const at = places.get(image) ?? { x: 0, y: 0 };
      gl.texSubImage2D(gl.TEXTURE_2D, 0, at.x, at.y, gl.RGBA, gl.UNSIGNED_BYTE, image);
      return [at.x / width, at.y / height, image.width / width, image.height / height];
    });
  }

  /** Adds quads, in the core's form, to the next batch. */
  add(quads: ArrayLike<number>, ownTexture = false): void {
    const total = (this.#count + quads.length / QUAD_SIZE) * QUAD_FLOATS;
    if (total > this.#vertices.length) {
      const larger = new Float32Array(total * 2);
      larger.set(this.#vertices);
      this.#vertices = larger;
    }
    const vertices = this.#vertices;
    const sheets = ownTexture ? WHOLE_TEXTURE : this.#sheets;
    let to = this.#count * QUAD_FLOATS;
    for (let quad = 0; quad < quads.length; quad += QUAD_SIZE) {
      const sheet = sheets[quads[quad + 16] ?? 0] ?? [];
      for (let from = quad; from < quad + 16; from += 4) {
        vertices[to++] = quads[from] ?? 0;
        vertices[to++] = quads[from + 1] ?? 0;
        vertices[to++] = (sheet[0] ?? 0) + (quads[from + 2] ?? 0) * (sheet[2] ?? 0);
        vertices[to++] = (sheet[1] ?? 0) + (quads[from + 3] ?? 0) * (sheet[3] ?? 0);
        vertices[to++] = quads[quad + 17] ?? 1;
      }
    }
    this.#count = to / QUAD_FLOATS;
  }

  /** Makes a batch of what has been added, in an old one's room if there is one. */
  finish(old?: Batch): Batch {
    const { gl } = this;
    const batch = old ?? { array: gl.createVertexArray(), buffer: gl.createBuffer(), count: 0 };
    gl.bindVertexArray(batch.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.#vertices.subarray(0, this.#count * QUAD_FLOATS), gl.DYNAMIC_DRAW);
    if (!old) {
      setAttributes(gl, 2, 3);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indexes);
    }
    if (this.#count > this.#indexed) {
      this.#indexed = Math.max(this.#count * 2, 4096);
      const corners = [0, 1, 2, 0, 2, 3];
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(this.#indexed * 6)
        .map((_, i) => Math.floor(i / 6) * 4 + (corners[i % 6] ?? 0)), gl.STATIC_DRAW);
    }
    batch.count = this.#count;
    this.#count = 0;
    return batch;
  }

  release(batch: Batch | undefined): void {
    this.gl.deleteVertexArray(batch?.array ?? null);
    this.gl.deleteBuffer(batch?.buffer ?? null);
  }

  /** Limits what follows to a rectangle of the map. */
  clip(rect: Rect): void {
    const { scale, left, top, height } = this.#view;
    const [x0, x1] = [Math.round(rect.left * scale - left), Math.round(rect.right * scale - left)];
    const [y0, y1] = [Math.round(rect.top * scale - top), Math.round(rect.bottom * scale - top)];
    this.gl.scissor(x0, height - y1, Math.max(0, x1 - x0), Math.max(0, y1 - y0));
  }

  /** The desk, and on it the map's paper. */
  begin(camera: Camera, paper: Rect): void {
    const { gl, canvas } = this;
    this.#view = { scale: camera.scale, left: camera.left, top: camera.top, width: canvas.width, height: canvas.height };
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.scissor(0, 0, canvas.width, canvas.height);
    gl.clearColor(0.071, 0.078, 0.094, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.clip(paper);
    gl.clearColor(0.157, 0.173, 0.208, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  useTexture(texture = this.#atlas): void {
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture ?? null);
  }

  /** `origin` is the position that the batch has as 0,0. */
  draw(batch: Batch, origin: Point): void {
    const { gl } = this;
    const { scale, left, top, width, height } = this.#view;
    // Off the pixels' centres, where a tile's edge could take a texel from its neighbour.
    const [x, y] = [origin.x * scale - left + 0.04, origin.y * scale - top + 0.04];
    gl.uniform4f(this.#place, (2 * scale) / width, (-2 * scale) / height, (2 * x) / width - 1, 1 - (2 * y) / height);
    gl.bindVertexArray(batch.array);
    gl.drawElements(gl.TRIANGLES, batch.count * 6, gl.UNSIGNED_INT, 0);
  }
}
