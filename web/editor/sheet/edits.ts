// Changes to a ruleset's text, in the terms of the sheet panel.
import type { Cell, Kit, TileSet } from "../document/kit.js";
import { cssColor, distinctColor } from "../panels/swatches.js";
import { get, mapStrings, remove, set as put } from "./jsonc.js";
import type { Json, Path } from "./jsonc.js";
import { hasMasks, hasPoses, isWang, keyOf, marksOf, sameCell, tilesOf } from "./marks.js";
import type { Marks } from "./marks.js";

type JsonObject = Record<string, Json | undefined>;

interface Place { item: Json | undefined; keys: Path }

const SYMBOLS = "#~=+%*^:o@&xabcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The keys whose values name terrains. */
const NAMING = ["terrain", "joins", "mutual", "blends", "touches", "over", "outside", "groups", "reads", "legend",
  "of", "environment", "rename", "becomes"];

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const listOf = (value: Json | undefined): Json[] => (value === undefined ? [] : Array.isArray(value) ? value : [value]);

export function unusedName(wanted: string, taken: readonly (string | undefined)[]): string {
  const names = ["any", "empty", ...taken].map((name) => name?.toLowerCase());
  let name = wanted;
  for (let n = 2; names.includes(name.toLowerCase()); n++) name = `${wanted}-${n}`;
  return name;
}

/** Where a set is written; undefined if it was imported. */
export function pathOf(text: string, kit: Kit, set: TileSet): Path | undefined {
  const layers = listOf(get(text, ["layers"]));
  const layer = layers.some((own) => isObject(own) && own.import !== undefined)
    ? layers.findIndex((own) => isObject(own) && own.name === set.layerName) : set.layer;
  const written = layers[layer];
  if (!isObject(written)) return undefined;
  // Imported sets come before a layer's own, and those that its slopes add come after.
  const own = listOf(written.sets).length;
  const imported = written.import === undefined ? 0
    : kit.sets.filter((other) => other.layer === set.layer && !other.ofSlopes).length - own;
  const index = set.set - imported;
  return index >= 0 && index < own ? ["layers", layer, "sets", index] : undefined;
}

/** Edits one set. Each method takes the text and gives it back changed. */
export class SetEditor {
  readonly path: Path;

  constructor(public text: string, readonly kit: Kit, readonly set: TileSet) {
    const path = pathOf(text, kit, set);
    if (!path) throw new Error("This set is imported, so change it in its own editor.");
    this.path = path;
  }

  get(...keys: Path): Json | undefined {
    return get(this.text, [...this.path, ...keys]);
  }

  /** Undefined removes it. */
  put(keys: Path, value: Json | undefined): this {
    const path = [...this.path, ...keys];
    this.text = value === undefined ? remove(this.text, path) : put(this.text, path, value);
    return this;
  }

  #key(marks: Marks): string {
    const { terrains } = this.kit.rules.info;
    return keyOf(this.set, marks, (id) => {
      const { name = "empty", symbol = String(id) } = terrains[id - 1] ?? {};
      return /^[^ ,/]{2,}$/.test(name) ? name : symbol;
    });
  }

  /** Writes a layout out as a table, so that single tiles can change. */
  spellOut(): this {
    const { set } = this;
    const tiles = tilesOf(set).filter(({ from }) => from === "layout" || from === "quarters");
    if (!(hasMasks(set) || isWang(set)) || tiles.some((tile) => tile.quarters)) {
      throw new Error(`This set's tiles are chosen by ${hasMasks(set) ? "quarters" : set.family}, so its cells have no ` +
        "masks to click. To start again, choose one of your own orders under Layout.");
    }
    const listed = this.get("tiles");
    if (Array.isArray(listed)) {
      this.put(["tiles"], Object.fromEntries(listed.map((tile, mask) => [mask, tile ?? undefined])));
    }
    if (!set.layout) return this;
    this.put(["family"], set.family).put(["layout"], undefined);
    if (set.symmetry && set.symmetry !== "none") this.put(["symmetry"], set.symmetry);
    const table = new Map<string, Json[]>();
    for (const tile of tiles) {
      const key = tile.mask < 0 ? "" : this.#key(marksOf(set, tile));
      const place = tile.saddle ? { at: tile.cell, saddle: tile.saddle === 1 ? "joined" : "apart" } : tile.cell;
      table.set(key, [...(table.get(key) ?? []), place]);
    }
    const entries = [...table].map(([key, places]) => [key, places.length > 1 ? places : (places[0] ?? null)] as const);
    const [, empty] = entries.find(([key]) => !key) ?? [];
    if (empty) this.put(["empty"], empty);
    const masks = entries.filter(([key]) => key);
    if (listed === undefined) return this.put(["tiles"], Object.fromEntries(masks));
    for (const [key, places] of masks) this.put(["tiles", key], places);
    return this;
  }

  #cellOf(tile: Json | undefined): Cell | undefined {
    const place = isObject(tile) ? tile.at : tile;
    if (Array.isArray(place)) return place as Cell;
    const columns = Number(this.get("columns") ?? (this.kit.rules.info.sheets[this.set.sheet]?.columns ?? 1) - this.set.origin[0]);
    return typeof place === "number" ? [place % columns, Math.floor(place / columns)] : undefined;
  }

  /** The first place in `tiles` or `variants` that names a cell. */
  find(cell: Cell): Path | undefined {
    const tiles = this.get("tiles");
    const places = Object.entries(isObject(tiles) || Array.isArray(tiles) ? tiles : {}).flatMap(([name, value]): Place[] => {
      const key = Array.isArray(tiles) ? Number(name) : name;
      return isVariantList(value) ? value.map((item, i) => ({ item, keys: ["tiles", key, i] })) : [{ item: value, keys: ["tiles", key] }];
    });
    places.push({ item: this.get("empty"), keys: ["empty"] },
      ...listOf(this.get("variants")).map((item, i) => ({ item, keys: ["variants", i] })));
    return places.find(({ item }) => {
      const own = this.#cellOf(item);
      return own && sameCell(own, cell);
    })?.keys;
  }

  /** Takes a cell out, and gives what was said about it besides, such as its weight. */
  takeOut(cell: Cell): JsonObject {
    let extras: JsonObject = {};
    for (let keys = this.find(cell); keys; keys = this.find(cell)) {
      const item = this.get(...keys);
      if (isObject(item)) extras = { ...item, at: undefined, mask: undefined, saddle: undefined };
      const parent = keys.slice(0, -1);
      const last = typeof keys.at(-1) === "number" && listOf(this.get(...parent)).length === 1;
      this.put(last ? parent : keys, undefined);
    }
    return extras;
  }

  /** Gives a cell its marks; undefined takes it out of the set. */
  assign(cell: Cell, marks: Marks | undefined): this {
    const known = this.set.tiles.some((tile) => sameCell(tile.cell, cell) && tile.weight >= 0);
    if (!this.spellOut().find(cell) && known && isWang(this.set)) {
      throw new Error("This tile comes from one of the set's pairs, which are whole layouts.");
    }
    const extras = this.takeOut(cell);
    return marks ? this.#addTo(this.#key(marks), Object.values(extras).some(Boolean) ? { ...extras, at: cell } : cell) : this;
  }

  #addTo(key: string, tile: Json): this {
    const old = this.get("tiles", key);
    return isVariantList(old) ? this.put(["tiles", key, -1], tile) : this.put(["tiles", key], (old ?? null) === null ? tile : [old ?? null, tile]);
  }

  addVariant(cell: Cell, marks: Marks): this {
    const key = this.#key(marks);
    return isWang(this.set) ? this.#addTo(key, cell) : this.put(["variants", -1], { mask: key, at: cell });
  }

  setWeight(cell: Cell, weight: number): this {
    const keys = this.find(cell) ?? this.spellOut().find(cell);
    if (!keys) throw new Error("This tile has no weight of its own.");
    return isObject(this.get(...keys)) ? this.put([...keys, "weight"], weight) : this.put(keys, { at: cell, weight });
  }

  /** A layout by name, or a family whose table starts with the tile at the origin. */
  setScheme(layout: string | undefined, family: string): this {
    const { set } = this;
    if (!layout && family === set.family && !tilesOf(set).some((tile) => tile.quarters)) return this.spellOut();
    for (const key of ["tiles", "variants", "empty", "quarters", "pairs", "bits", "columns", "saddles", "invert", "symmetry",
      "blends", "touches", "rules", "zones", "order", "fields", "runs", "reads"]) this.put([key], undefined);
    this.put([layout ? "layout" : "family"], layout ?? family).put([layout ? "family" : "layout"], undefined);
    const full = { values: new Array<number>(9).fill(1), pose: 0 };
    const key = hasPoses(set) ? "none" : keyOf({ ...set, family }, full, String);
    return layout ? this : this.put(["tiles"], { [key]: [0, 0] });
  }

  toggleJoin(name: string): this {
    const joins = listOf(this.get("joins"));
    const next = joins.includes(name) ? joins.filter((other) => other !== name) : [...joins, name];
    return this.put(["joins"], next.length > 1 ? next : next[0]);
  }

  remove(): this {
    const layer = this.path.slice(0, 2);
    const alone = listOf(get(this.text, [...layer, "sets"])).length === 1 && !get(this.text, [...layer, "import"]);
    this.text = remove(this.text, alone ? layer : this.path);
    return this;
  }
}

function isVariantList(value: Json | undefined): value is Json[] {
  return Array.isArray(value) && typeof value[0] !== "number";
}

export function addTerrain(text: string, name: string): string {
  const terrains = listOf(get(text, ["terrains"])).filter(isObject);
  const symbol = Array.from(SYMBOLS).find((own) => !terrains.some((terrain) => terrain.symbol === own));
  // Colours are for PNG maps, and where there are none the editor takes them from the art.
  const color = terrains.some((terrain) => terrain.color) ? cssColor(distinctColor(terrains.length + 1)) : undefined;
  return put(text, ["terrains", -1], { name, symbol, color });
}

export function renameTerrain(text: string, from: string, to: string): string {
  return mapStrings(text, (value, keys, isKey) => {
    const inTiles = isKey && keys.at(-1) === "tiles" && from.length > 1 && !/^[TBLR]+$/.test(from);
    if (inTiles) return value.split(/([ ,/])/).map((word) => (word === from ? to : word)).join("");
    const names = isKey ? keys.at(-1) === "reads" : keys.join() === "terrains,name" || keys.some((key) => NAMING.includes(key));
    return names && value === from ? to : value;
  });
}

/** Sets one key of a sheet, which may have been written as just its path. */
export function setSheetKey(text: string, name: string, key: string, value: Json): string {
  const sheet = get(text, ["sheets", name]);
  if (sheet === undefined) throw new Error("This sheet is imported, so change it in its own editor.");
  return isObject(sheet) ? put(text, ["sheets", name, key], value) : put(text, ["sheets", name], { image: sheet, [key]: value });
}
