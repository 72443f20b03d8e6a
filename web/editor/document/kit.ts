// Rules as the editor holds them: compiled, with their art and with the text that they came from.
import { Rules, Theme } from "tileknit";
import type { Finding, Shape } from "tileknit";
import { context2d, h } from "../dom.js";
import { call, encode } from "./server.js";
import type { ByPath, Bytes, Files } from "./server.js";

export const BUILT_IN_THEME = "<built-in>/overworld.theme.json";
export const ANY_TERRAIN = 0xffff;

export type Cell = [column: number, row: number];

/** See cli/edit/sets.c. Cells are counted from the set's origin. */
export interface SetTile {
  from: "layout" | "quarters" | "rule" | "tiles" | "variants";
  cell: Cell;
  quarters?: Cell[];
  mask: number;
  colors?: number[];
  when?: string;
  pose: number;
  saddle: number;
  /** 0 is the default of 1, and below that is never. */
  weight: number;
}

export interface TileSet {
  layer: number;
  set: number;
  layerName: string;
  plane: number;
  sheet: number;
  layout: string | null;
  family: string;
  shape: Shape;
  symmetry: string;
  invert: boolean;
  ofSlopes: boolean;
  /** Of its sheet, in pixels. */
  cells: [width: number, height: number, margin: number, spacing: number];
  subtiles: boolean;
  origin: Cell;
  terrains: number[];
  bits: number[];
  copies: Cell[];
  tiles: SetTile[];
}

export interface Format { extension: string; name: string; ofRules: boolean }

interface RulesReply {
  packed: Bytes;
  theme?: Bytes;
  ruleset?: string;
  sets: TileSet[];
  images: { width: number; height: number; pixels?: Bytes; error?: string }[];
  models?: Files;
  formats: Format[];
}

/** The text of a ruleset, which stands in for its file. */
export interface Draft { file: string; text: string }

export interface Kit {
  /** What the server loads: a ruleset, a sheet, a theme or an editor's file. */
  path: string;
  /** The ruleset behind that, if there is one to edit. */
  file?: string | undefined;
  draft?: Draft | undefined;
  rules: Rules;
  theme?: Theme | undefined;
  sets: TileSet[];
  /** For each described sheet. */
  images: HTMLCanvasElement[];
  models: Files;
  formats: Format[];
  findings: Finding[];
  warnings: string[];
  watched: ByPath;
}

export function draftFiles(draft: Draft | undefined): Files {
  return draft ? { [draft.file]: encode(draft.text) } : {};
}

export async function loadKit(path: string, draft?: Draft): Promise<Kit> {
  const reply = await call<RulesReply>("rules", { rules: path }, draftFiles(draft));
  const rules = Rules.unpack(reply.packed);
  const images = reply.images.map(({ width, height, pixels }) => {
    const canvas = h("canvas", { width: width || 1, height: height || 1 });
    if (pixels) context2d(canvas, true).putImageData(new ImageData(new Uint8ClampedArray(pixels), width), 0, 0);
    return canvas;
  });
  return {
    path,
    file: path === BUILT_IN_THEME ? undefined : reply.ruleset,
    draft,
    rules,
    theme: reply.theme && new Theme(rules, reply.theme),
    sets: reply.sets,
    images,
    models: reply.models ?? {},
    formats: reply.formats,
    findings: rules.check().filter((finding) => !finding.builtIn),
    warnings: [...reply.warnings, ...reply.images.flatMap((image) => image.error ?? [])],
    watched: reply.watched,
  };
}

/** The planes on which some set draws a terrain. */
export function planesOf(kit: Kit, terrain: number): number[] {
  return [...new Set(kit.sets.filter((set) => set.terrains.includes(terrain)).map((set) => set.plane))];
}
