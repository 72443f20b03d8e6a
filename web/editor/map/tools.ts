// What each tool would do to the map.
import type { LiveMap, Point, Tile } from "tileknit";
import type { Edit } from "../document/document.js";
import type { Choices } from "../state.js";
import { boxAround, cornersOf, cutBox, grow, holds, rectAround } from "./rect.js";
import type { Rect } from "./rect.js";
import type { Lattice, Space } from "./space.js";

export interface Plan extends Edit {
  /** Polygons to outline under the pointer. */
  outlines: Point[][];
  /** Roughly how many cells it covers; too many are not previewed. */
  cells: number;
}

export class Tools {
  readonly lattice: Lattice;

  constructor(readonly space: Space, readonly choices: Choices) {
    this.lattice = space.planes[choices.plane] ?? space.cells;
  }

  get #brush() {
    const { tool, terrain, plane, transitions } = this.choices;
    return { terrain: tool === "eraser" ? 0 : terrain, plane, transitions };
  }

  /** In-between terrain spreads by at most a cell for each terrain. */
  #area(centres: Rect): Rect {
    const { cellWidth, cellHeight, terrains } = this.space.info;
    const cell = Math.max(cellWidth, cellHeight, this.space.cellSize);
    return grow(centres, cell * (this.choices.transitions ? terrains.length + 0.5 : 0.5));
  }

  /** A brush moved from one point to another. */
  stroke(from: Point, to: Point): Plan {
    const { lattice, choices: { size } } = this;
    const brush = this.#brush;
    const tip = lattice.around(to, size);
    const points = size === 1 ? [from, to]
      : lattice.along(from, to).flatMap((at) => lattice.around(at, size));
    const ends = [...lattice.around(from, size), ...tip];
    const path = rectAround((size > 4 && !this.space.map.mesh ? cornersOf(lattice.rectOf(boxAround(ends)))
      : ends.map((at) => lattice.centre(at))));
    return {
      // The core's line has steps that share sides, so that a road stays joined.
      apply: (map) => (size === 1 ? map.paintLine(from, to, brush) : map.paint(points, brush)),
      area: this.#area(grow(path, from.x === to.x && from.y === to.y ? 0 : this.space.cellSize)),
      outlines: tip.map((at) => lattice.polygon(at)),
      cells: points.length,
    };
  }

  rectangle(from: Point, to: Point): Plan {
    const { lattice, space } = this;
    const brush = this.#brush;
    if (space.map.mesh) {
      const rect = grow(rectAround([lattice.centre(from), lattice.centre(to)]), 0.01);
      const points = Array.from({ length: lattice.extent.width }, (_, x) => ({ x, y: 0 }))
        .filter((at) => holds(rect, lattice.centre(at)));
      return { apply: (map) => map.paint(points, brush), area: rect, outlines: [cornersOf(rect)], cells: points.length };
    }
    const box = boxAround([from, to]);
    const rect = lattice.rectOf(box);
    const corners = cornersOf({ left: box.x, top: box.y, right: box.x + box.width - 1, bottom: box.y + box.height - 1 });
    const outline = space.info.grid === "isometric"
      ? corners.flatMap((at, i) => lattice.polygon(at)[i] ?? []) : cornersOf(rect);
    return { apply: (map) => map.paintBox(cutBox(box, lattice.extent), brush), area: this.#area(rect),
      outlines: [outline], cells: box.width * box.height };
  }

  /** A preview need only go as far as the view. Cubes fill one slice. */
  fill(at: Point, view?: Rect): Plan {
    const { lattice } = this;
    const brush = this.#brush;
    const within = { ...(view ? lattice.boxOver(view) : lattice.extent), z: at.z ?? 0, depth: 1 };
    return { apply: (map) => map.paintFlood(at, brush, within), area: view && this.#area(view),
      outlines: [lattice.polygon(at)], cells: within.width * within.height };
  }

  /** The topmost terrain at a position. */
  pick(position: Point): { terrain: number; plane: number } {
    const { map, info, planes } = this.space;
    for (const { plane } of info.layers.filter(({ name }) => !this.choices.hidden.has(name)).reverse()) {
      const at = planes[plane]?.find(position);
      const terrain = at && map.terrain(at, plane);
      if (terrain) return { terrain, plane };
    }
    return { terrain: 0, plane: this.choices.plane };
  }

  /** The tile at a position that a pin would hold, or does. */
  tileAt(position: Point): { layer: number; at: Point; cell: Point; tile: Tile; pinned: boolean } | undefined {
    const { map, info, layers } = this.space;
    const { hidden, pinLayer, plane } = this.choices;
    const pins = map.pins();
    const found = info.layers.flatMap((own, layer) => {
      const cell = own.sprites || hidden.has(own.name) ? undefined : layers[layer]?.find(position);
      if (!cell) return [];
      const middle = layers[layer]?.centre(cell) ?? position;
      const at = info.tilesPerCell === 1 ? cell
        : { x: cell.x * 2 + Number(position.x >= middle.x), y: cell.y * 2 + Number(position.y >= middle.y), z: 0 };
      const pinned = pins.some((pin) => pin.layer === layer && pin.x === at.x && pin.y === at.y && pin.z === at.z);
      return [{ layer, at, cell, tile: map.tile(at, layer), pinned, own }];
    });
    return found.find(({ own }) => own.name === pinLayer) ?? found.findLast(({ pinned }) => pinned) ??
      found.findLast(({ tile }) => tile) ?? found.findLast(({ own }) => own.plane === plane);
  }

  /** Pins a tile, or frees one that is pinned as it would be. */
  pin(position: Point): Plan | undefined {
    const found = this.tileAt(position);
    const lattice = found && this.space.layers[found.layer];
    if (!lattice) return undefined;
    const { layer, at, cell, pinned } = found;
    const tile = this.choices.pinTile ?? found.tile;
    const apply = (map: LiveMap) => (pinned && tile === found.tile ? map.unpin(at, layer) : map.pin(at, tile, layer));
    return { apply, area: this.#area(rectAround([lattice.centre(cell)])), outlines: [lattice.polygon(cell)], cells: 1 };
  }
}
