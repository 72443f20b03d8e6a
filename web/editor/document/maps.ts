// Making live maps: from files, from nothing, and from other maps.
import { LiveMap, Mesh } from "tileknit";
import type { Box, LandShape, Rules } from "tileknit";
import { draftFiles } from "./kit.js";
import type { Kit } from "./kit.js";
import { call, encode } from "./server.js";
import type { ByPath, Bytes, Files, Reply } from "./server.js";

export const MAX_STEPS = 1000;
// A map forgets no strokes, so that its count of them always shows a new one.
export const MAP_OPTIONS = { chunksOnly: true, undoSteps: 2 ** 30 };
/** The name under which the server is shown the map as it is now. */
export const CURRENT = "map.knitmap";

export interface WorldNote {
  seed: string;
  width: number;
  height: number;
  shape?: LandShape;
  land?: number;
  region_size?: number;
  river_spacing?: number;
}

/** What a .knitmap says besides its terrain; src/formats/editing/saved_map.c reads it. */
export interface Note { rules?: string; map?: string; mesh_size?: number[]; world?: WorldNote }

export function noteOf(map: LiveMap): Note {
  try {
    return (JSON.parse(map.note) as Note | null) ?? {};
  } catch {
    return {};
  }
}

export function addToNote(map: LiveMap, note: Note): void {
  map.note = JSON.stringify({ ...noteOf(map), ...note });
}

/** The left, top, right and bottom of each mesh, which for a generated one lie inside it. */
export const meshFrames = new WeakMap<Mesh, number[]>();

interface MapReply extends Reply {
  saved: Bytes;
  stamps: ByPath;
  mesh?: { frame: number[]; points: number[]; faces: number[][] };
}

export async function loadMap(kit: Kit, paths: string[], seed: string, files: Files = {}):
  Promise<MapReply & { map: LiveMap }> {
  const reply = await call<MapReply>("map", { rules: kit.path, paths, seed },
    { ...draftFiles(kit.draft), ...files });
  const mesh = reply.mesh && Mesh.fromFaces(reply.mesh.points, reply.mesh.faces);
  const map = LiveMap.open(kit.rules, reply.saved, { ...MAP_OPTIONS, mesh });
  if (mesh && reply.mesh) {
    meshFrames.set(mesh, reply.mesh.frame);
    addToNote(map, { mesh_size: reply.mesh.frame.slice(2).map(Math.round) });
  }
  return { ...reply, map };
}

export async function newMap(kit: Kit, bounds: Box, seed: string): Promise<LiveMap> {
  if (kit.rules.info.grid !== "mesh") return LiveMap.create(kit.rules, { ...MAP_OPTIONS, bounds, seed: BigInt(seed) });
  const rows = ("0,".repeat(bounds.width - 1) + "0\n").repeat(bounds.height);
  return (await loadMap(kit, ["new.csv"], seed, { "new.csv": encode(rows) })).map;
}

export async function openSaved(kit: Kit, saved: Bytes): Promise<LiveMap> {
  return kit.rules.info.grid === "mesh"
    ? (await loadMap(kit, [CURRENT], "0", { [CURRENT]: saved })).map
    : LiveMap.open(kit.rules, saved, MAP_OPTIONS);
}

/** Terrain and pins by their numbers. */
export function copyMap(from: LiveMap, rules: Rules, bounds: Box): LiveMap {
  const map = LiveMap.create(rules, { ...MAP_OPTIONS, bounds, seed: from.seed, mesh: from.mesh });
  rules.info.planes.forEach(({ sites }, plane) => {
    const box = from.extent(sites);
    map.setArray({ ...box, values: from.readTerrain(box, plane) }, plane);
  });
  for (const pin of from.pins()) map.pin(pin, pin.tile, pin.layer);
  map.note = from.note;
  return map;
}

/** A saved map goes by names, so it would take a renamed terrain for one that is gone. */
function isRenaming(before: Rules, after: Rules): boolean {
  const [old, now] = [before, after].map(({ info }) => info.terrains.map(({ name }) => name)) as [string[], string[]];
  const outline = ({ info }: Rules) => JSON.stringify([info.grid, info.planes, info.layers.length,
    info.sheets.map((sheet) => [sheet.firstTile, sheet.columns])]);
  return old.length === now.length && old.join() !== now.join() && outline(before) === outline(after) &&
    now.every((name, i) => name === old[i] || !old.includes(name));
}

/** The same map under other rules. It fails if it uses something that they lack. */
export function underRules(map: LiveMap, rules: Rules, mesh = map.mesh): LiveMap {
  if (map.rules === rules) return map;
  return isRenaming(map.rules, rules)
    ? copyMap(map, rules, map.bounds)
    : LiveMap.open(rules, map.save(), { ...MAP_OPTIONS, mesh });
}
