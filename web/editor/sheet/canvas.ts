// A sheet with its masks drawn over the art.
import type { Point, Sheet } from "tileknit";
import type { Cell, Kit, TileSet } from "../document/kit.js";
import { context2d, h } from "../dom.js";
import { cssColor } from "../panels/swatches.js";
import { BLENDS, inset, isOnCorners, isWang, marksOf, MIDDLE, spotsOf, tilesOf } from "./marks.js";
import type { Marks } from "./marks.js";

const LARGEST_CANVAS = 8192;

export interface Shown {
  kit: Kit;
  set: TileSet;
  /** By terrain, for Wang sets. */
  colors: number[];
  selected: Cell | undefined;
  masks: boolean;
}

/** A sheet's cells as its ruleset counts them, though quarter tiles halve them. */
export function cellsOf(kit: Kit, set: TileSet): Pick<Sheet, "tileWidth" | "tileHeight" | "margin" | "spacing"> {
  const [tileWidth, tileHeight, margin, spacing] = set.cells;
  const { cellWidth, cellHeight } = kit.rules.info;
  return { tileWidth: tileWidth || cellWidth, tileHeight: tileHeight || cellHeight, margin, spacing };
}

export class SheetCanvas {
  readonly canvas = h("canvas", { ariaLabel: "Sheet", role: "img" });
  readonly element = h("div.sheet-scroll", {}, this.canvas);
  zoom = 3;
  #shown: Shown | undefined;

  /** The cell of the sheet at a pointer, and where in its box that is. */
  hit({ offsetX, offsetY }: MouseEvent): { cell: Cell; within: Point } | undefined {
    if (!this.#shown) return undefined;
    const { kit, set } = this.#shown;
    const image = kit.images[set.sheet];
    const { tileWidth, tileHeight, margin, spacing } = cellsOf(kit, set);
    const along = (offset: number, size: number, whole = 0) => {
      const pixel = offset / this.zoom - margin;
      const index = Math.floor(pixel / (size + spacing));
      const start = index * (size + spacing);
      return index >= 0 && margin + start + size <= whole ? { index, share: Math.min(1, (pixel - start) / size) } : undefined;
    };
    const [x, y] = [along(offsetX, tileWidth, image?.width), along(offsetY, tileHeight, image?.height)];
    return x && y && { cell: [x.index, y.index], within: { x: x.share, y: y.share } };
  }

  /** Zooms so that marks are large enough to click, and scrolls to the set. */
  reveal(kit: Kit, set: TileSet): void {
    const { tileWidth, tileHeight, margin, spacing } = cellsOf(kit, set);
    const room = Math.floor((this.element.clientWidth - 4) / (kit.images[set.sheet]?.width ?? 1));
    this.zoom = Math.max(1, Math.min(Math.round(96 / tileWidth), Math.max(room, Math.round(44 / tileWidth))));
    if (this.#shown) this.draw({ ...this.#shown, kit, set });
    const [column, row] = set.origin;
    this.element.scrollTo((margin + (column - 1) * (tileWidth + spacing)) * this.zoom,
      (margin + (row - 1) * (tileHeight + spacing)) * this.zoom);
  }

  draw(shown: Shown): void {
    const { kit, set, selected } = (this.#shown = shown);
    const image = kit.images[set.sheet];
    if (!image) return;
    const { canvas, zoom } = this;
    const scale = Math.min(zoom * devicePixelRatio, LARGEST_CANVAS / Math.max(image.width, image.height));
    Object.assign(canvas, { width: image.width * scale, height: image.height * scale });
    Object.assign(canvas.style, { width: `${image.width * zoom}px`, height: `${image.height * zoom}px` });
    const context = context2d(canvas);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, canvas.width, canvas.height);

    const { tileWidth, tileHeight, margin, spacing } = cellsOf(kit, set);
    const enter = ([column, row]: Cell) => context.setTransform(tileWidth * scale, 0, 0, tileHeight * scale,
      (margin + column * (tileWidth + spacing)) * scale, (margin + row * (tileHeight + spacing)) * scale);
    const pixel = 1 / (tileWidth * zoom);
    const placed = (own: TileSet) => [own.origin, ...own.copies].flatMap((origin, copy) =>
      tilesOf(own).filter(({ from }) => !copy || from !== "variants").flatMap((tile) =>
        (tile.quarters ?? [tile.cell]).map(([column, row], quarter) => ({ own, tile,
          cell: [origin[0] + column, origin[1] + row] as Cell, quarter: tile.quarters && quarter }))));
    const tiles = kit.sets.filter(({ sheet }) => sheet === set.sheet).flatMap(placed);
    const used = new Set(tiles.filter(({ own }) => own === set).map(({ cell }) => cell.join()));

    context.lineWidth = pixel;
    context.strokeStyle = "#ffffff24";
    context.fillStyle = "#14161b80";
    for (let row = 0; margin + row * (tileHeight + spacing) + tileHeight <= image.height; row++) {
      for (let column = 0; margin + column * (tileWidth + spacing) + tileWidth <= image.width; column++) {
        enter([column, row]);
        if (!used.has(`${column},${row}`)) context.fillRect(0, 0, 1, 1);
        context.strokeRect(0, 0, 1, 1);
      }
    }
    const drawn = new Set<string>();
    for (const { own, tile, cell, quarter } of shown.masks ? tiles.toSorted((a, b) => Number(b.own === set) - Number(a.own === set)) : []) {
      const key = `${cell.join()},${quarter}`;
      if (drawn.has(key) || (own !== set && used.has(cell.join()))) continue;
      drawn.add(key);
      enter(cell);
      context.save();
      if (quarter !== undefined) {
        const [x, y] = [quarter & 1, quarter >> 1];
        // A subtile is one quarter of its tile, at the size of a whole cell.
        if (own.subtiles) context.transform(2, 0, 0, 2, -x, -y);
        context.beginPath();
        context.rect(x / 2, y / 2, 0.5, 0.5);
        context.clip();
      }
      context.globalAlpha = own === set ? 1 : 0.4;
      drawMarks(context, own, marksOf(own, tile), shown.colors, pixel);
      context.restore();
    }
    if (selected) {
      enter(selected);
      context.lineWidth = 2 * pixel;
      context.strokeStyle = "#fff";
      context.strokeRect(pixel, pixel, 1 - 2 * pixel, 1 - 2 * pixel);
    }
  }
}

/** In a box from 0,0 to 1,1. Each mark is a pip, joined to the middle if the tile has one. */
function drawMarks(context: CanvasRenderingContext2D, set: TileSet, { values, pose }: Marks, colors: number[],
  pixel: number): void {
  const spots = Object.entries(spotsOf(set, pose)).map(([direction, [x, y]]) =>
    ({ x: inset(x), y: inset(y), value: values[Number(direction)] ?? 0 }));
  if (values[MIDDLE]) spots.push({ x: 0.5, y: 0.5, value: 1 });
  const radius = isOnCorners(set) ? 0.11 : 0.085;
  context.lineWidth = 1.25 * pixel;
  for (const { x, y, value } of spots) {
    context.beginPath();
    context.arc(x, y, value ? radius : radius / 2.6, 0, 2 * Math.PI);
    context.fillStyle = !value ? "#14161b70" : isWang(set) ? cssColor(colors[value] ?? 0) : value === BLENDS ? "#5fd3f3" : "#ff4f8b";
    context.strokeStyle = value ? "#fff" : "#ffffff70";
    context.fill();
    context.stroke();
  }
}
