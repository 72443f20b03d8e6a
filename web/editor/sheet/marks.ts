// What a set's tiles stand for, as marks at their corners and sides. docs/grids.md names them.
import type { Point, Shape } from "tileknit";
import type { Cell, SetTile, TileSet } from "../document/kit.js";

export const NAMES = ["TL", "T", "TR", "L", "R", "BL", "B", "BR"];
export const MIDDLE = 8;
const CORNERS = [0, 2, 5, 7];
/** The two sides of each diagonal. */
const BETWEEN: Record<number, number[] | undefined> = { 0: [1, 3], 2: [1, 4], 5: [3, 6], 7: [4, 6] };

/** A value for each direction and then for the middle: a terrain in a Wang set, and else 0 or 1. */
export interface Marks { values: number[]; pose: number }
export const BLENDS = -1;

/** Each direction of a pose, and where it is in a tile's box. */
type Spots = Record<number, [number, number]>;

function outline(directions: number[], ring: [number, number][]): Spots {
  return Object.fromEntries(directions.map((direction, i) => [direction, ring[i] ?? [0, 0]]));
}

const flipped = (spots: Spots): Spots =>
  Object.fromEntries(Object.entries(spots).map(([direction, [x, y]]) => [7 - Number(direction), [1 - x, 1 - y]]));
const transposed = (spots: Spots): Spots => Object.fromEntries(Object.entries(spots)
  .map(([direction, [x, y]]) => [[0, 3, 5, 1, 6, 2, 4, 7][Number(direction)] ?? 0, [y, x]]));

const SQUARE = outline([0, 1, 2, 3, 4, 5, 6, 7], [[0, 0], [0.5, 0], [1, 0], [0, 0.5], [1, 0.5], [0, 1], [0.5, 1], [1, 1]]);
const DIAMOND: Spots = Object.fromEntries(Object.entries(SQUARE)
  .map(([direction, [x, y]]) => [direction, [(1 + x - y) / 2, (x + y) / 2]]));
const HEX_CORNERS = outline([0, 1, 2, 5, 6, 7], [[0, 0.25], [0.5, 0], [1, 0.25], [0, 0.75], [0.5, 1], [1, 0.75]]);
const HEX_SIDES = outline([0, 2, 3, 4, 5, 7], [[0.25, 0.12], [0.75, 0.12], [0, 0.5], [1, 0.5], [0.25, 0.88], [0.75, 0.88]]);
const UP_CORNERS = outline([1, 5, 7], [[0.5, 0], [0, 1], [1, 1]]);
const UP_SIDES = outline([0, 2, 6], [[0.2, 0.5], [0.8, 0.5], [0.5, 1]]);

export const isWang = ({ family }: TileSet) => family.startsWith("wang");
export const isOnCorners = ({ family }: TileSet) => family.endsWith("corner");
export const hasPoses = ({ shape }: TileSet) => shape.startsWith("triangle");
export const hasMasks = ({ family }: TileSet) => ["fill", "corner", "edge", "horizontal", "blob", "full"].includes(family);
const hasFourSides = (shape: Shape) => shape === "square" || shape === "diamond";

export function spotsOf(set: TileSet, pose: number): Spots {
  const { family, shape } = set;
  if (family === "fill") return {};
  if (hasFourSides(shape)) {
    const read = isOnCorners(set) ? CORNERS : family.endsWith("edge") ? [1, 3, 4, 6] : family === "horizontal" ? [3, 4] : undefined;
    return Object.fromEntries(Object.entries(shape === "square" ? SQUARE : DIAMOND)
      .filter(([direction]) => read?.includes(Number(direction)) ?? true));
  }
  const upright = shape.startsWith("hex") ? (isOnCorners(set) ? HEX_CORNERS : HEX_SIDES) : isOnCorners(set) ? UP_CORNERS : UP_SIDES;
  const spots = shape === "hex-flat" || shape === "triangle-sideways" ? transposed(upright) : upright;
  return pose ? flipped(spots) : spots;
}

export const directionsOf = (set: TileSet, pose: number) => Object.keys(spotsOf(set, pose)).map(Number);

export function marksOf(set: TileSet, tile: SetTile): Marks {
  if (tile.colors) return { values: [...tile.colors, 0], pose: tile.pose };
  if (tile.when) {
    const marks = Array.from(tile.when.replace(/[ /]/g, ""), (mark) => (mark === "#" ? 1 : "~+".includes(mark) ? BLENDS : 0));
    return { values: [...marks.slice(0, 4), ...marks.slice(5), 1], pose: 0 };
  }
  // A layout's own masks, and a table's, are in the family's numbering whatever the set's.
  const renumbered = set.bits.some(Boolean) && tile.from !== "layout" && tile.from !== "quarters";
  const pose = hasPoses(set) && tile.mask >= 0 && tile.mask & 8 ? 1 : 0;
  const values = new Array<number>(MIDDLE).fill(0);
  directionsOf(set, pose).forEach((direction, i) => {
    const bit = renumbered ? (set.bits[direction] ?? 0) : 1 << (hasFourSides(set.shape) && !isOnCorners(set) ? direction : i);
    values[direction] = tile.mask >= 0 && tile.mask & bit ? 1 : 0;
  });
  return { values: [...values, tile.mask >= 0 && !isOnCorners(set) ? 1 : 0], pose };
}

/** Changes one mark. In a blob a diagonal counts only with both its sides. */
export function withMark(set: TileSet, { values: old, pose }: Marks, direction: number, value: number): Marks {
  const values = old.with(direction, value);
  for (const corner of set.family === "blob" ? CORNERS : []) {
    const sides = BETWEEN[corner] ?? [];
    if (value && direction === corner) for (const side of sides) values[side] = 1;
    if (!value && sides.includes(direction)) values[corner] = 0;
  }
  return { values, pose };
}

/** Its key in a set's `tiles`. `spell` gives a Wang colour's word. */
export function keyOf(set: TileSet, { values, pose }: Marks, spell: (terrain: number) => string): string {
  const directions = directionsOf(set, pose);
  const words = isWang(set) ? directions.map((direction) => spell(values[direction] ?? 0))
    : directions.filter((direction) => values[direction]).map((direction) => NAMES[direction]);
  const poses = set.shape === "triangle" ? ["up: ", "down: "] : ["left: ", "right: "];
  return (hasPoses(set) ? (poses[pose] ?? "") : "") + (words.join(" ") || "none");
}

export const sameCell = (a: Cell, b: Cell) => a[0] === b[0] && a[1] === b[1];

/** The tiles that the set really uses: its own replace its layout's. */
export function tilesOf(set: TileSet): SetTile[] {
  const key = (tile: SetTile) => JSON.stringify([tile.mask < 0, marksOf(set, tile)]);
  const own = new Set(set.tiles.filter(({ from }) => from === "tiles").map(key));
  return set.tiles.filter((tile) => tile.from === "layout" ? !own.has(key(tile)) : tile.weight >= 0);
}

/** The direction, or the middle, that is nearest to a point in a tile's box. */
export function nearestSpot(set: TileSet, poses: number[], { x, y }: Point): { direction: number; pose: number } {
  const [pose = 0] = poses;
  let best = { direction: MIDDLE, pose, distance: Math.hypot(x - 0.5, y - 0.5) + (isOnCorners(set) ? 0.15 : 0) };
  for (const own of poses) {
    for (const [direction, spot] of Object.entries(spotsOf(set, own))) {
      const distance = Math.hypot(x - inset(spot[0]), y - inset(spot[1]));
      if (distance < best.distance) best = { direction: Number(direction), pose: own, distance };
    }
  }
  return best;
}

/** Marks lie a little inside the outline. */
export const inset = (share: number) => 0.5 + (share - 0.5) * 0.68;
