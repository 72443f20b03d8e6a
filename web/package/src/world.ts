import { answerJson, call, Handle, view } from "./engine.js";
import type { ArrayType } from "./engine.js";
import { LiveMap, undoNumber } from "./map.js";
import type { HistoryOptions } from "./map.js";
import type { Rules } from "./rules.js";
import { numberOf } from "./values.js";
import type { Box, Point, Seed, Tile } from "./values.js";

export const LAND_SHAPES = ["island", "continent", "archipelago"] as const;
export type LandShape = (typeof LAND_SHAPES)[number];

/** What a world is made of, for the rules that it was packed with. */
export class Theme extends Handle {
  /** From the `.knittheme` that `tileknit pack` writes. */
  constructor(readonly rules: Rules, packed: Uint8Array | ArrayBuffer) {
    super(call("theme_unpack", rules, new Uint8Array(packed), packed.byteLength), "theme_free", rules);
  }
}

/** Those after the size replace the theme's own. */
export interface WorldOptions {
  seed?: Seed;
  /** Default 64 by 48. */
  width?: number;
  height?: number;
  shape?: LandShape;
  /** A percentage of the map. */
  land?: number;
  regionSize?: number;
  riverSpacing?: number;
}

/** A place or a doodad. Its tile is as large as its footprint. */
export interface Figure { kind: string; kindIndex: number; footprint: Box; tile: Tile }

export interface WorldInfo extends Required<Omit<WorldOptions, "seed">> {
  cloudPlane?: number;
  /** Their centres. */
  regions: Point[];
  places: (Figure & { region: number; gate: Point })[];
  /** In drawing order. */
  doodads: Figure[];
  rivers: Point[][];
  /** Between places. */
  links: { from: number; to: number; bySea: boolean; path: Point[] }[];
}

/** An overworld: one seed gives the same on every platform. */
export class World extends Handle {
  readonly info: WorldInfo;

  constructor(readonly theme: Theme, options: WorldOptions = {}) {
    const { shape, land = 0, regionSize = 0, riverSpacing = 0 } = options;
    const changes = Int32Array.of(shape ? numberOf(shape, LAND_SHAPES) : -1, Math.round(land * 100),
      regionSize, riverSpacing);
    super(call("world_generate", theme.rules, theme, options.width, options.height,
      BigInt(options.seed ?? 0), changes), "world_free", theme);
    call("world_info", this);
    this.info = answerJson() as WorldInfo;
  }

  #field<T>(which: number, type: ArrayType<T>): T {
    return view(type, call("world_field", this, which), this.info.width * this.info.height);
  }

  /** Row by row, up to 10,000 either way; water is below 0. */
  heights(): Int16Array {
    return this.#field(0, Int16Array).slice();
  }

  moisture(): Int16Array {
    return this.#field(1, Int16Array).slice();
  }

  /** Sums of 1 sea, 2 lake, 4 river, 8 road, 16 place and 32 doodad. */
  features(): Uint8Array {
    return this.#field(2, Uint8Array).slice();
  }

  /** The region of each cell. */
  owners(): Uint32Array {
    return this.#field(3, Uint32Array).slice();
  }

  /** Covers all regions but these, in maps made from now on. */
  setClouds(discovered: readonly number[]): void {
    call("world_set_clouds", this, Uint32Array.from(discovered), discovered.length);
  }

  /** A live map with the world's terrain, bounds and seed. */
  toMap(options: HistoryOptions = {}): LiveMap {
    return new LiveMap(call("world_map", this, options.chunksOnly, undoNumber(options)),
      this.theme.rules);
  }

  /** Whether a map still has the ground that a figure was put on. */
  isUntouched(map: LiveMap, { x, y, width, height }: Box): boolean {
    return call("world_is_untouched", this, map, x, y, width, height) !== 0;
  }
}
