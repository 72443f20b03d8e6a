// Small pictures of terrains and tiles.
import { LiveMap, QUAD_SIZE } from "tileknit";
import type { Point, Tile } from "tileknit";
import { planesOf } from "../document/kit.js";
import type { Kit } from "../document/kit.js";
import { context2d, h } from "../dom.js";
import { boxAround, grow, pointsIn, rectAround } from "../map/rect.js";
import { Space } from "../map/space.js";
import { modulesOf } from "../voxels/modules.js";

const SIZE = 48;
const MOST_PICTURED = 300;

/** A canvas can only map triangles and parallelograms, so other quads go as two triangles. */
function drawQuads(context: CanvasRenderingContext2D, quads: Float32Array, images: HTMLCanvasElement[]): void {
  for (let quad = 0; quad < quads.length; quad += QUAD_SIZE) {
    const image = images[quads[quad + 16] ?? 0];
    if (!image) continue;
    const [a, b, c, d] = [0, 4, 8, 12].map((offset) => {
      const [x = 0, y = 0, u = 0, v = 0] = quads.subarray(quad + offset);
      return { to: { x, y }, from: { x: u * image.width, y: v * image.height } };
    }) as [Corner, Corner, Corner, Corner];
    const regular = Math.hypot(a.to.x + c.to.x - b.to.x - d.to.x, a.to.y + c.to.y - b.to.y - d.to.y) < 0.01;
    for (const corners of regular ? [[a, b, c, d]] : [[a, b, c], [a, c, d]]) {
      const frame = (side: keyof Corner) => {
        const [p, q, r] = corners.map((corner) => corner[side]) as [Point, Point, Point];
        return new DOMMatrix([q.x - p.x, q.y - p.y, r.x - p.x, r.y - p.y, p.x, p.y]);
      };
      const matrix = frame("to").multiply(frame("from").inverse());
      if (Number.isNaN(matrix.a)) continue;
      context.save();
      context.beginPath();
      for (const { to } of corners) context.lineTo(to.x, to.y);
      context.clip();
      context.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
      context.globalAlpha = quads[quad + 17] ?? 1;
      context.drawImage(image, 0, 0);
      context.restore();
    }
  }
}

interface Corner { to: Point; from: Point }

function meanColor(canvas: HTMLCanvasElement): number | undefined {
  const { data } = context2d(canvas, true).getImageData(SIZE / 3, SIZE / 3, SIZE / 3, SIZE / 3);
  const sum = (channel: number) =>
    data.reduce((total, value, i) => (i % 4 === channel ? total + value * (data[i - channel + 3] ?? 0) : total), 0);
  const weight = data.reduce((total, value, i) => (i % 4 === 3 ? total + value : total), 0);
  return weight ? [0, 1, 2].reduce((rgb, channel) => (rgb << 8) | Math.round(sum(channel) / weight), 0) : undefined;
}

export function isBlank(canvas: HTMLCanvasElement): boolean {
  return !context2d(canvas, true).getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}

export function cssColor(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/** Far apart for neighbouring numbers. */
export function distinctColor(number: number): number {
  return [0, 2.1, 4.2].reduce((rgb, phase) => (rgb << 8) | Math.round(160 + 80 * Math.cos(number * 2.4 + phase)), 0);
}

export class Swatches {
  /** By terrain: a small island of it, and its colour as 0xRRGGBB and as a texel. */
  readonly pictures: (HTMLCanvasElement | undefined)[] = [];
  readonly colors: number[] = [];
  readonly texels: Uint32Array;

  constructor(readonly kit: Kit, { mesh }: LiveMap) {
    const { terrains, grid } = kit.rules.info;
    const depth = grid === "cube" ? 3 : 1;
    const scratch = LiveMap.create(kit.rules, { bounds: { x: 0, y: 0, width: 12, height: 12, depth }, mesh });
    const space = new Space(scratch);
    this.texels = new Uint32Array(terrains.length + 1);
    for (const { id, color } of terrains) {
      const drawn = id <= MOST_PICTURED ? this.#paint(space, id) : undefined;
      const rgb = (this.colors[id] = color ?? drawn ?? distinctColor(id));
      this.texels[id] = 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
    }
    scratch.free();
  }

  /** Gives its mean colour. */
  #paint(space: Space, terrain: number): number | undefined {
    const { map, bounds, info } = space;
    const [plane = 0] = planesOf(this.kit, terrain);
    const lattice = space.planes[plane] ?? space.cells;
    const middle = lattice.locate({ x: (bounds.left + bounds.right) / 2 - 1, y: (bounds.top + bounds.bottom) / 2 - 1 });
    if (!middle) return undefined;
    const points = lattice.sites === "edges" ? pointsIn({ x: 10, y: 10, width: 5, height: 5 }) : lattice.around(middle, 2);
    map.paint(points, { terrain, plane });
    const { tiles } = map.changes();
    let color;
    if (info.grid === "cube") {
      color = tiles.map(({ tile }) => modulesOf(this.kit).get(tile)?.color).findLast((own) => own !== undefined);
    } else if (tiles.length) {
      const rect = grow(rectAround(points.flatMap((at) => lattice.polygon(at))), space.cellSize / 2);
      const canvas = (this.pictures[terrain] = h("canvas", { width: SIZE, height: SIZE }));
      const context = context2d(canvas, true);
      const scale = SIZE / Math.max(rect.right - rect.left, rect.bottom - rect.top);
      context.imageSmoothingEnabled = scale < 1;
      context.setTransform(scale, 0, 0, scale, SIZE / 2, SIZE / 2);
      const origin = { x: (rect.left + rect.right) / 2, y: (rect.top + rect.bottom) / 2 };
      info.layers.forEach((_, layer) => {
        const cells = tiles.filter((tile) => tile.layer === layer)
          .map(({ x, y }) => ({ x: Math.floor(x / info.tilesPerCell), y: Math.floor(y / info.tilesPerCell) }));
        for (const box of map.mesh ? cells.map((at) => boxAround([at])) : cells.length ? [boxAround(cells)] : []) {
          drawQuads(context, map.quads(box, layer, { origin, meshScale: space.cells.scale }), this.kit.images);
        }
      });
      color = meanColor(canvas);
      // Such a terrain shows only beside others.
      if (isBlank(canvas)) this.pictures[terrain] = undefined;
    }
    map.undo();
    return color;
  }
}

/** A tile's art, as it is on the sheet. */
export function tilePicture({ rules, images }: Kit, tile: Tile): HTMLCanvasElement {
  const info = rules.tileInfo(tile);
  const sheet = info && rules.info.sheets[info.sheet];
  const image = sheet && images[sheet.source];
  const canvas = h("canvas.tile", { width: sheet?.tileWidth ?? 1, height: sheet?.tileHeight ?? 1 });
  const context = context2d(canvas, true);
  for (const { from, x, y, transform } of image ? info.pieces : []) {
    context.setTransform(transform & 4 ? -1 : 1, 0, 0, transform & 2 ? -1 : 1, x + from.width / 2, y + from.height / 2);
    if (transform & 1) context.transform(0, 1, 1, 0, 0, 0);
    if (image) context.drawImage(image, from.x, from.y, from.width, from.height, -from.width / 2, -from.height / 2, from.width, from.height);
  }
  return canvas;
}
