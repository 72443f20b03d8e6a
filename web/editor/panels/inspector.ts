// Why the tiles under the pointer were chosen, and what the rules lack.
import type { Explanation, Finding, Neighborhood, Tile } from "tileknit";
import type { Kit } from "../document/kit.js";
import type { Project } from "../document/project.js";
import { fill, h, shorten } from "../dom.js";
import type { MapView } from "../map/view.js";
import type { Choices, Hover } from "../state.js";
import { cssColor, isBlank, tilePicture } from "./swatches.js";

const MOST_FINDINGS = 300;
const MARKS: Record<string, string> = { "#": "joins", "@": "self", ".": "apart", "~": "blends", "?": "any", " ": "none" };

/** Marks become coloured squares; in a Wang set they are terrains' symbols. */
function diagram({ picture, words }: Neighborhood, colorOf?: (symbol: string) => string | undefined): HTMLElement {
  const square = (mark: string) => {
    const color = colorOf?.(mark);
    const kind = color ? "joins" : colorOf && !" .".includes(mark) ? undefined : MARKS[mark];
    const element = h(`i.${kind ?? "any"}`, {}, kind ? "" : mark);
    if (color) element.style.background = color;
    return element;
  };
  return h("span.diagram", { role: "img", ariaLabel: words, title: words },
    ...picture.split("\n").filter(Boolean).map((row) => h("span", {}, ...Array.from(row, square))));
}

export const isPictured = ({ kind, wanted }: Finding) => (kind === "missing" || kind === "transition") && wanted.picture !== "";

export class Inspector {
  readonly element = h("div.inspector");
  /** For the tab's label. */
  problemCount = 0;
  readonly #explained = h("div.explained");
  readonly #problems = h("div.problems");
  #known: { kit?: Kit; shown: Map<Tile, boolean> } = { shown: new Map() };

  constructor(readonly project: Project, readonly view: MapView, readonly choices: Choices,
    readonly showSet: (finding: Finding) => void) {
    fill(this.element, h("section", {}, h("h2", {}, "Under the pointer"), this.#explained),
      h("section", {}, h("h2", {}, "What the rules lack"), this.#problems));
    this.#explain(undefined);
    view.hovered.on((hover) => {
      if (hover?.resting && this.element.isConnected && !project.document.isPainting) this.#explain(hover);
    });
  }

  #colorOf(family: string) {
    const { terrains } = this.project.document.kit.rules.info;
    return !family.startsWith("wang") ? undefined : (mark: string) => {
      const terrain = terrains.find(({ id, symbol }) => (symbol ?? id.toString(36)) === mark);
      return terrain && cssColor(this.view.swatches().colors[terrain.id] ?? 0);
    };
  }

  /** Sets on the dual grid put a blank tile wherever their terrain is not. */
  #shows(kit: Kit, tile: Tile): boolean {
    if (this.#known.kit !== kit) this.#known = { kit, shown: new Map() };
    const { shown } = this.#known;
    if (!shown.has(tile)) shown.set(tile, kit.images.length === 0 || !isBlank(tilePicture(kit, tile)));
    return shown.get(tile) ?? true;
  }

  #explain(hover: Hover | undefined): void {
    const { kit, map } = this.project.document;
    const { layers, info } = this.view.space;
    const pins = map.pins();
    const rows = info.layers.flatMap((layer, i) => {
      const at = hover && !this.choices.hidden.has(layer.name) && layers[i]?.find(hover.position);
      if (!at) return [];
      const tiles = layer.sprites ? map.readSprites({ ...at, width: 1, height: 1 }, i).map(({ tile }) => tile)
        : [...map.readTiles({ ...at, width: 1, height: 1 }, i)].filter(Boolean);
      const pinned = pins.some((pin) => pin.layer === i && pin.z === at.z &&
        Math.floor(pin.x / info.tilesPerCell) === at.x && Math.floor(pin.y / info.tilesPerCell) === at.y);
      const shows = tiles.some((tile) => this.#shows(kit, tile));
      const why = !pinned && (shows || kit.findings.length > 0) ? map.explain(at, i) : undefined;
      return shows || pinned || why?.substituted ? [this.#row(kit, layer.name, tiles, why)] : [];
    });
    fill(this.#explained, ...rows.reverse(), rows.length === 0 &&
      h("p.quiet", {}, hover?.at ? "No layer has a tile here." : "Point at the map to see why each tile was chosen."),
    !hover && h("p.quiet", {}, "To paint with your own art, drop a PNG sheet anywhere on this page."));
  }

  #row(kit: Kit, layer: string, tiles: Tile[], why: Explanation | undefined): HTMLElement {
    const tile = kit.rules.tileInfo(tiles[0] ?? 0);
    const sheet = tile && kit.rules.info.sheets[tile.sheet];
    const place = tile?.name ?? (sheet && !sheet.assembled ? `${sheet.name ?? "tile"} ${tile.column},${tile.row}` : "");
    const facts = [place, why?.transform, why && why.variantCount > 1 && `variant ${why.variant} of ${why.variantCount}`];
    const rivals = why?.verdicts.filter(({ outcome }) => outcome !== "misfit")
      .sort((a, b) => Number(b.outcome === "won") - Number(a.outcome === "won")).slice(0, 3) ?? [];
    return h("article", {},
      kit.images.length > 0 && h(tiles.length === 4 ? "div.art.quarters" : "div.art", {},
        ...tiles.slice(0, tiles.length === 4 ? 4 : 1).map((own) => tilePicture(kit, own))),
      h("div.words", {}, h("b", {}, layer),
        h("span", {}, why ? (why.set.family === "fill" ? why.set.name : why.seen.words) : "Pinned by hand"),
        h("span.quiet", {}, facts.filter(Boolean).join(" · ")),
        why?.substituted && h("span.warning", {}, `No art for this, so it has that of ${why.drawn.words}`),
        ...rivals.map(({ rule, outcome, reason }) => h("span.quiet", {}, outcome === "won" ? `${rule} won` : `${rule}: ${reason}`)),
        why?.note && h("span.quiet", {}, why.note)),
      why && why.set.family !== "fill" && diagram(why.seen, this.#colorOf(why.set.family)));
  }

  /** The masks that a set has no art for, as pictures. */
  missing(findings: Finding[], chosen: (finding: Finding) => void): HTMLElement {
    return h("div.missing", {}, ...findings.slice(0, MOST_FINDINGS).map((finding) =>
      h("button", { title: finding.message, onclick: () => chosen(finding) },
        diagram(finding.wanted, this.#colorOf(finding.set.family)))));
  }

  listProblems(): void {
    const { findings, warnings } = this.project.document.kit;
    const missing = new Map<string, Finding[]>();
    const messages = [...warnings, ...this.project.mapWarnings];
    for (const finding of findings) {
      const key = `${finding.set.layer},${finding.set.set}`;
      if (!isPictured(finding)) messages.push(finding.message);
      else if (!missing.get(key)?.push(finding)) missing.set(key, [finding]);
    }
    this.problemCount = findings.length + warnings.length + this.project.mapWarnings.length;
    fill(this.#problems, this.problemCount === 0 && h("p.quiet", {}, "Nothing: every mask has its art."),
      ...[...missing.values()].flatMap((list) => [
        h("p", {}, h("b", {}, list[0]?.set.name), ` has no art for ${list.length === 1 ? "this" : `these ${list.length}`}:`),
        this.missing(list, this.showSet)]),
      ...messages.slice(0, MOST_FINDINGS).map((message) => h("p.warning", {}, shorten(message))));
  }
}
