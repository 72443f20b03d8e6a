// Setting up sheets: which set, what it joins, and which cell is which tile.
import { layouts } from "tileknit";
import type { Finding } from "tileknit";
import { ANY_TERRAIN } from "../document/kit.js";
import type { Cell, Kit, TileSet } from "../document/kit.js";
import type { Project } from "../document/project.js";
import { ask, attempt, field, fill, h, iconButton, numberInput, press, select, toast } from "../dom.js";
import { isPictured } from "../panels/inspector.js";
import type { Inspector } from "../panels/inspector.js";
import type { Swatches } from "../panels/swatches.js";
import { extensionOf, fileName } from "../paths.js";
import type { Choices } from "../state.js";
import { cellsOf, SheetCanvas } from "./canvas.js";
import { makeRuleset } from "./drop.js";
import { addTerrain, listOf, pathOf, renameTerrain, SetEditor, setSheetKey, unusedName } from "./edits.js";
import { get, set as put } from "./jsonc.js";
import { hasMasks, hasPoses, isWang, marksOf, MIDDLE, nearestSpot, sameCell, tilesOf, withMark } from "./marks.js";
import type { Marks } from "./marks.js";

const MODES = {
  Masks: "Click the corners and sides where a tile joins. Its middle, or the right button, takes it out. " +
    "A cell of another set goes to that set, unless Shift is held.",
  Variants: "Click a tile of the set, and then other cells that may stand in for it.",
  Move: "Click the cell where the set starts.",
};
const SYMMETRIES = ["none", "rotate", "mirror", "flip-x", "flip-y", "flip-xy"];

export class SheetPanel {
  readonly element = h("div.sheet");
  readonly #canvas = new SheetCanvas();
  readonly #top = h("div.sheet-top");
  readonly #bottom = h("div.sheet-bottom");
  #index = 0;
  #mode: keyof typeof MODES = "Masks";
  #masks = true;
  /** On the sheet. */
  #selected: Cell | undefined;
  /** A missing mask that the next click gives art to. */
  #wanted: Finding | undefined;
  #dragged: { value: number; last: string } | undefined;

  constructor(readonly project: Project, readonly choices: Choices, readonly swatches: () => Swatches,
    readonly inspector: Inspector, readonly chooseFile: () => void) {
    fill(this.element, this.#top, this.#canvas.element, this.#bottom);
    const { canvas } = this.#canvas;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      this.#dragged = undefined;
      attempt(() => this.#click(event));
    };
    canvas.onpointermove = (event) => {
      if (event.buttons === 1 && this.#dragged) attempt(() => this.#click(event));
    };
    project.document.replaced.on(() => this.render());
    choices.changed.on((names) => {
      const own = names.includes("terrain") ? this.#setOf(choices.terrain) : undefined;
      if (own !== undefined && own !== this.#index) this.show(own);
      else if (names.includes("tool")) this.render();
    });
  }

  get #kit(): Kit {
    return this.project.document.kit;
  }

  get #set(): TileSet | undefined {
    return this.#kit.sets[this.#index] ?? this.#kit.sets[(this.#index = 0)];
  }

  /** A terrain may be drawn on many layers, and the set that is named after it is most its own. */
  #setOf(terrain: number): number | undefined {
    const { sets } = this.#kit;
    if (this.#set && (isWang(this.#set) ? this.#set.terrains.includes(terrain) : this.#set.terrains[0] === terrain)) return this.#index;
    return [sets.findIndex(({ terrains }) => terrains[0] === terrain), sets.findLastIndex(({ terrains }) => terrains.includes(terrain))]
      .find((index) => index >= 0);
  }

  show(index = this.#index): void {
    this.#index = index;
    this.#selected = this.#wanted = undefined;
    this.render();
    if (this.#set && this.element.isConnected) this.#canvas.reveal(this.#kit, this.#set);
  }

  /** Readies a missing mask, to be given a cell. */
  want(finding: Finding): void {
    const index = this.#kit.sets.findIndex(({ layer, set }) => layer === finding.set.layer && set === finding.set.set);
    if (index !== this.#index) this.show(index);
    this.#wanted = this.#set && hasMasks(this.#set) && finding.wanted.mask >= 0 ? finding : undefined;
    this.render();
  }

  /** The set is looked up when the edit's turn comes, since earlier ones may still be under way. */
  #edit(change: (editor: SetEditor) => SetEditor): Promise<void> {
    const index = this.#index;
    return this.project.editRules((text, kit) => {
      const set = kit.sets[index];
      return set ? change(new SetEditor(text, kit, set)).text : text;
    }).finally(() => this.render());
  }

  async #click(event: PointerEvent): Promise<void> {
    const hit = this.#canvas.hit(event);
    const set = this.#set;
    if (!hit || !set) return;
    const cell: Cell = [hit.cell[0] - set.origin[0], hit.cell[1] - set.origin[1]];
    const marksAt = (own: TileSet, place: Cell) => {
      const tile = tilesOf(own).find((other) => sameCell(other.cell, place));
      return tile && marksOf(own, tile);
    };
    const [before, wanted] = [this.#selected, this.#wanted];
    this.#selected = hit.cell;
    this.#wanted = undefined;
    if (this.choices.tool === "pin") return this.#choosePin(hit.cell, set, hit.within);
    if (!this.#kit.draft) return this.render();
    if (wanted) {
      const marks = marksOf(set, { from: "tiles", cell, mask: wanted.wanted.mask, pose: 0, saddle: 0, weight: 0 });
      return this.#edit((editor) => editor.assign(cell, marks));
    }
    if (this.#mode === "Move") {
      this.#mode = "Masks";
      return this.#edit((editor) => editor.put(["origin"], hit.cell));
    }
    if (this.#mode === "Variants") {
      const source = before && marksAt(set, [before[0] - set.origin[0], before[1] - set.origin[1]]);
      if (event.button === 2) return this.#edit((editor) => (editor.takeOut(cell), editor));
      if (marksAt(set, cell)) return this.render();
      // As in a ruleset, a variant of nothing in particular is one for deep inside.
      const inside = { values: new Array<number>(9).fill(isWang(set) ? this.choices.terrain : 1), pose: 0 };
      return this.#edit((editor) => editor.addVariant(cell, source ?? inside));
    }
    const old = marksAt(set, cell);
    const owner = old ? -1 : this.#kit.sets.findIndex((other) => other.sheet === set.sheet &&
      marksAt(other, [hit.cell[0] - other.origin[0], hit.cell[1] - other.origin[1]]));
    if (owner >= 0 && !event.shiftKey) {
      if (!this.#dragged) this.#index = owner;
      return this.render();
    }
    const { direction, pose } = nearestSpot(set, old ? [old.pose] : hasPoses(set) ? [0, 1] : [0], hit.within);
    const key = `${cell.join()},${direction}`;
    const dragged = this.#dragged;
    if (dragged && (dragged.last === key || direction === MIDDLE)) return;
    const on = isWang(set) ? this.choices.terrain : 1;
    const removes = event.button === 2 || (direction === MIDDLE && old !== undefined);
    const value = dragged?.value ?? (old?.values[direction] === on ? 0 : on);
    this.#dragged = direction === MIDDLE ? undefined : { value, last: key };
    return this.#edit((editor) => {
      const marks: Marks = marksAt(editor.set, cell) ?? { values: new Array<number>(9).fill(0), pose };
      return editor.assign(cell, removes ? undefined : withMark(set, marks, direction, value));
    });
  }

  #choosePin([column, row]: Cell, set: TileSet, within: { x: number; y: number }): void {
    const { sheets } = this.#kit.rules.info;
    const sheet = sheets[set.sheet];
    if (!sheet) return;
    const split = cellsOf(this.#kit, set).tileWidth / sheet.tileWidth;
    const [x, y] = [Math.floor((column + within.x * 0.99) * split), Math.floor((row + within.y * 0.99) * split)];
    this.choices.set({ pinTile: sheet.firstTile + y * sheet.columns + x + 1 });
    this.render();
  }

  async addTerrain(): Promise<void> {
    const { terrains } = this.#kit.rules.info;
    const name = h("input", { required: true, value: unusedName("terrain", terrains.map((own) => own.name)) });
    const about = h("p.quiet", {}, "It starts with the art of the present set; click where its own begins. " +
      "For art on another sheet, drop that PNG in instead.");
    const set = this.#set;
    const answer = ask("Add a terrain", [field("Name", name), about], "Add");
    name.select();
    if (!(await answer) || !set) return;
    await this.project.editRules((text, kit) => {
      const editor = new SetEditor(addTerrain(text, name.value), kit, set);
      if (isWang(set)) return editor.put(["terrain"], [...listOf(editor.get("terrain")), name.value]).text;
      const kept = ["sheet", "layout", "family", "origin", "bits", "columns", "symmetry", "shape", "quarters", "tiles"];
      const art = hasMasks(set) || set.layout ? Object.fromEntries(kept.map((key) => [key, editor.get(key)]))
        : { sheet: editor.get("sheet"), layout: "fill" };
      return put(editor.text, [...editor.path.slice(0, -1), -1], { terrain: name.value, ...art });
    });
    this.#mode = isWang(set) ? "Masks" : "Move";
    const terrain = this.#kit.rules.terrain(name.value);
    this.choices.set({ terrain, plane: set.plane, tool: "brush" });
  }

  #terrainFields(kit: Kit, set: TileSet, text: string): HTMLElement[] {
    const { terrains } = kit.rules.info;
    const terrain = terrains[(set.terrains.includes(this.choices.terrain) ? this.choices.terrain : (set.terrains[0] ?? 0)) - 1];
    const index = listOf(get(text, ["terrains"])).findIndex((_, i) => get(text, ["terrains", i, "name"]) === terrain?.name);
    if (!terrain || index < 0) return [];
    const change = (edit: (text: string) => string) => attempt(() => this.project.editRules(edit).finally(() => this.render()));
    const name = h("input", { value: terrain.name, ariaLabel: "Terrain's name",
      onchange: () => change((old) => renameTerrain(old, terrain.name, name.value)) });
    return [field("Terrain", name)];
  }

  #setFields(kit: Kit, set: TileSet, text: string): HTMLElement[] {
    const editor = new SetEditor(text, kit, set);
    const edit = (change: (editor: SetEditor) => SetEditor) => attempt(() => this.#edit(change));
    const boxy = set.shape === "square" || set.shape === "diamond";
    const own = (boxy ? ["corner", "edge", "blob", "full"] : ["corner", "edge"]).map((family) =>
      [`:${family}`, `My own order: ${family}`] as const);
    const current = set.layout ?? `:${set.family}`;
    const schemes = [...own, ...layouts().filter(({ family }) => boxy || family === "fill").map(({ name }) => [name, name] as const)];
    const scheme = select(schemes.some(([value]) => value === current) ? schemes : [[current, set.family], ...schemes], current,
      (value) => edit((e) => (value.startsWith(":") ? e.setScheme(undefined, value.slice(1)) : e.setScheme(value, ""))));
    const symmetry = select(SYMMETRIES.map((name) => [name, name]), set.symmetry || "none",
      (value) => edit((e) => e.put(["symmetry"], value)));
    const joined = listOf(editor.get("joins")).filter((name) => typeof name === "string");
    const others = kit.rules.info.terrains.filter(({ id }) => !set.terrains.includes(id)).map(({ name }) => name);
    const more = select([["", "Add…"], ...[...others, "any"].filter((name) => !joined.includes(name))
      .map((name) => [name, name] as const)], "", (name) => edit((e) => e.toggleJoin(name)));
    more.ariaLabel = "Add a join";
    const joins = h("div.field.wide", {}, h("span", {}, "Joins"), h("div.chips", {}, ...joined.map((name) =>
      h("button", { title: "Click to remove", onclick: () => edit((e) => e.toggleJoin(name)) }, `${name} ×`)), more));
    return [field("Layout", scheme), field("Reuse by", symmetry), ...this.#sheetFields(kit, set), ...(isWang(set) ? [] : [joins])];
  }

  #sheetFields(kit: Kit, set: TileSet): HTMLElement[] {
    const { sheets, cellWidth, cellHeight } = kit.rules.info;
    const name = sheets[set.sheet]?.name ?? "";
    const { tileWidth, tileHeight, margin, spacing } = cellsOf(kit, set);
    const change = (edit: (text: string) => string) => attempt(() => this.project.editRules(edit).finally(() => this.render()));
    // With one sheet, its tiles are the map's cells.
    const whole = kit.images.length === 1 && tileWidth === cellWidth && tileHeight === cellHeight;
    const resize = (width: number, height: number) => change((text) => {
      const size = width === height ? width : [width, height];
      return whole ? put(text, ["tile_size"], size) : setSheetKey(text, name, "tile_size", size);
    });
    const input = (label: string, value: number, least: number, changed: (value: number) => void) =>
      Object.assign(numberInput(value, least, 4096, changed), { ariaLabel: label, title: label, disabled: set.subtiles });
    return [h("div.field", {}, h("span", {}, "Tile size"),
      input("Tile width", tileWidth, 1, (width) => resize(width, tileWidth === tileHeight ? width : tileHeight)), "×",
      input("Tile height", tileHeight, 1, (height) => resize(tileWidth, height))),
    h("div.field", {}, h("span", {}, "Margin, gap"),
      input("Margin", margin, 0, (value) => change((text) => setSheetKey(text, name, "margin", value))),
      input("Spacing", spacing, 0, (value) => change((text) => setSheetKey(text, name, "spacing", value))))];
  }

  #toolbar(set: TileSet, editable: boolean): HTMLElement {
    const modes = Object.keys(MODES).map((name) => {
      const button = h("button", { onclick: () => {
        this.#mode = name as keyof typeof MODES;
        this.#selected = this.#wanted = undefined;
        if (this.choices.tool === "pin") this.choices.set({ tool: "brush" });
        this.render();
      } }, name);
      press(button, name === this.#mode && this.choices.tool !== "pin");
      return button;
    });
    const zoom = (step: number) => () => {
      this.#canvas.zoom = Math.max(1, Math.min(12, this.#canvas.zoom + step));
      this.render();
    };
    const masks = h("input", { type: "checkbox", checked: this.#masks, onchange: () => {
      this.#masks = masks.checked;
      this.render();
    } });
    const cell: Cell | undefined = this.#selected && [this.#selected[0] - set.origin[0], this.#selected[1] - set.origin[1]];
    const tile = cell && this.#mode === "Variants" && tilesOf(set).find((own) => sameCell(own.cell, cell));
    const weight = tile && Object.assign(numberInput(tile.weight || 1, 0.001, 1000,
      (value) => attempt(() => this.#edit((editor) => editor.setWeight(cell, value)))), { step: "any" });
    return h("div.row", {}, editable && h("div.segments", {}, ...modes), editable && weight && field("Weight", weight), h("span.gap"),
      h("label.check", {}, masks, "Masks"), iconButton("minus", "Smaller", zoom(-1)), iconButton("plus", "Larger", zoom(1)));
  }

  render(): void {
    if (!this.element.isConnected) return;
    const kit = this.#kit;
    const set = this.#set;
    this.#canvas.element.hidden = !set || !kit.images[set.sheet];
    if (!set || this.#canvas.element.hidden) {
      fill(this.#top, h("p.quiet", {}, "These rules have modules rather than sheets."));
      return fill(this.#bottom);
    }
    const nameOf = (own: TileSet) => own.terrains.map((id) =>
      (id === ANY_TERRAIN ? "any" : kit.rules.info.terrains[id - 1]?.name)).join(", ") || own.family;
    const sets = select(kit.sets.map((own, i) => [String(i), [...new Set([own.layerName, nameOf(own)])].join(": ")]), String(this.#index),
      (index) => this.show(Number(index)));
    sets.ariaLabel = "Set";
    let fields: HTMLElement[] = [];
    let why = `${fileName(kit.path)} is not a ruleset, so its sets can be seen here but not changed.`;
    try {
      const text = kit.draft?.text;
      if (text && pathOf(text, kit, set)) fields = [...this.#terrainFields(kit, set, text), ...this.#setFields(kit, set, text)];
      else if (text) {
        why = set.ofSlopes ? "These are the slopes of another set, so change them in the ruleset."
          : "This set is imported, so change it in its own editor.";
      }
    } catch (error) {
      toast(String(error), "error");
    }
    const editable = fields.length > 0;
    const hint = this.choices.tool === "pin" ? "Click the tile to pin."
      : this.#wanted ? `Click the cell that draws ${this.#wanted.wanted.words}.` : editable ? MODES[this.#mode] : why;
    fill(this.#top, h("div.row", {}, sets, h("button", { onclick: this.chooseFile }, "Add a sheet…"),
      editable && kit.sets.length > 1 && h("button", { onclick: () => attempt(() => this.#edit((e) => e.remove())) }, "Remove set"),
      extensionOf(kit.path) === ".png" && kit.rules.info.grid === "square" &&
        h("button", { onclick: () => attempt(() => makeRuleset(this.project)) }, "Make it a ruleset")),
    h("div.fields", {}, ...fields), this.#toolbar(set, editable), h("p.quiet.hint", {}, hint));
    const missing = kit.findings.filter((finding) =>
      isPictured(finding) && finding.set.layer === set.layer && finding.set.set === set.set);
    fill(this.#bottom, missing.length > 0 && h("p.warning", {}, `${missing.length} missing.`,
      editable && hasMasks(set) && " Click one, and then the cell that draws it."),
      missing.length > 0 && this.inspector.missing(missing, (finding) => this.want(finding)));
    this.#canvas.draw({ kit, set, colors: this.swatches().colors, selected: this.#selected, masks: this.#masks });
  }
}
