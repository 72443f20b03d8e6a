import { answer, answerJson, call, Handle, TileknitError } from "./engine.js";
import type { Mesh } from "./mesh.js";
import { answerBox, boxNumbers, lendPlanes, numberOf, outsideNumbers, sitesNumber } from "./values.js";
import type { Box, Outside, Plane, Seed, Sites, Sprite, Tile } from "./values.js";

const GRIDS = ["square", "isometric", "staggered", "staggered-columns", "hex", "hex-flat",
  "triangle", "triangle-sideways", "cube", "mesh"] as const;
export type Grid = (typeof GRIDS)[number];
export type Shape =
  "square" | "diamond" | "hex" | "hex-flat" | "triangle" | "triangle-sideways" | "cube";

export interface Layout { name: string; summary: string; family: string; columns: number; rows: number }

/** The built-in sheet layouts. */
export function layouts(): Layout[] {
  call("layouts");
  return answerJson() as Layout[];
}

export interface LayoutOptions {
  /** Default 16. */
  tileSize?: number | readonly [number, number];
  margin?: number;
  /** Default: the layout's usual one, which only Terraria's have. */
  spacing?: number;
  /** Columns and rows, when the sheet is larger than the layout. */
  sheetSize?: readonly [number, number];
  origin?: readonly [number, number];
  grid?: Grid;
  coordinates?: "odd" | "even" | "axial";
  sites?: Sites;
  quarterTiles?: boolean;
}

export interface Terrain { id: number; name: string; symbol?: string; color?: number }
export interface PlaneInfo {
  name?: string;
  sites: Sites;
  /** Pixels, where its cells are larger than the rules'; otherwise 0. */
  cellSize: number;
  /** Beyond some side of the map lies the opposite one. */
  wraps: boolean;
}

/** One grid or list of output. */
export interface Layer {
  name: string;
  /** The ruleset's layer that it comes from. */
  layer: number;
  plane: number;
  sprites: boolean;
  /** Draw it together with any such layers next to it, in the order of their quads' feet. */
  ySort: boolean;
  /** Where its tiles are: on the vertices, for the dual grid. */
  sites: Sites;
  shape: Shape;
  reach: number;
  spill: number;
  /** Pixels to shift it by. On a square grid that includes the dual's half cell. */
  offsetX: number;
  offsetY: number;
}

export interface Sheet {
  name?: string;
  /** Relative to the packed file. */
  image?: string;
  /** The sheet that holds its pixels, which is another if it is `assembled` from pieces. */
  source: number;
  assembled: boolean;
  firstTile: number;
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  offsetX: number;
  offsetY: number;
  imageWidth: number;
  imageHeight: number;
  colorKey?: number;
}

export interface RulesInfo {
  grid: Grid;
  cellWidth: number;
  cellHeight: number;
  /** Along each axis: 2 for quarter tiles. */
  tilesPerCell: number;
  cubeSize: [number, number, number];
  terrains: Terrain[];
  planes: PlaneInfo[];
  /** Lowest first. */
  layers: Layer[];
  sheets: Sheet[];
  animations: { tile: Tile; frames: { tile: Tile; milliseconds: number }[] }[];
}

export interface TileInfo {
  sheet: number;
  column: number;
  row: number;
  /** Of a cube's module. */
  name?: string;
  /** The parts of the artist's image that make it, as in the C API's `tkn_piece`. */
  pieces: { from: Box; x: number; y: number; transform: number; clip: number }[];
}

export interface SetId { layer: number; set: number; name: string; family: string }
/** A cell and its surroundings as a set sees them. `mask` is -1 if the set has none. */
export interface Neighborhood { mask: number; picture: string; words: string }
export interface Finding {
  kind: "missing" | "unreachable" | "tie" | "transition";
  message: string;
  /** It lies in a layout's own rules, which the user cannot mend. */
  builtIn: boolean;
  set: SetId;
  wanted: Neighborhood;
  substitute: Neighborhood;
}

export interface SolveOptions {
  /** By index or name; default: the first. */
  layer?: number | string;
  seed?: Seed;
  /** The tiles wanted; default: all. */
  window?: Box;
  /** The whole map, if the planes hold only part of it. */
  bounds?: Box;
  outside?: Outside;
  mesh?: Mesh;
}

/** A window and its tiles, row by row. Quarter tiles are twice as many each way. */
export interface Solved extends Required<Box> { tiles: Uint32Array }

/** Compiled rules. They never change. */
export class Rules extends Handle {
  readonly info: RulesInfo;

  private constructor(address: number) {
    super(address, "rules_free");
    call("rules_info", this);
    this.info = answerJson() as RulesInfo;
  }

  /** From the bytes that `tileknit pack` writes. They need not be trusted. */
  static unpack(packed: Uint8Array | ArrayBuffer): Rules {
    return new Rules(call("rules_unpack", new Uint8Array(packed), packed.byteLength));
  }

  /** For one sheet in a standard layout, where every value but 0 is terrain. */
  static fromLayout(layout: string, options: LayoutOptions = {}): Rules {
    const { tileSize = 0, margin = 0, spacing, sheetSize = [0, 0], origin = [0, 0] } = options;
    const size = typeof tileSize === "number" ? [tileSize, tileSize] : tileSize;
    const gap = spacing === 0 ? -1 : (spacing ?? 0);
    return new Rules(call("rules_from_layout", layout,
      Int32Array.of(...size, margin, gap, ...sheetSize, ...origin), numberOf(options.grid, GRIDS),
      numberOf(options.coordinates, ["odd", "even", "axial"]), sitesNumber(options.sites),
      options.quarterTiles));
  }

  /** The number of a terrain, by its name. */
  terrain(name: string): number {
    return 1 + numberOf(name, this.info.terrains.map((terrain) => terrain.name));
  }

  /** The index of a layer, by its name or its index. */
  layer(which: number | string): number {
    const { layers } = this.info;
    if (typeof which === "string") return numberOf(which, layers.map((layer) => layer.name));
    if (layers[which]) return which;
    throw new TileknitError(`there is no layer ${which}; these rules have ${layers.length}`);
  }

  #solve(terrain: Plane | readonly Plane[], options: SolveOptions, sprites: boolean): void {
    const planes = [terrain].flat();
    call("solve", this, this.layer(options.layer ?? 0), sprites, lendPlanes(planes), planes.length,
      options.mesh, boxNumbers(options.bounds), boxNumbers(options.window),
      outsideNumbers(options.outside), BigInt(options.seed ?? 0));
  }

  /** Chooses one layer's tiles, given a plane for each of the rules'. */
  solve(terrain: Plane | readonly Plane[], options: SolveOptions = {}): Solved {
    this.#solve(terrain, options, false);
    return { ...answerBox(), tiles: answer(Uint32Array).slice(6) };
  }

  /** The same for a layer of patterns, in drawing order. */
  solveSprites(terrain: Plane | readonly Plane[], options: SolveOptions = {}): Sprite[] {
    this.#solve(terrain, options, true);
    return answerJson() as Sprite[];
  }

  tileInfo(tile: Tile): TileInfo | undefined {
    return call("tile_info", this, tile) ? (answerJson() as TileInfo) : undefined;
  }

  /** The frame to draw at a time; a tile that is not animated is its own frame. */
  tileAtTime(tile: Tile, milliseconds: number): Tile {
    return call("tile_at_time", this, tile, BigInt(Math.floor(milliseconds)));
  }

  /** How a tile of a layer is turned, as 3x3 numbers row by row. */
  tileMatrix(layer: number | string, tile: Tile): Float64Array {
    call("tile_matrix", this, this.layer(layer), tile);
    return answer(Float64Array).slice();
  }

  /** What the rules lack or leave ambiguous. */
  check(): Finding[] {
    call("rules_check", this);
    return answerJson() as Finding[];
  }
}
