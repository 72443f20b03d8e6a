// The map and its rules, with one history for both.
import { World } from "tileknit";
import type { LiveMap } from "tileknit";
import { Signal } from "../dom.js";
import { unite } from "../map/rect.js";
import type { Rect } from "../map/rect.js";
import type { Kit } from "./kit.js";
import { MAX_STEPS, noteOf, underRules } from "./maps.js";
import type { WorldNote } from "./maps.js";

/** A change of terrain or pins, and the pixels of the cells that it can change; default: any. */
export interface Edit { apply(map: LiveMap): void; area?: Rect | undefined }

// Each map keeps its own strokes. One that other rules have since replaced is undone in the map
// that it was painted on, which is then read again under the present rules.
type Step =
  | { kind: "paint"; map: LiveMap; area: Rect | undefined }
  | { kind: "seed"; before: bigint; after: bigint }
  | { kind: "map"; before: LiveMap; after: LiveMap; merge: string | undefined }
  | { kind: "rules"; before: Kit; after: Kit };

export function generateWorld(kit: Kit, note: WorldNote): World | undefined {
  return kit.theme && new World(kit.theme, {
    ...note, seed: BigInt(note.seed), regionSize: note.region_size, riverSpacing: note.river_spacing });
}

export class Document {
  /** The kit, the map or its seed is another. */
  readonly replaced = new Signal();
  readonly painted = new Signal<[area: Rect | undefined]>();
  /** There is more, or less, to undo and to save. */
  readonly stepped = new Signal();

  #done: Step[] = [];
  #undone: Step[] = [];
  #base = {};
  #stroke: { step: Step & { kind: "paint" }; count: number } | undefined;
  #preview: Edit | undefined;
  #world: { key: string; kit: Kit; world: World | undefined } | undefined;

  constructor(public kit: Kit, public map: LiveMap) {}

  /** Another document altogether. */
  reset(kit: Kit, map: LiveMap): void {
    this.#done = [];
    this.#undone = [];
    this.#base = {};
    this.#show(kit, map);
    this.stepped.emit();
  }

  /** The same object for as long as the map is the same. */
  get version(): object {
    return this.#done.findLast((step) => step.kind !== "rules") ?? this.#base;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  get isPainting(): boolean {
    return this.#stroke !== undefined;
  }

  get isPreviewing(): boolean {
    return this.#preview !== undefined;
  }

  /** The world that the map was painted over, which has its places and doodads. */
  get world(): World | undefined {
    const note = noteOf(this.map).world;
    const key = JSON.stringify(note ?? null);
    if (this.#world?.key !== key || this.#world.kit !== this.kit) {
      this.#world?.world?.free();
      this.#world = { key, kit: this.kit, world: note && generateWorld(this.kit, note) };
    }
    return this.#world.world;
  }

  /** Spares making a world twice. */
  keepWorld(note: WorldNote, world: World): void {
    this.#world?.world?.free();
    this.#world = { key: JSON.stringify(note), kit: this.kit, world };
  }

  /** Takes back any preview, so that the map is as it would be saved. */
  settle(): LiveMap {
    const preview = this.#preview;
    this.#preview = undefined;
    if (preview) {
      this.map.endPreview();
      this.painted.emit(preview.area);
    }
    return this.map;
  }

  preview(edit: Edit): void {
    this.settle().beginPreview();
    this.#preview = edit;
    edit.apply(this.map);
    this.painted.emit(edit.area);
  }

  /** Adds to the stroke in hand, or begins one. */
  paint(edit: Edit): void {
    const map = this.settle();
    if (!this.#stroke) {
      map.beginStep();
      this.#stroke = { step: { kind: "paint", map, area: edit.area }, count: map.undoCount };
    }
    const { step } = this.#stroke;
    step.area = step.area && edit.area && unite(step.area, edit.area);
    edit.apply(map);
    this.painted.emit(edit.area);
  }

  endStroke(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    stroke?.step.map.endStep();
    if (stroke && stroke.step.map.undoCount > stroke.count) this.#record(stroke.step);
  }

  reseed(seed: bigint): void {
    this.endStroke();
    const before = this.settle().seed;
    this.map.seed = seed;
    this.#record({ kind: "seed", before, after: seed });
    this.replaced.emit();
  }

  /** Replacements in a row that have the same `merge` are one step. */
  replaceMap(map: LiveMap, merge?: string): void {
    this.endStroke();
    const last = this.#done.at(-1);
    const joined = merge && last?.kind === "map" && last.merge === merge ? last : undefined;
    const before = joined?.before ?? this.map;
    if (joined) this.#done.pop();
    this.#show(this.kit, map);
    joined?.after.free();
    this.#record({ kind: "map", before, after: map, merge });
  }

  /** Only the editor's own changes of the rules can be undone. */
  replaceKit(kit: Kit, undoable: boolean, map = underRules(this.settle(), kit.rules)): void {
    this.endStroke();
    const before = this.kit;
    this.#show(kit, map);
    if (undoable) {
      this.#record({ kind: "rules", before, after: kit });
    } else if (before.draft?.text !== kit.draft?.text) {
      this.#done = this.#done.filter((step) => step.kind !== "rules");
      this.#undone = this.#undone.filter((step) => step.kind !== "rules");
      this.stepped.emit();
    }
  }

  undo(): void {
    this.#replay(this.#done, this.#undone, "before");
  }

  redo(): void {
    this.#replay(this.#undone, this.#done, "after");
  }

  #record(step: Step): void {
    this.#undone = [];
    this.#done.push(step);
    if (this.#done.length > MAX_STEPS) this.#base = this.#done.shift() ?? {};
    this.stepped.emit();
  }

  #show(kit: Kit, map: LiveMap): void {
    this.settle();
    this.kit = kit;
    this.map = map;
    this.replaced.emit();
  }

  #replay(from: Step[], to: Step[], side: "before" | "after"): void {
    this.endStroke();
    const step = from.at(-1);
    const { kit, map } = this;
    this.settle();
    if (!step) return;
    if (step.kind === "seed") {
      map.seed = step[side];
      this.replaced.emit();
    } else if (step.kind === "rules") {
      this.#show(step[side], underRules(map, step[side].rules));
    } else if (step.kind === "map") {
      this.#show(kit, underRules(step[side], kit.rules));
    } else {
      this.#replayStroke(step, side === "after");
    }
    to.push(step);
    from.pop();
    this.stepped.emit();
  }

  #replayStroke({ map, area }: Step & { kind: "paint" }, forwards: boolean): void {
    const turn = (ahead: boolean) => (ahead ? map.redo() : map.undo());
    turn(forwards);
    if (map === this.map) {
      this.painted.emit(area);
      return;
    }
    try {
      map.seed = this.map.seed;
      this.#show(this.kit, underRules(map, this.kit.rules, this.map.mesh));
    } catch (error) {
      turn(!forwards);
      throw error;
    }
  }
}
