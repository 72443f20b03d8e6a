// A PNG that is dropped in: the server finds its layout, and it becomes terrain to paint with.
import { loadKit } from "../document/kit.js";
import { copyMap, newMap } from "../document/maps.js";
import { usualBounds } from "../document/project.js";
import type { Project } from "../document/project.js";
import { mayLeave } from "../document/saving.js";
import { call, readText, Refusal } from "../document/server.js";
import type { Bytes } from "../document/server.js";
import { banner, toast } from "../dom.js";
import { fileName, folderOf, relative, stemOf } from "../paths.js";
import { addTerrain, isObject, listOf, unusedName } from "./edits.js";
import { get, set } from "./jsonc.js";

interface Reading {
  layout: string;
  bits: string | null;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  column: number;
  row: number;
  columns: number;
  doubtful: boolean;
  overlapping: boolean;
  subtiles: boolean;
}

interface Identified { width: number; height: number; sets: Reading[]; others: Reading[] }

const NEW_RULESET = `{
  "tileknit": 1,
  "tile_size": 16,
  "sheets": {},
  "terrains": [],
  "layers": []
}
`;

/** Failing all else, a guess at the grid of cells, for the user to click masks onto. */
function guess({ width, height, others }: Identified): Reading {
  const size = [16, 32, 24, 8].find((own) => width % own === 0 && height % own === 0) ?? Math.min(width, height, 16);
  return { tileWidth: size, tileHeight: size, margin: 0, spacing: 0, overlapping: false, subtiles: false,
    ...(others[0] && !others[0].subtiles && !others[0].overlapping ? others[0] : {}),
    layout: "", bits: null, column: 0, row: 0, columns: 0, doubtful: true };
}

const sizeOf = (width: number, height: number) => (width === height ? width : [width, height]);

/** With a second sheet or layer, the first needs its name said. */
function nameTheOnlyOnes(text: string): string {
  const [only, other] = Object.keys(get(text, ["sheets"]) ?? {});
  listOf(get(text, ["layers"])).forEach((layer, i) => {
    if (!isObject(layer)) return;
    if (!layer.name && !layer.import) text = set(text, ["layers", i, "name"], "tiles");
    listOf(layer.sets).forEach((own, j) => {
      if (only && !other && isObject(own) && !own.sheet) text = set(text, ["layers", i, "sets", j, "sheet"], only);
    });
  });
  return text;
}

function addSheet(old: string, image: string, readings: Reading[], takenTerrains: string[]): string {
  let text = nameTheOnlyOnes(old);
  // The palette has room for a word or two.
  const whole = stemOf(image).replace(/[\s,/]+/g, "-");
  const stem = (whole.length > 12 ? whole.replace(/[-_.].*/, "") : whole) || "terrain";
  const sheets = new Map<string, string>();
  const taken = [...takenTerrains];
  const sets = readings.map((reading) => {
    const { layout, tileWidth, tileHeight, overlapping, subtiles, column, row } = reading;
    const sheet = { image, margin: reading.margin || undefined, subtiles: subtiles || undefined,
      spacing: reading.spacing || (layout.startsWith("terraria") ? 0 : undefined),
      tile_size: overlapping ? sizeOf(tileWidth * 2, tileHeight * 2) : undefined };
    const kind = JSON.stringify(sheet);
    const name = sheets.get(kind) ?? unusedName(stem, Object.keys(get(text, ["sheets"]) ?? {}));
    if (!sheets.has(kind)) text = set(text, ["sheets", name], sheet);
    sheets.set(kind, name);
    const terrain = unusedName(stem, taken);
    taken.push(terrain);
    text = addTerrain(text, terrain);
    return { terrain, sheet: name, origin: column || row ? [column, row] : undefined,
      ...(layout ? { layout, columns: reading.columns || undefined, bits: reading.bits ?? undefined }
        : { family: "blob", tiles: { none: [0, 0] } }) };
  });
  const layers = listOf(get(text, ["layers"])).map((layer) => (isObject(layer) ? (layer.name as string) : ""));
  return set(text, ["layers", -1], { name: unusedName(stem, layers), sets });
}

/** Under its own name, unless another file has that. */
async function copyInto(folder: string, name: string, bytes: Bytes): Promise<string> {
  for (let n = 1; ; n++) {
    const path = `${folder}/${stemOf(name)}${n > 1 ? `-${n}` : ""}.png`;
    try {
      await call("write", { path }, { [path]: bytes });
      return path;
    } catch (error) {
      if (!(error instanceof Refusal && error.reply.conflict)) throw error;
    }
  }
}

async function startRuleset(project: Project, image: string, readings: Reading[], keepMap: boolean): Promise<void> {
  const { tileWidth = 16, tileHeight = 16 } = readings[0] ?? {};
  const stem = `${folderOf(image)}/${stemOf(image)}`;
  let file = `${stem}.knit.json`;
  for (let n = 2; await readText(file).then(Boolean, () => false); n++) file = `${stem}-${n}.knit.json`;
  const text = addSheet(set(NEW_RULESET, ["tile_size"], sizeOf(tileWidth, tileHeight)), fileName(image), readings, []);
  const kit = await loadKit(file, { file, text });
  const old = project.document.settle();
  const map = keepMap ? copyMap(old, kit.rules, old.bounds) : await newMap(kit, usualBounds(kit), "0");
  // A map that is kept must be written again, in the new ruleset's symbols.
  const disk = keepMap ? { ...project.disk, rulesText: undefined } : { paths: [], stamps: {}, seed: "0" };
  project.replace({ kit, map, disk }, !keepMap);
}

/** Gives whether it was taken. */
export async function dropSheet(project: Project, file: File): Promise<boolean> {
  if (!/\.png$/i.test(file.name)) throw new Error(`${file.name}: drop a PNG sheet. Other files go on the command line.`);
  const { document, start } = project;
  const bytes = new Uint8Array(await file.arrayBuffer());
  banner("drop", `Looking for the layout of ${file.name}…`, {});
  const found = await call<Identified>("identify", { path: file.name }, { [file.name]: bytes }).finally(() => banner("drop"));
  const readings = found.sets.length ? found.sets : [guess(found)];
  const { draft, rules: { info }, path } = document.kit;
  // It joins a ruleset of the user's that has its size of tile, and otherwise starts one.
  const joins = draft && info.grid === "square" && !(start.example && path === start.rules) &&
    readings.every(({ tileWidth, tileHeight }) => tileWidth === info.cellWidth && tileHeight === info.cellHeight);
  if (!joins && !(await mayLeave(project))) return false;
  const image = await copyInto(joins ? folderOf(draft.file) : start.folder, file.name, bytes);
  if (joins) {
    await project.editRules((text) =>
      addSheet(text, relative(folderOf(draft.file), image), readings, info.terrains.map(({ name }) => name)));
  } else {
    await project.inTurn(() => startRuleset(project, image, readings, false));
  }
  const sure = !readings.some(({ doubtful }) => doubtful);
  const layouts = [...new Set(found.sets.map(({ layout }) => layout))].join(", ");
  toast(layouts
    ? `${image}: ${sure ? "" : "perhaps "}${found.sets.length > 1 ? `${found.sets.length} sets of ` : ""}${layouts}, at ${readings[0]?.tileWidth} pixels`
    : `${image} has no standard layout. Check its tile size, and click the corners and sides where each tile joins.`);
  return true;
}

/** For rules that are a bare sheet. */
export async function makeRuleset(project: Project): Promise<void> {
  const { path } = project.document.kit;
  const found = await call<Identified>("identify", { path });
  await project.inTurn(() => startRuleset(project, path, found.sets.length ? found.sets : [guess(found)], true));
}
