// The terrain as a texel for each cell: what is shown from far away, under patches that are not
// built yet, and as a slice of cubes.
import type { Box, Point } from "tileknit";
import { createTexture } from "../gl.js";
import type { Batch, Painter } from "./painter.js";
import { cutBox } from "./rect.js";
import type { Rect } from "./rect.js";
import type { Space } from "./space.js";

const BLOCK = 64;

export class Overview {
  readonly #texture: WebGLTexture;
  readonly #batch: Batch;
  /** Blocks to read again; the last goes first. */
  #stale: number[] = [];
  readonly #across: number;
  readonly #count: number;
  /** Lowest first. */
  readonly #planes: number[];

  /** `colors` has a texel for each terrain. */
  constructor(readonly painter: Painter, readonly space: Space, readonly colors: Uint32Array) {
    const { x, y, width, height } = space.map.bounds;
    this.#texture = createTexture(painter.gl, width, height);
    this.#across = Math.ceil(width / BLOCK);
    this.#count = this.#across * Math.ceil(height / BLOCK);
    const top = (plane: number) => space.info.layers.findLastIndex((layer) => layer.plane === plane);
    this.#planes = space.info.planes.map((_, plane) => plane).sort((a, b) => top(a) - top(b));

    // Every grid repeats after two cells, so from afar it is a parallelogram.
    const [first, right, down] = [{ x, y }, { x: x + 2, y }, { x, y: y + 2 }]
      .map((at) => space.cells.centre(at)) as [Point, Point, Point];
    const corner = (u: number, v: number) => [...(["x", "y"] as const).map((axis) => first[axis] +
      ((right[axis] - first[axis]) * (u * width - 0.5) + (down[axis] - first[axis]) * (v * height - 0.5)) / 2), u, v];
    painter.add([...corner(0, 0), ...corner(1, 0), ...corner(1, 1), ...corner(0, 1), 0, 1, 0], true);
    this.#batch = painter.finish();
    this.invalidate();
  }

  static fits(painter: Painter, { map }: Space): boolean {
    return !map.mesh && Math.max(map.bounds.width, map.bounds.height) <= painter.largestTexture;
  }

  release(): void {
    this.painter.gl.deleteTexture(this.#texture);
    this.painter.release(this.#batch);
  }

  invalidate(area?: Rect): void {
    if (!area) {
      this.#stale = Array.from({ length: this.#count }, (_, i) => this.#count - 1 - i);
      return;
    }
    const { bounds } = this.space.map;
    const { x, y, width, height } = this.space.cells.boxOver(area);
    const blocks = new Set<number>();
    for (let row = Math.floor((y - bounds.y) / BLOCK); height && row * BLOCK < y - bounds.y + height; row++) {
      for (let column = Math.floor((x - bounds.x) / BLOCK); width && column * BLOCK < x - bounds.x + width; column++) {
        blocks.add(row * this.#across + column);
      }
    }
    this.#stale = [...this.#stale.filter((block) => !blocks.has(block)), ...blocks];
  }

  /** Gives whether it is done. */
  build(deadline: number): boolean {
    const { gl } = this.painter;
    const { map, slice } = this.space;
    this.painter.useTexture(this.#texture);
    for (let block = this.#stale.pop(); block !== undefined;
      block = performance.now() < deadline ? this.#stale.pop() : undefined) {
      const [left, top] = [(block % this.#across) * BLOCK, Math.floor(block / this.#across) * BLOCK];
      const box = cutBox({ x: map.bounds.x + left, y: map.bounds.y + top, width: BLOCK, height: BLOCK }, map.bounds);
      const texels = new Uint32Array(box.width * box.height);
      // The slice beneath shows through faintly.
      if (slice > map.bounds.z) this.#paint(texels, { ...box, z: slice - 1 }, 0x40ffffff);
      this.#paint(texels, { ...box, z: slice }, 0xffffffff);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, box.width, box.height, gl.RGBA, gl.UNSIGNED_BYTE,
        new Uint8Array(texels.buffer));
    }
    return this.#stale.length === 0;
  }

  #paint(texels: Uint32Array, box: Box, mask: number): void {
    const { map, info } = this.space;
    for (const plane of this.#planes) {
      const held = { ...map.extent(info.planes[plane]?.sites ?? "cells", box), z: box.z ?? 0, depth: 1 };
      const values = map.readTerrain(held, plane);
      const [across, down] = [held.width / box.width, held.height / box.height];
      for (let y = 0, to = 0; y < box.height; y++) {
        const row = Math.floor(y * down) * held.width;
        for (let x = 0; x < box.width; x++, to++) {
          const terrain = values[row + Math.floor(x * across)];
          if (terrain) texels[to] = (this.colors[terrain] ?? 0xff808080) & mask;
        }
      }
    }
  }

  draw(clips: readonly Rect[]): void {
    this.painter.useTexture(this.#texture);
    for (const clip of clips) {
      this.painter.clip(clip);
      this.painter.draw(this.#batch, { x: 0, y: 0 });
    }
  }
}
