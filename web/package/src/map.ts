import { answer, answerJson, call, Handle, TileknitError } from "./engine.js";
import type { Mesh } from "./mesh.js";
import type { Neighborhood, Rules, SetId } from "./rules.js";
import {
  answerBox, boxNumbers, coordinates, lendPlanes, outsideNumbers, pointsOf, sitesNumber, terrainNumber,
} from "./values.js";
import type { Box, Outside, Plane, Point, Seed, Sites, Sprite, Tile } from "./values.js";

export interface HistoryOptions {
  /** Report no single tiles, which in a large edit saves much memory. */
  chunksOnly?: boolean;
  /** Default 256. */
  undoSteps?: number;
}

export interface MapOptions extends HistoryOptions {
  /** In cells. Without them the map is endless. */
  bounds?: Box;
  outside?: Outside;
  mesh?: Mesh | undefined;
  seed?: Seed;
  /** For each plane, its terrain wherever nothing was painted; default: empty. */
  backgrounds?: readonly number[];
  /** Edits pass over chunks that are not loaded, rather than creating them. */
  streamed?: boolean;
}

/** A terrain on the first plane, or more exactly. `transitions` adds in-between terrain. */
export type Brush = number | { terrain: number; plane?: number; transitions?: boolean };
export interface PlacedTile extends Required<Point> { layer: number; tile: Tile }
export interface Changes {
  tiles: PlacedTile[];
  chunks: (Required<Point> & { layer: number })[];
  /** The lists are empty, and all must be read again. */
  everything: boolean;
}

export interface Explanation {
  set: SetId;
  seen: Neighborhood;
  /** What was seen has no art, so this has the art for `drawn`. */
  substituted: boolean;
  drawn: Neighborhood;
  /** Such as "flipped left to right", or empty. */
  transform: string;
  variant: number;
  variantCount: number;
  note: string;
  verdicts: { rule: string; outcome: "won" | "lost" | "misfit"; reason: string }[];
}

export interface QuadOptions {
  /** Picks the frames of animations. */
  milliseconds?: number;
  /** The position that becomes 0,0. */
  origin?: Point;
  /** Pixels to one of a mesh's units; default: the rules' cell width. */
  meshScale?: number;
}

/** Floats to a quad: x, y, u and v for each of four corners, then its sheet, opacity and foot. */
export const QUAD_SIZE = 19;

function brushNumbers(brush: Brush): Int32Array {
  const { terrain, plane = 0, transitions = false } =
    typeof brush === "number" ? { terrain: brush } : brush;
  return Int32Array.of(plane, terrainNumber(terrain), Number(transitions));
}

function pointNumbers(points: readonly Point[]): Int32Array {
  return Int32Array.from(points.flatMap(coordinates));
}

function answerTiles(): PlacedTile[] {
  const numbers = answer(Int32Array);
  return Array.from({ length: numbers.length / 5 }, (_, i) => {
    const [layer = 0, x = 0, y = 0, z = 0, tile = 0] = numbers.subarray(i * 5, i * 5 + 5);
    return { layer, x, y, z, tile: tile >>> 0 };
  });
}

/** @internal */
export function undoNumber(options: HistoryOptions): number {
  return options.undoSteps === 0 ? -1 : (options.undoSteps ?? 0);
}

/** Terrain that changes. Its tiles are always what a fresh solve would give, with pins on top. */
export class LiveMap extends Handle {
  readonly bounds: Required<Box>;

  /** @internal */
  constructor(address: number, readonly rules: Rules, readonly mesh?: Mesh) {
    super(address, "map_free", rules, mesh);
    call("map_bounds", this);
    this.bounds = answerBox();
  }

  static #make(rules: Rules, saved: Uint8Array | undefined, options: MapOptions): LiveMap {
    const backgrounds = Uint16Array.from(rules.info.planes,
      (_, plane) => terrainNumber(options.backgrounds?.[plane] ?? 0));
    return new LiveMap(call("map_new", rules, saved, saved?.length, boxNumbers(options.bounds),
      outsideNumbers(options.outside), options.mesh, BigInt(options.seed ?? 0), backgrounds,
      options.streamed, options.chunksOnly, undoNumber(options)), rules, options.mesh);
  }

  static create(rules: Rules, options: MapOptions = {}): LiveMap {
    return LiveMap.#make(rules, undefined, options);
  }

  /** From what `save`, the editor or the C API saved. The rules may have grown since. */
  static open(rules: Rules, saved: Uint8Array | ArrayBuffer, options: MapOptions = {}): LiveMap {
    return LiveMap.#make(rules, new Uint8Array(saved), options);
  }

  /** Terrain, pins, seed, bounds and note; or just one chunk. */
  save(chunk?: Point): Uint8Array<ArrayBuffer> {
    call("map_save", this, chunk && pointNumbers([chunk]));
    return answer(Uint8Array).slice();
  }

  /** Setting it picks all variants anew. */
  get seed(): bigint {
    call("map_seed", this);
    return answer(BigUint64Array)[0] ?? 0n;
  }

  set seed(seed: Seed) {
    call("map_set_seed", this, BigInt(seed));
  }

  /** Your own short text, saved with the map. */
  get note(): string {
    call("map_note", this);
    return answerJson() as string;
  }

  set note(note: string) {
    call("map_set_note", this, note);
  }

  // Reading.

  terrain(at: Point, plane = 0): number {
    return call("map_terrain", this, plane, ...coordinates(at));
  }

  tile(at: Point, layer: number | string = 0): Tile {
    return call("map_tile", this, this.rules.layer(layer), ...coordinates(at));
  }

  readTerrain(window: Box, plane = 0): Uint16Array {
    const count = window.width * window.height * (window.depth ?? 1);
    if (count > 2 ** 30) throw new TileknitError("out of memory", "memory");
    call("map_read_terrain", this, plane, boxNumbers(window), Math.max(count, 0));
    return answer(Uint16Array).slice();
  }

  readTiles(window: Box, layer: number | string = 0): Uint32Array {
    call("map_read_tiles", this, this.rules.layer(layer), boxNumbers(window));
    return answer(Uint32Array).slice();
  }

  readSprites(window: Box, layer: number | string = 0): Sprite[] {
    call("map_read_sprites", this, this.rules.layer(layer), boxNumbers(window));
    return answerJson() as Sprite[];
  }

  /**
   * Any layer of any flat grid as textured quads, in drawing order; see QUAD_SIZE. So that a frame
   * makes no garbage, the array is the core's own: use it or copy it before the next call.
   */
  quads(window: Box, layer: number | string = 0, options: QuadOptions = {}): Float32Array {
    call("map_quads", this, this.rules.layer(layer), boxNumbers(window),
      BigInt(Math.floor(options.milliseconds ?? 0)), options.origin?.x, options.origin?.y,
      options.meshScale);
    return answer(Float32Array);
  }

  /** Why a tile was chosen, leaving pins aside; undefined if the layer draws nothing there. */
  explain(at: Point, layer: number | string = 0): Explanation | undefined {
    const drawn = call("map_explain", this, this.rules.layer(layer), ...coordinates(at));
    return drawn ? (answerJson() as Explanation) : undefined;
  }

  /** The tiles in a window that are substitutes for missing art. */
  gaps(window: Box, layer: number | string = 0): Point[] {
    call("map_gaps", this, this.rules.layer(layer), boxNumbers(window));
    return pointsOf(answer(Int32Array));
  }

  // Editing. Each call is one step to undo, if it changes anything.

  set(at: Point, terrain: number, plane = 0): void {
    call("map_set", this, plane, ...coordinates(at), terrainNumber(terrain));
  }

  setArray(values: Plane, plane = 0): void {
    call("map_set_array", this, plane, lendPlanes([values]));
  }

  paint(points: readonly Point[], brush: Brush): void {
    call("map_paint", this, brushNumbers(brush), pointNumbers(points), points.length);
  }

  /** The cell or vertex, as the plane has them, at a position in pixels. */
  paintUnder(position: Point, brush: Brush): void {
    call("map_paint_under", this, brushNumbers(brush), ...coordinates(position));
  }

  paintLine(from: Point, to: Point, brush: Brush): void {
    call("map_paint_line", this, brushNumbers(brush), pointNumbers([from, to]));
  }

  paintBox(box: Box, brush: Brush): void {
    call("map_paint_box", this, brushNumbers(brush), boxNumbers(box));
  }

  paintFlood(start: Point, brush: Brush, within?: Box): void {
    call("map_paint_flood", this, brushNumbers(brush), pointNumbers([start]), boxNumbers(within));
  }

  /** The tile then stays, whatever the terrain. */
  pin(at: Point, tile: Tile, layer: number | string = 0): void {
    call("map_pin", this, this.rules.layer(layer), ...coordinates(at), tile);
  }

  unpin(at: Point, layer: number | string = 0): void {
    call("map_unpin", this, this.rules.layer(layer), ...coordinates(at));
  }

  pins(): PlacedTile[] {
    call("map_pins", this);
    return answerTiles();
  }

  /** Exactly the tiles that the last edit made different, and the chunks that they lie in. */
  changes(): Changes {
    const everything = call("map_changed_tiles", this) !== 0;
    const tiles = answerTiles();
    call("map_changed_chunks", this);
    const numbers = answer(Int32Array);
    const chunks = Array.from({ length: numbers.length / 4 }, (_, i) => {
      const [layer = 0, x = 0, y = 0, z = 0] = numbers.subarray(i * 4, i * 4 + 4);
      return { layer, x, y, z };
    });
    return { tiles, chunks, everything };
  }

  /** The edits from here to `endStep`, such as those of one stroke, are a single step. */
  beginStep(): void {
    call("map_step", this, true);
  }

  endStep(): void {
    call("map_step", this, false);
  }

  /** `endPreview` takes back the edits from here on, and leaves the history as it was. */
  beginPreview(): void {
    call("map_preview", this, true);
  }

  endPreview(): void {
    call("map_preview", this, false);
  }

  undo(): void {
    call("map_replay", this, false);
  }

  redo(): void {
    call("map_replay", this, true);
  }

  get undoCount(): number {
    return call("map_steps", this, false);
  }

  get redoCount(): number {
    return call("map_steps", this, true);
  }

  // Chunks.

  chunkBox(chunk: Point, sites: Sites = "cells"): Required<Box> {
    call("map_chunk_box", this, sitesNumber(sites), ...coordinates(chunk));
    return answerBox();
  }

  /** Replaces a chunk with the parts of some planes that lie in it. */
  loadChunk(chunk: Point, planes: readonly Plane[]): void {
    call("map_load_chunk", this, ...coordinates(chunk), lendPlanes(planes), planes.length);
  }

  /** Loads the chunks of a save. */
  loadSaved(saved: Uint8Array): void {
    call("map_load_saved", this, saved, saved.length);
  }

  unloadChunk(chunk: Point): void {
    call("map_unload_chunk", this, ...coordinates(chunk));
  }

  // The grid. Positions are in pixels, in cells for cubes, and in its own units on a mesh.

  locate(position: Point, sites: Sites = "cells"): Required<Point> | undefined {
    call("grid_locate", this, sitesNumber(sites), ...coordinates(position));
    return pointsOf(answer(Int32Array))[0];
  }

  /** Where a vertex, or the middle of a cell, is. */
  position(at: Point, sites: Sites = "cells"): Required<Point> {
    call("grid_position", this, sitesNumber(sites), ...coordinates(at));
    return pointsOf(answer(Float64Array))[0] ?? { x: 0, y: 0, z: 0 };
  }

  polygon(at: Point, sites: Sites = "cells"): Required<Point>[] {
    call("grid_polygon", this, sitesNumber(sites), ...coordinates(at));
    return pointsOf(answer(Float64Array));
  }

  /** What lies across each side; `x` is -1 past the border of a mesh. */
  neighbors(at: Point, sites: Sites = "cells"): Required<Point>[] {
    call("grid_neighbors", this, sitesNumber(sites), ...coordinates(at));
    return pointsOf(answer(Int32Array));
  }

  /** The vertices of a cell, or the cells around a vertex. */
  corners(at: Point, sites: Sites = "cells"): Required<Point>[] {
    call("grid_corners", this, sitesNumber(sites), ...coordinates(at));
    return pointsOf(answer(Int32Array));
  }

  /** The box around the vertices or edges of some cells; by default, of all of them. */
  extent(sites: Sites, cells: Box = this.bounds): Required<Box> {
    call("grid_extent", this, 0, sitesNumber(sites), boxNumbers(cells));
    return answerBox();
  }
}
