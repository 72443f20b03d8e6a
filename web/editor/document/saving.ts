// Saving and exporting, with the questions that go with them.
import { ask, banner, field, h, numberInput, select, shorten, toast } from "../dom.js";
import { extensionOf, fileName, folderOf, relative, resolve, stemOf } from "../paths.js";
import { BUILT_IN_THEME, draftFiles } from "./kit.js";
import type { Format } from "./kit.js";
import { addToNote, copyMap, CURRENT, newMap, noteOf } from "./maps.js";
import type { Project } from "./project.js";
import { call, encode, Refusal } from "./server.js";
import type { Files, Reply } from "./server.js";

const TERRAIN_FILES = [".txt", ".csv", ".tsv", ".png"];

/** Asks before each file that is in the way. Gives undefined if the answer is no. */
async function write(project: Project, name: string, values: object, files: Files): Promise<Reply | undefined> {
  const stamps = { ...project.disk.stamps };
  for (;;) {
    try {
      const reply = await call(name, { ...values, stamps }, files);
      Object.assign(project.disk.stamps, reply.written);
      return reply;
    } catch (error) {
      const { conflict, stamp } = error instanceof Refusal ? error.reply : {};
      if (!conflict || !stamp || !(error instanceof Refusal)) throw error;
      const body = h("p", {}, `${shorten(error.message)}. Replacing it loses what it holds now.`);
      if (!(await ask(`Replace ${fileName(conflict)}?`, [body], "Replace"))) return undefined;
      stamps[conflict] = stamp;
    }
  }
}

/** Has the server read the map and its rules as they are here. */
function writeFromMap(project: Project, name: string, values: object): Promise<Reply | undefined> {
  const { kit } = project.document;
  return write(project, name, { rules: kit.path, paths: [CURRENT], ...values },
    { ...draftFiles(kit.draft), [CURRENT]: project.document.settle().save() });
}

/** What a file of terrain alone would lose. */
function extrasOf(project: Project): string[] {
  const map = project.document.settle();
  const extras = {
    "pinned tiles": map.pins().length > 0,
    [`its seed, ${map.seed}`]: String(map.seed) !== project.disk.seed,
    "a world's places and doodads": noteOf(map).world !== undefined,
  };
  return Object.keys(extras).filter((name) => extras[name]);
}

function fitsTerrainFiles(project: Project, paths: string[]): boolean {
  const { map } = project.document;
  return !map.mesh && new Set(paths).size === map.rules.info.planes.length &&
    paths.every((path) => TERRAIN_FILES.includes(extensionOf(path)));
}

async function askName(project: Project): Promise<string[] | undefined> {
  const old = project.disk.paths[0];
  const name = h("input", { value: `${stemOf(project.name)}.knitmap`, required: true });
  const plain = fitsTerrainFiles(project, ["map.txt"]);
  const folder = old ? folderOf(old) : project.start.folder;
  const about = h("p.quiet", {}, `In ${folder}. A .knitmap keeps everything` +
    (plain ? "; a .txt, .csv or .png keeps the terrain alone." : "."));
  if (!(await ask("Save the map as", [field("Name", name), about], "Save"))) return undefined;
  const path = resolve(folder, extensionOf(name.value) ? name.value : `${name.value}.knitmap`);
  if (extensionOf(path) === ".knitmap" || fitsTerrainFiles(project, [path])) return [path];
  throw new Error(`This map can be saved as .knitmap${plain ? ", .txt, .csv or .png" : " only"}.`);
}

async function choosePaths(project: Project, rename: boolean): Promise<string[] | undefined> {
  const isWhole = (paths: string[]) => new Set(paths).size === 1 && extensionOf(paths[0] ?? "") === ".knitmap";
  const known = project.disk.paths;
  const paths = rename || !(isWhole(known) || fitsTerrainFiles(project, known)) ? await askName(project) : known;
  const extras = extrasOf(project);
  if (!paths?.[0] || isWhole(paths) || extras.length === 0) return paths;
  const whole = `${folderOf(paths[0])}/${stemOf(paths[0])}.knitmap`;
  const choices = [`Save as ${fileName(whole)}`, "Save the terrain alone"];
  const body = h("p", {}, `${fileName(paths[0])} can hold only terrain, and this map has ${extras.join(" and ")}. ` +
    "A .knitmap keeps everything, and tileknit tile reads it too.");
  const choice = await ask("Keep everything?", [body], ...choices);
  return choice === choices[0] ? [whole] : choice ? paths : undefined;
}

async function saveMap(project: Project, paths: string[]): Promise<boolean> {
  const { document, start } = project;
  const { version, kit } = document;
  const [first = ""] = paths;
  if (extensionOf(first) === ".knitmap") {
    const needsOptions = start.hasOptions && kit.path === start.rules;
    const [was = first] = project.disk.paths;
    const { map: noted } = noteOf(document.settle());
    const fit = kit.path === start.rules ? (start.fit ?? (noted ? { map: resolve(folderOf(was), noted) } : undefined)) : undefined;
    if (fit) addToNote(document.map, { ...fit, map: relative(folderOf(first), fit.map) });
    addToNote(document.map, { rules: needsOptions ? undefined
      : kit.path === BUILT_IN_THEME ? kit.path : relative(folderOf(first), kit.path) });
    if (!(await write(project, "write", { path: first }, { [first]: document.map.save() }))) return false;
  } else {
    for (const [plane, path] of paths.entries()) {
      if (!(await writeFromMap(project, "save-plane", { path, plane }))) return false;
    }
  }
  project.markSaved(version, paths);
  return true;
}

/** Gives whether all is saved. */
export function save(project: Project, rename = false): Promise<boolean> {
  return project.inTurn(async () => {
    const { document, disk } = project;
    document.endStroke();
    const saved = [];
    const { draft } = document.kit;
    if (draft && project.areRulesUnsaved) {
      if (!(await write(project, "write", { path: draft.file }, { [draft.file]: encode(draft.text) }))) return false;
      disk.rulesText = draft.text;
      banner("rules");
      saved.push(draft.file);
      project.touch();
    }
    let done = true;
    if (rename || project.isMapUnsaved || (saved.length === 0 && !disk.stamps[disk.paths[0] ?? ""])) {
      const paths = await choosePaths(project, rename);
      done = paths !== undefined && (await saveMap(project, paths));
      if (done && paths) saved.push(...new Set(paths));
    }
    if (saved.length) toast(`Saved ${saved.join(" and ")}` + (project.start.example ? ", in tileknit-example" : ""));
    else if (done) toast("Everything is saved");
    return done;
  });
}

/** Before another document is opened: whether to go ahead. */
export async function mayLeave(project: Project): Promise<boolean> {
  if (!project.isUnsaved) return true;
  const body = h("p", {}, "This opens another map, and the present one has changes that are not saved.");
  const choice = await ask(`Save ${project.name} first?`, [body], "Save", "Discard");
  return choice === "Save" ? save(project) : choice === "Discard";
}

const FORMAT_NAMES: Record<string, string> = {
  png: "Picture", csv: "Tile numbers", json: "JSON", gltf: "glTF scene", packed: "Packed for a game",
  tiled: "Tiled", tmx: "Tiled", tmj: "Tiled", ldtk: "LDtk", godot: "Godot 4", godot4: "Godot 4", godot3: "Godot 3",
  rpgmaker: "RPG Maker",
};

function labelOf({ name, extension, ofRules }: Format): string {
  return `${ofRules ? "Rules: " : ""}${FORMAT_NAMES[name] ?? name} (${extension})`;
}

let lastExport: { label: string; name: string; scale: number; stem: string } | undefined;

export async function exportMap(project: Project): Promise<void> {
  const formats = project.document.kit.formats.toSorted((a, b) => Number(a.ofRules) - Number(b.ofRules));
  const stem = `${stemOf(project.name)}-tiles`;
  const last = lastExport?.stem === stem ? lastExport : undefined;
  const name = h("input", { required: true, value: last?.name ?? stem });
  const scale = numberInput(last?.scale ?? 1, 1, 64);
  const scaleField = field("Scale", scale);
  const chosen = () => formats.find((format) => labelOf(format) === list.value);
  const follow = () => {
    name.value = name.value.replace(/\.[^./]*$/, "") + (chosen()?.extension ?? "");
    scaleField.hidden = chosen()?.name !== "png";
  };
  const labels = formats.map(labelOf);
  const list = select(labels.map((label) => [label, label]), last?.label ?? labels[0] ?? "", follow);
  follow();
  const { folder } = project.start;
  const body = [field("Format", list), field("Name", name), scaleField, h("p.quiet", {}, `In ${folder}`)];
  const format = (await ask("Export", body, "Export")) && chosen();
  if (!format) return;
  follow();
  lastExport = { label: list.value, name: name.value, scale: scale.valueAsNumber, stem };
  const values = { path: resolve(folder, name.value), format: format.name, ofRules: format.ofRules,
    scale: scale.valueAsNumber };
  const reply = await project.inTurn(() => writeFromMap(project, "export", values));
  if (!reply) return;
  toast(`Wrote ${Object.keys(reply.written).join(", ")}`);
  if (reply.warnings.length) {
    await ask("Exported, with warnings", reply.warnings.map((warning) => h("p", {}, shorten(warning))));
  }
}

/** A new map with the same rules, or this one at another size. Both can be undone. */
export async function resizeMap(project: Project): Promise<void> {
  const { document } = project;
  const { bounds, mesh } = document.map;
  const [across = bounds.width, down = bounds.height] = noteOf(document.map).mesh_size ?? [];
  const [width, height] = [numberInput(across, 2, 8192), numberInput(down, 2, 8192)];
  const depth = numberInput(bounds.depth, 1, 512);
  const solid = document.kit.rules.info.grid === "cube";
  const choice = await ask("Map size", [field("Width", width), field("Height", height), solid && field("Slices", depth)],
    ...(mesh ? [] : ["Resize"]), "Start empty");
  const box = { ...bounds, width: width.valueAsNumber, height: height.valueAsNumber, depth: depth.valueAsNumber };
  if (choice === "Resize") document.replaceMap(copyMap(document.settle(), document.kit.rules, box));
  else if (choice) document.replaceMap(await newMap(document.kit, box, String(document.map.seed)));
  if (choice) project.opened.emit();
}
