// A document and the files that it is kept in: opening them, following them, and keeping what is
// not saved yet.
import type { LiveMap } from "tileknit";
import { attempt, banner, messageOf, Signal } from "../dom.js";
import { fileName, stemOf } from "../paths.js";
import { Document } from "./document.js";
import { loadKit } from "./kit.js";
import type { Draft, Kit } from "./kit.js";
import { loadMap, newMap, openSaved, underRules } from "./maps.js";
import { call, readText, Refusal } from "./server.js";
import type { ByPath, Bytes, Start } from "./server.js";
import { readStash, writeStash } from "./stash.js";

/** What is known of the disk. */
export interface OnDisk {
  /** The map's file for each plane, or one for all; none if it was never saved. */
  paths: string[];
  /** Of each file, as it was when it was read or written. */
  stamps: ByPath;
  rulesText?: string | undefined;
  /** The seed that reading those files gives. */
  seed: string;
}

interface Stash {
  run: string;
  rules: string;
  draft: Draft | undefined;
  disk: OnDisk;
  /** The map, unless it is as on disk. */
  saved: Bytes | undefined;
  unsaved: boolean;
  mapUnsaved: boolean;
}

interface Opened { kit: Kit; map: LiveMap; disk: OnDisk; watched?: ByPath; warnings?: string[] }

const POLL_MILLISECONDS = 300;
const PAUSE_MILLISECONDS = 1000;
const LARGE_MAP = 256 * 256;

export function usualBounds({ rules }: Kit) {
  return rules.info.grid === "cube"
    ? { x: 0, y: 0, width: 16, height: 16, depth: 8 } : { x: 0, y: 0, width: 32, height: 24 };
}

export async function openRules(path: string): Promise<{ kit: Kit; disk: OnDisk }> {
  const kit = await loadKit(path);
  const disk: OnDisk = { paths: [], stamps: {}, seed: "0" };
  if (kit.file) {
    const { text, stamp } = await readText(kit.file);
    kit.draft = { file: kit.file, text };
    disk.rulesText = text;
    disk.stamps[kit.file] = stamp;
  }
  return { kit, disk };
}

async function openFiles(rules: string, paths: string[], isNew: boolean, seed: string): Promise<Opened> {
  const { kit, disk } = await openRules(rules);
  Object.assign(disk, { paths, seed });
  if (isNew) return { kit, disk, map: await newMap(kit, usualBounds(kit), seed) };
  const { map, stamps, watched, warnings } = await loadMap(kit, paths, seed);
  Object.assign(disk.stamps, stamps);
  return { kit, disk, map, watched, warnings };
}

async function openStash({ rules, draft, disk, saved, unsaved }: Stash): Promise<Opened> {
  if (!saved) return openFiles(rules, disk.paths, false, disk.seed);
  const kit = await loadKit(rules, draft);
  // No signature is empty, so the first look at the disk compares everything.
  const unknown = (paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));
  if (unsaved && draft) kit.watched = unknown(Object.keys(kit.watched));
  return { kit, disk, map: await openSaved(kit, saved), watched: unknown(disk.paths.filter((path) => disk.stamps[path])) };
}

export class Project {
  /** Its name, its warnings or whether it is saved has changed. */
  readonly changed = new Signal();
  /** Another document has been opened. */
  readonly opened = new Signal();
  readonly document: Document;
  disk: OnDisk;
  mapWarnings: string[];

  #savedVersion: object | undefined;
  #mapFiles: ByPath;
  #queue: Promise<unknown> = Promise.resolve();
  #lastInput = 0;
  #stashing: { timer: number } | undefined;

  private constructor(readonly start: Start, opened: Opened) {
    this.document = new Document(opened.kit, opened.map);
    this.disk = opened.disk;
    this.#mapFiles = opened.watched ?? {};
    this.mapWarnings = opened.warnings ?? [];
    this.#savedVersion = this.document.version;
    this.document.stepped.on(() => this.touch());
    addEventListener("beforeunload", (event) => {
      if (this.#stashing && this.isUnsaved) event.preventDefault();
    });
    for (const type of ["pointermove", "wheel", "keydown"]) {
      addEventListener(type, ({ timeStamp }) => (this.#lastInput = timeStamp), { passive: true });
    }
    void this.#watch();
  }

  static async open(start: Start): Promise<Project> {
    const key = Project.#key(start);
    const stash = (await readStash(key).catch(() => undefined)) as Stash | undefined;
    const fresh = () => openFiles(start.rules, start.maps, start.isNew ?? false, start.seed);
    if (!stash || !(stash.unsaved || stash.run === location.pathname)) return new Project(start, await fresh());
    try {
      const project = new Project(start, await openStash(stash));
      if (stash.mapUnsaved) project.#savedVersion = undefined;
      if (stash.unsaved) {
        banner("stash", "Your unsaved work is back.", {
          "Keep it": () => undefined,
          "Discard it": () => attempt(async () => project.replace(await fresh())),
        });
      }
      return project;
    } catch (error) {
      if (stash.unsaved) {
        banner("stash", `Your unsaved work cannot be opened: ${messageOf(error)}. Mend that and reload ` +
          "before you paint, to get it back.");
      }
      return new Project(start, await fresh());
    }
  }

  static #key({ rules, maps }: Start): string {
    return JSON.stringify([rules, maps]);
  }

  get name(): string {
    const [path] = this.disk.paths;
    return path ? fileName(path) : stemOf(this.document.kit.path);
  }

  get isMapUnsaved(): boolean {
    return this.#savedVersion !== this.document.version;
  }

  get areRulesUnsaved(): boolean {
    return this.document.kit.draft?.text !== this.disk.rulesText;
  }

  get isUnsaved(): boolean {
    return this.isMapUnsaved || this.areRulesUnsaved;
  }

  /** Things that talk to the server take turns, so that each starts from the last one's result. */
  inTurn<T>(action: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(action);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  replace(opened: Opened, isMapSaved = true): void {
    this.disk = opened.disk;
    this.#mapFiles = opened.watched ?? {};
    this.mapWarnings = opened.warnings ?? [];
    for (const topic of ["rules", "map", "stash"]) banner(topic);
    this.document.reset(opened.kit, opened.map);
    this.#savedVersion = isMapSaved ? this.document.version : undefined;
    this.opened.emit();
    this.touch();
  }

  markSaved(version: object, paths: string[]): void {
    this.#savedVersion = version;
    this.disk.paths = paths;
    this.#mapFiles = Object.fromEntries(paths.map((path) => [path, ""]));
    banner("map");
    banner("stash");
    this.touch();
  }

  /** Changes the ruleset's text. Nothing changes if the result is not valid. */
  editRules(change: (text: string, kit: Kit) => string): Promise<void> {
    return this.inTurn(async () => {
      const { kit } = this.document;
      if (!kit.draft) throw new Error("these rules are not a ruleset, so they cannot be changed here");
      const text = change(kit.draft.text, kit);
      if (text !== kit.draft.text) await this.#adopt(await loadKit(kit.path, { ...kit.draft, text }), true);
    });
  }

  async #adopt(kit: Kit, undoable: boolean): Promise<void> {
    const { document } = this;
    const map = underRules(document.settle(), kit.rules);
    // Only the server knows whether the rules now name another mesh.
    document.replaceKit(kit, undoable, map.mesh && !undoable ? await openSaved(kit, map.save()) : map);
  }

  /** Call after anything that changes what is unsaved. */
  touch(): void {
    this.changed.emit();
    clearTimeout(this.#stashing?.timer);
    // Saving a large map takes several frames, so it waits for a pause.
    const { width, height, depth } = this.document.map.bounds;
    const wait = width * height * depth > LARGE_MAP ? PAUSE_MILLISECONDS : 0;
    const mine = { timer: setTimeout(() => attempt(async () => {
      if (this.document.isPainting || performance.now() - this.#lastInput < wait) return this.touch();
      await writeStash(Project.#key(this.start), this.#stash());
      if (this.#stashing === mine) this.#stashing = undefined;
    }), this.document.isPainting ? PAUSE_MILLISECONDS : wait) };
    this.#stashing = mine;
  }

  #stash(): Stash {
    const { path, draft } = this.document.kit;
    const [first] = this.disk.paths;
    const onDisk = !this.isUnsaved && first !== undefined && first in this.disk.stamps;
    return { run: location.pathname, rules: path, draft, disk: this.disk, unsaved: this.isUnsaved,
      mapUnsaved: this.isMapUnsaved, saved: onDisk ? undefined : this.document.settle().save() };
  }

  async #watch(): Promise<never> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (this.document.isPainting) continue;
      await this.inTurn(() => this.#look()).then(() => banner("server"), (error: unknown) => {
        banner("server", messageOf(error));
        return new Promise((resolve) => setTimeout(resolve, 10 * POLL_MILLISECONDS));
      });
    }
  }

  async #look(): Promise<void> {
    const groups = [this.document.kit.watched, this.#mapFiles];
    const { watched } = await call("changes", { paths: groups.flatMap((files) => Object.keys(files)) });
    const [rules, map] = groups.map((files) => Object.keys(files).filter((path) => {
      const differs = files[path] !== watched[path];
      files[path] = watched[path] ?? "";
      return differs;
    }).length > 0);
    if (rules) await this.#rereadRules(false);
    if (map) await this.#rereadMap(false);
  }

  async #rereadRules(discard: boolean): Promise<void> {
    const { kit } = this.document;
    try {
      const disk = kit.draft && { file: kit.draft.file, ...(await readText(kit.draft.file)) };
      const isNews = disk && disk.text !== this.disk.rulesText;
      const taken = isNews && (discard || !this.areRulesUnsaved || disk.text === kit.draft?.text);
      const next = await loadKit(kit.path, taken ? { file: disk.file, text: disk.text } : kit.draft);
      await this.#adopt(next, false).catch(async (error: unknown) => {
        // The files may still make sense under rules that the map in hand does not fit.
        if (this.isMapUnsaved || this.disk.paths.length === 0) throw error;
        this.document.reset(next, (await loadMap(next, this.disk.paths, this.disk.seed)).map);
        this.#savedVersion = this.document.version;
      });
      banner("rules");
      if (taken) {
        this.disk.rulesText = disk.text;
        this.disk.stamps[disk.file] = disk.stamp;
      } else if (isNews) {
        banner("rules", `${disk.file} has changed on disk, and here too.`, {
          "Keep mine": () => undefined,
          "Load the file": () => attempt(() => this.inTurn(() => this.#rereadRules(true))),
        });
      }
      if (taken) this.touch();
      else this.changed.emit();
    } catch (error) {
      if (error instanceof Refusal) kit.watched = { ...error.reply.watched, ...kit.watched };
      banner("rules", `${messageOf(error)} — showing the last rules that worked.`);
    }
  }

  async #rereadMap(discard: boolean): Promise<void> {
    const { document, disk } = this;
    try {
      const { map, stamps, warnings } = await loadMap(document.kit, disk.paths, disk.seed);
      const news = Object.keys(stamps).find((path) => stamps[path] !== disk.stamps[path]);
      banner("map");
      if (news === undefined) {
        map.free();
      } else if (this.isMapUnsaved && !discard) {
        banner("map", `${news} has changed on disk, and here too.`, {
          "Keep mine": () => undefined,
          "Load the file": () => attempt(() => this.inTurn(() => this.#rereadMap(true))),
        });
      } else {
        Object.assign(disk.stamps, stamps);
        this.mapWarnings = warnings;
        document.replaceMap(map);
        this.#savedVersion = document.version;
        this.touch();
      }
    } catch (error) {
      banner("map", `${messageOf(error)} — showing the last map that worked.`);
    }
  }
}
