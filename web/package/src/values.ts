// The small value types, and their forms as the shim takes them.
import { answer, lend, TileknitError } from "./engine.js";

/** A cell or a vertex. `z` is for cubes; on a mesh `x` is an index. Also a position in pixels. */
export interface Point { x: number; y: number; z?: number }
export interface Box extends Point { width: number; height: number; depth?: number }
export type Sites = "cells" | "vertices" | "edges";
export type Seed = number | bigint;

/** Terrain, row by row and slice by slice. `x`, `y` and `z` place its first value in the world. */
export interface Plane extends Partial<Box> {
  values: Uint8Array | Uint16Array;
  width: number;
  height: number;
}

/** What lies beyond a map: the nearest cell, the opposite side, or a terrain, where 0 is empty. */
export type OutsideSide = "extend" | "wrap" | number;
export type Outside =
  | OutsideSide
  | Partial<Record<"top" | "right" | "bottom" | "left" | "above" | "below", OutsideSide>>;

/** A solved cell: 0 for none. The top three bits are Tiled's flips. */
export type Tile = number;
export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
export const SWAP_AXES = 0x20000000;

/** From 0 in a sheet's reading order, running on from sheet to sheet; -1 for none. */
export function tileNumber(tile: Tile): number {
  return (tile & 0x03ffffff) - 1;
}

/** A tile that a pattern placed: where a tile of cell x, y would be, moved by dx, dy pixels. */
export interface Sprite { tile: Tile; x: number; y: number; dx: number; dy: number; opacity: number }

/** @internal */
export function numberOf(word: string | undefined, words: readonly string[]): number {
  const index = word === undefined ? 0 : words.indexOf(word);
  if (index < 0) throw new TileknitError(`"${String(word)}" is not one of ${words.join(", ")}`);
  return index;
}

/** @internal */
export function sitesNumber(sites: Sites | undefined): number {
  return numberOf(sites, ["cells", "vertices", "edges"]);
}

/** @internal */
export function terrainNumber(terrain: number): number {
  if (Number.isInteger(terrain) && terrain >= 0 && terrain <= 0xffff) return terrain;
  throw new TileknitError(`a terrain is a number from 0 to 65535, not ${String(terrain)}`);
}

/** @internal */
export function coordinates(at: Point): [number, number, number] {
  return [at.x, at.y, at.z ?? 0];
}

/** @internal */
export function boxNumbers(box: Box | undefined): Int32Array | undefined {
  return box && Int32Array.of(...coordinates(box), box.width, box.height, box.depth ?? 0);
}

/** @internal */
export function answerBox(): Required<Box> {
  const [x = 0, y = 0, z = 0, width = 0, height = 0, depth = 0] = answer(Int32Array);
  return { x, y, z, width, height, depth: depth || 1 };
}

/** @internal */
export function pointsOf(numbers: Int32Array | Float64Array): Required<Point>[] {
  const points = [];
  for (let i = 0; i < numbers.length; i += 3) {
    points.push({ x: numbers[i] ?? 0, y: numbers[i + 1] ?? 0, z: numbers[i + 2] ?? 0 });
  }
  return points;
}

/** @internal */
export function outsideNumbers(outside: Outside | undefined): Int32Array {
  const sides = (["top", "right", "bottom", "left", "above", "below"] as const).map((name) =>
    typeof outside === "object" ? outside[name] : outside);
  return Int32Array.from(sides.flatMap((side) =>
    side === undefined ? [0, 0]
    : typeof side === "number" ? [3, terrainNumber(side)]
    : [1 + numberOf(side, ["extend", "wrap"]), 0]));
}

/** @internal */
export function lendPlanes(planes: readonly Plane[]): Int32Array {
  return Int32Array.from(planes.flatMap((plane) => {
    const { values, width, height, x = 0, y = 0, z = 0, depth = 1 } = plane;
    if (!ArrayBuffer.isView(values) || values.BYTES_PER_ELEMENT > 2) {
      throw new TileknitError("a plane's values are a Uint8Array or a Uint16Array");
    }
    if (values.length !== width * height * depth) {
      throw new TileknitError(`a plane of ${width}x${height * depth} needs ` +
        `${width * height * depth} values, and this has ${values.length}`);
    }
    return [x, y, z, width, height, depth, lend(values), values.BYTES_PER_ELEMENT];
  }));
}
