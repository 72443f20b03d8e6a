// Where a map's cells, vertices and tiles lie in pixels, whatever its grid.
import type { Box, Layer, LiveMap, Point, RulesInfo, Sites } from "tileknit";
import { meshFrames } from "../document/maps.js";
import { boxAround, boxHolds, cornersOf, cutBox, grow, pointsIn, rectAround } from "./rect.js";
import type { Rect } from "./rect.js";

const VOXEL_PIXELS = 16;

/** The places of one plane's values, or of one layer's tiles. */
export class Lattice {
  readonly extent: Box;
  readonly #map: LiveMap;
  /** Whether its points make a regular square pattern, perhaps turned. */
  readonly #boxy: boolean;

  constructor(readonly space: Space, readonly sites: Sites, readonly scale: number) {
    this.#map = space.map;
    this.extent = space.map.extent(sites);
    this.#boxy = ["square", "isometric", "cube"].includes(space.info.grid);
  }

  /** It may be off the map. */
  locate({ x, y }: Point): Point | undefined {
    const { slice, info } = this.space;
    const position = { x: x / this.scale, y: y / this.scale, z: slice + (this.sites === "cells" ? 0.5 : 0) };
    if (info.grid !== "cube") position.z = 0;
    // The edges of a grid are the vertices of one that is twice as fine.
    return this.sites === "edges"
      ? this.#map.locate({ x: position.x * 2, y: position.y * 2 }, "vertices")
      : this.#map.locate(position, this.sites);
  }

  find(position: Point): Point | undefined {
    const at = this.locate(position);
    return at && boxHolds(this.extent, at) ? at : undefined;
  }

  #pixels({ x, y }: Point): Point {
    const scale = this.sites === "edges" ? this.scale / 2 : this.scale;
    return { x: x * scale, y: y * scale };
  }

  centre(at: Point): Point {
    return this.#pixels(this.#map.position(at, this.sites === "cells" ? "cells" : "vertices"));
  }

  polygon(at: Point): Point[] {
    if (this.space.info.grid === "cube") return cornersOf(grow(rectAround([this.centre(at)]), this.scale / 2));
    return this.#map.polygon(at, this.sites === "cells" ? "cells" : "vertices").map((corner) => this.#pixels(corner));
  }

  /** What a brush of some size covers. */
  around(at: Point, size: number): Point[] {
    if (this.#boxy) {
      const half = Math.floor((size - 1) / 2);
      const box = { ...at, x: at.x - half, y: at.y - half, width: size, height: size };
      const [x, y] = [box.x + (size - 1) / 2, box.y + (size - 1) / 2];
      return pointsIn(box).filter((point) => size < 4 || Math.hypot(point.x - x, point.y - y) < size / 2);
    }
    const found = new Map([[`${at.x},${at.y}`, at]]);
    let ring = [at];
    for (let step = 1; step < size; step++) {
      ring = ring.flatMap((point) => this.#map.neighbors(point, this.sites)).filter((point) => {
        const key = `${point.x},${point.y}`;
        return !(this.#map.mesh && point.x < 0) && !found.has(key) && found.set(key, point);
      });
    }
    return [...found.values()];
  }

  /** The points that lie on the way from one to another, each once. */
  along(from: Point, to: Point): Point[] {
    const [a, b] = [this.centre(from), this.centre(to)];
    const steps = Math.ceil((Math.hypot(b.x - a.x, b.y - a.y) * 3) / this.space.cellSize);
    const points = [from];
    for (let i = 1; i <= steps; i++) {
      const at = this.locate({ x: a.x + ((b.x - a.x) * i) / steps, y: a.y + ((b.y - a.y) * i) / steps });
      const last = points.at(-1);
      if (at && (at.x !== last?.x || at.y !== last.y)) points.push(at);
    }
    return points;
  }

  /** A box that has every point whose polygon reaches into a rectangle. */
  boxOver(rect: Rect): Box {
    if (this.#map.mesh) return this.extent;
    const box = boxAround(cornersOf(rect).flatMap((corner) => this.locate(corner) ?? []));
    const spare = this.#boxy ? 0 : 1;
    return cutBox({ x: box.x - 2 * spare, y: box.y - 2 * spare, z: box.z ?? 0,
      width: box.width + 4 * spare, height: box.height + 4 * spare }, this.extent);
  }

  /** Around the polygons of a box. A lattice repeats after two, so its corners reach furthest. */
  rectOf({ x, y, z = 0, width, height }: Box): Rect {
    const ends = (first: number, length: number) => length > 1 && !this.#boxy
      ? [first, first + 1, first + length - 2, first + length - 1] : [first, first + length - 1];
    return rectAround(ends(x, width).flatMap((column) =>
      ends(y, height).flatMap((row) => this.polygon({ x: column, y: row, z }))));
  }
}

export class Space {
  readonly info: RulesInfo;
  readonly cells: Lattice;
  readonly planes: Lattice[];
  readonly layers: Lattice[];
  /** The pixels of the whole map. */
  readonly bounds: Rect;
  /** The shorter side of a cell. */
  readonly cellSize: number;
  /** How far art can stick out of its cell. */
  readonly overhang: number;
  /** Of cubes, the one that is painted. */
  slice = 0;

  constructor(readonly map: LiveMap) {
    const info = (this.info = map.rules.info);
    const { cellWidth, cellHeight } = info;
    const scale = info.grid === "cube" ? VOXEL_PIXELS : this.#meshScale();
    this.cellSize = info.grid === "cube" ? VOXEL_PIXELS : Math.min(cellWidth, cellHeight);
    this.cells = new Lattice(this, "cells", scale);
    this.planes = info.planes.map(({ sites, cellSize }) => new Lattice(this, sites, cellSize / cellWidth || scale));
    this.layers = info.layers.map(({ sites, plane }) => new Lattice(this, sites, this.planes[plane]?.scale ?? scale));
    const [left = 0, top = 0, right = 0, bottom = 0] = this.#meshFrame().map((side) => side * scale);
    this.bounds = map.mesh ? { left, top, right, bottom } : this.cells.rectOf(map.bounds);
    const split = info.tilesPerCell;
    this.overhang = Math.max(0, ...info.sheets.map((sheet) =>
      Math.max(sheet.tileWidth - cellWidth / split, sheet.tileHeight - cellHeight / split, 0) +
      Math.max(Math.abs(sheet.offsetX), Math.abs(sheet.offsetY))));
  }

  #meshFrame(): number[] {
    const { mesh } = this.map;
    return mesh ? (meshFrames.get(mesh) ?? [mesh.info.left, mesh.info.top, mesh.info.right, mesh.info.bottom]) : [];
  }

  /** As in a picture of the map, tiles are on average as large as their art. */
  #meshScale(): number {
    const { mesh } = this.map;
    const [layer] = this.info.layers;
    if (!mesh || !layer) return 1;
    const { left, top, right, bottom, cellCount, vertexCount } = mesh.info;
    const share = layer.shape === "square" ? 1 : layer.shape === "triangle" ? 0.5 : 0.75;
    const art = (layer.sites === "cells" ? cellCount : vertexCount) * share;
    return Math.sqrt((this.info.cellWidth * this.info.cellHeight * art) / ((right - left) * (bottom - top)));
  }

  /** Pixels that a layer is moved by, besides lying on its own sites. */
  shiftOf(layer: Layer): Point {
    const dual = this.info.grid === "square" && layer.sites === "vertices";
    return { x: layer.offsetX + (dual ? this.info.cellWidth / 2 : 0),
      y: layer.offsetY + (dual ? this.info.cellHeight / 2 : 0) };
  }

  /** How far from a changed value the picture can change. */
  get reach(): number {
    const { layers, cellWidth, cellHeight } = this.info;
    return this.overhang + Math.max(0, ...layers.map((layer, i) => {
      const { x, y } = this.shiftOf(layer);
      const cell = Math.max(cellWidth, cellHeight) * (this.map.mesh ? 1 : (this.layers[i]?.scale ?? 1));
      return (layer.reach + layer.spill + 1) * cell + Math.max(Math.abs(x), Math.abs(y));
    }));
  }
}
