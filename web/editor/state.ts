// What the user has chosen, as opposed to what they have made.
import type { Point, Tile } from "tileknit";
import { Signal } from "./dom.js";

export type Tool = "brush" | "line" | "rectangle" | "fill" | "eraser" | "picker" | "pin";

export class Choices {
  readonly changed = new Signal<[names: string[]]>();
  tool: Tool = "brush";
  size = 1;
  terrain = 1;
  plane = 0;
  transitions = false;
  /** What the pin puts down; default: the tile that is there. */
  pinTile: Tile | undefined;
  /** The layer that takes pins; default: the top one that has a tile there. */
  pinLayer: string | undefined;
  /** Layers, by name. */
  hidden = new Set<string>();
  grid = false;
  marks = true;
  animate = !matchMedia("(prefers-reduced-motion)").matches;
  slice = 0;

  set(values: Partial<Omit<Choices, "changed" | "set">>): void {
    Object.assign(this, values);
    this.changed.emit(Object.keys(values));
  }
}

/** Where the pointer is on the map, and the value of the chosen plane that is there. */
export interface Hover {
  position: Point;
  at: Point | undefined;
  /** It has stopped there, so there is time for slow work. */
  resting: boolean;
}
