// The map's tiles, cut into patches that are built as they come into view. A patch has every quad
// that reaches into its rectangle, in drawing order, and is clipped to it; so tall art overlaps
// across a seam just as it does in a picture. A mesh has no such order, and is cut by index.
import { QUAD_SIZE } from "tileknit";
import type { Box, Figure, Layer, Point, World } from "tileknit";
import type { Kit } from "../document/kit.js";
import type { Batch, Painter } from "./painter.js";
import { cornersOf, cutBox, grow, holds, overlap, pointsIn, touches } from "./rect.js";
import type { Rect } from "./rect.js";
import type { Lattice, Space } from "./space.js";

const KEPT_PATCHES = 1200;
const MOST_ANIMATED = 64;

export interface Patch {
  rect: Rect;
  /** On a mesh, the layer and the polygons that it has. */
  part?: { layer: number; box: Box };
  batch?: Batch | undefined;
  stale: boolean;
  /** The moment that it shows, and the next, which all patches turn to together. */
  time: number;
  next?: { batch: Batch; time: number } | undefined;
  /** Of each layer, the tiles that can reach into it. */
  windows: Box[];
  /** Where tiles are substitutes. */
  gaps: Point[];
  outlines?: Path2D;
}

function commonDivisor(a: number, b: number): number {
  while (b) [a, b] = [b, a % b];
  return a;
}

export class Patches {
  /** In view, in drawing order. */
  visible: Patch[] = [];
  /** Milliseconds between the frames of animations; 0 if there are none. */
  readonly tick: number;
  hidden = new Set<string>();

  readonly #all = new Map<number, Patch>();
  readonly #size: Point;
  readonly #area: Rect;
  readonly #hasGaps: boolean;
  readonly #reach: number;
  #figures: Map<number, Figure[]> | undefined;
  #time = 0;
  #nextTime: number | undefined;

  constructor(readonly painter: Painter, readonly space: Space, kit: Kit, readonly world: World | undefined) {
    const { info, bounds } = space;
    const cells = info.grid === "square" ? 16 : 10;
    this.#size = { x: cells * info.cellWidth, y: cells * info.cellHeight };
    const padding = info.grid === "square" || info.grid === "mesh" ? 0 : space.reach;
    this.#area = grow(bounds, padding);
    this.#hasGaps = kit.findings.some(({ kind }) => kind === "missing" || kind === "transition");
    this.#reach = space.reach + (world ? 4 * space.cellSize : 0);
    const tick = info.animations.flatMap(({ frames }) => frames.map((frame) => frame.milliseconds))
      .reduce(commonDivisor, 0);
    this.tick = tick && Math.max(tick, 50);
  }

  release(): void {
    for (const patch of this.#all.values()) this.#drop(patch);
  }

  #drop(patch: Patch): void {
    this.painter.release(patch.batch);
    this.painter.release(patch.next?.batch);
  }

  /** `area` has the cells that changed; without it, any may have. */
  invalidate(area?: Rect): void {
    const { map, info, bounds } = this.space;
    const reached = area && grow(area, this.#reach);
    const wraps = reached && info.planes.some((plane) => plane.wraps) &&
      !cornersOf(reached).every((corner) => holds(bounds, corner));
    if (map.mesh && area) {
      for (const { layer, x } of map.changes().chunks) this.#spoil(this.#all.get(layer * 65536 + x));
    } else if (reached && !wraps) {
      for (const key of this.#keysIn(reached)) this.#spoil(this.#all.get(key));
    } else {
      for (const patch of this.#all.values()) this.#spoil(patch);
    }
  }

  #spoil(patch: Patch | undefined): void {
    if (!patch) return;
    patch.stale = true;
    if (patch.next) patch.next.time = -1;
  }

  #keysIn(rect: Rect): number[] {
    const { left, top, right, bottom } = overlap(rect, this.#area);
    const keys = [];
    for (let y = Math.floor((top - this.#area.top) / this.#size.y); this.#area.top + y * this.#size.y < bottom; y++) {
      for (let x = Math.floor((left - this.#area.left) / this.#size.x); this.#area.left + x * this.#size.x < right; x++) {
        keys.push(y * 65536 + x);
      }
    }
    return keys;
  }

  #get(key: number): Patch {
    let patch = this.#all.get(key);
    if (patch) return patch;
    const [x, y] = [key % 65536, Math.floor(key / 65536)];
    const [left, top] = [this.#area.left + x * this.#size.x, this.#area.top + y * this.#size.y];
    const { map, layers } = this.space;
    const lattice = map.mesh && layers[y];
    patch = { stale: true, time: 0, windows: [], gaps: [], rect: lattice ? this.#area
      : overlap({ left, top, right: left + this.#size.x, bottom: top + this.#size.y }, this.#area) };
    if (lattice) patch.part = { layer: y, box: cutBox(map.chunkBox({ x, y: 0 }, lattice.sites), lattice.extent) };
    this.#all.set(key, patch);
    return patch;
  }

  /** Finds what is in view, and forgets some of what is far from it. */
  look(view: Rect): void {
    const { map, layers } = this.space;
    const keys = map.mesh
      ? layers.flatMap(({ extent, sites }, layer) => Array.from(
        { length: Math.ceil(extent.width / map.chunkBox({ x: 0, y: 0 }, sites).width) }, (_, x) => layer * 65536 + x))
      : this.#keysIn(view);
    this.visible = keys.map((key) => this.#get(key));
    let spare = Math.min(16, this.#all.size - Math.max(KEPT_PATCHES, 2 * keys.length));
    for (const [key, patch] of this.#all) {
      if (spare <= 0) break;
      if (touches(patch.rect, view)) continue;
      this.#drop(patch);
      this.#all.delete(key);
      spare--;
    }
  }

  /** Builds what is in view, nearest to `focus` first, until a deadline. Gives whether it is done. */
  build(focus: Point, deadline: number): boolean {
    const distance = ({ rect }: Patch) =>
      Math.hypot(Math.max(rect.left - focus.x, focus.x - rect.right, 0), Math.max(rect.top - focus.y, focus.y - rect.bottom, 0));
    const wanted = this.visible.filter((patch) => patch.stale).sort((a, b) => distance(b) - distance(a));
    for (let patch = wanted.pop(); patch; patch = performance.now() < deadline ? wanted.pop() : undefined) {
      this.#rebuild(patch);
    }
    return wanted.length === 0;
  }

  /** The same for what panning would show next. */
  prepare(view: Rect, deadline: number): boolean {
    const near = this.space.map.mesh ? [] : this.#keysIn(grow(view, this.#size.x, this.#size.y));
    for (const patch of near.map((key) => this.#get(key)).filter(({ batch }) => !batch)) {
      if (performance.now() > deadline) return false;
      this.#rebuild(patch);
    }
    return true;
  }

  get canAnimate(): boolean {
    return this.tick > 0 && this.visible.length <= MOST_ANIMATED;
  }

  /** Works towards showing a moment. Gives whether it now shows. */
  animate(now: number, deadline: number): boolean {
    const time = (this.#nextTime ??= now - (now % this.tick));
    const behind = this.visible.filter((patch) => patch.time !== time);
    for (const patch of behind.filter(({ next }) => next?.time !== time)) {
      if (performance.now() > deadline) return false;
      this.#addQuads(patch, time);
      patch.next = { batch: this.painter.finish(patch.next?.batch), time };
    }
    for (const patch of behind) {
      const { batch, next } = patch;
      Object.assign(patch, { batch: next?.batch, time, next: batch && { batch, time: -1 } });
    }
    this.#time = time;
    this.#nextTime = undefined;
    return true;
  }

  #rebuild(patch: Patch): void {
    const boxes = this.#addQuads(patch, this.#time);
    Object.assign(patch, { batch: this.painter.finish(patch.batch), stale: false, time: this.#time });
    const { map, layers } = this.space;
    patch.gaps = !this.#hasGaps ? [] : boxes.flatMap((box, layer) => {
      const lattice = layers[layer];
      return lattice && !map.rules.info.layers[layer]?.sprites
        ? map.gaps(box, layer).map((at) => lattice.centre(at)) : [];
    });
  }

  #windowOf(layer: Layer, lattice: Lattice, rect: Rect): Box {
    const { space } = this;
    const { x, y } = space.shiftOf(layer);
    const shifted = { left: rect.left - x, top: rect.top - y, right: rect.right - x, bottom: rect.bottom - y };
    const spare = space.overhang + layer.spill * lattice.scale * Math.max(space.info.cellWidth, space.info.cellHeight);
    return lattice.boxOver(grow(shifted, spare - 0.01));
  }

  /** Gives the window of each layer that was drawn. */
  #addQuads({ rect, part, windows }: Patch, milliseconds: number): Box[] {
    const { space } = this;
    const options = { milliseconds, origin: { x: rect.left, y: rect.top }, meshScale: space.cells.scale };
    const clouds = this.world?.info.cloudPlane;
    const boxes: Box[] = [];
    const firstCloud = space.info.layers.findIndex(({ plane }) => plane === clouds);
    const standing: Float32Array[] = [];
    const addStanding = () => {
      standing.sort((a, b) => (a[QUAD_SIZE - 1] ?? 0) - (b[QUAD_SIZE - 1] ?? 0));
      for (const quad of standing.splice(0)) this.painter.add(quad);
    };
    space.info.layers.forEach((layer, i) => {
      if (!layer.ySort || i === firstCloud) addStanding();
      if (i === firstCloud) this.#addFigures(rect);
      const lattice = space.layers[i];
      if (!lattice || this.hidden.has(layer.name) || (part && part.layer !== i)) return;
      const box = part?.box ?? (windows[i] ??= this.#windowOf(layer, lattice, rect));
      if (!box.width || !box.height) return;
      const quads = space.map.quads((boxes[i] = box), i, options);
      if (!layer.ySort) return this.painter.add(quads);
      const kept = quads.slice();
      for (let at = 0; at < kept.length; at += QUAD_SIZE) standing.push(kept.subarray(at, at + QUAD_SIZE));
    });
    addStanding();
    if (firstCloud < 0) this.#addFigures(rect);
    return boxes;
  }

  /** A world's places and doodads, where their ground has not been painted over. */
  #addFigures(rect: Rect): void {
    const { world, space: { map, info } } = this;
    const rectOf = ({ footprint: { x, y, width, height } }: Figure) => ({ left: x * info.cellWidth,
      top: y * info.cellHeight, right: (x + width) * info.cellWidth, bottom: (y + height) * info.cellHeight });
    if (!world) return;
    if (!this.#figures) {
      const figures = (this.#figures = new Map<number, Figure[]>());
      for (const figure of [...world.info.places, ...world.info.doodads]) {
        for (const key of this.#keysIn(rectOf(figure))) figures.set(key, [...(figures.get(key) ?? []), figure]);
      }
    }
    for (const figure of this.#figures.get(this.#keysIn(rect)[0] ?? -1) ?? []) {
      const tile = map.rules.tileInfo(figure.tile);
      const sheet = tile && info.sheets[tile.sheet];
      const from = tile?.pieces[0]?.from;
      if (!sheet || !from || this.hidden.has("gate" in figure ? "places" : "doodads") ||
        !world.isUntouched(map, figure.footprint)) continue;
      const art = cornersOf({ left: from.x, top: from.y, right: from.x + from.width, bottom: from.y + from.height });
      this.painter.add([...cornersOf(rectOf(figure)).flatMap(({ x, y }, i) => [x - rect.left, y - rect.top,
        (art[i]?.x ?? 0) / sheet.imageWidth, (art[i]?.y ?? 0) / sheet.imageHeight]), sheet.source, 1, 0]);
    }
  }

  /** What is in view and not built yet, with neighbours in a row as one. */
  get holes(): Rect[] {
    const holes: Rect[] = [];
    for (const { rect } of this.visible.filter(({ batch }) => !batch)) {
      const last = holes.at(-1);
      if (last?.top === rect.top && last.right === rect.left) last.right = rect.right;
      else holes.push({ ...rect });
    }
    return holes;
  }

  draw(): void {
    this.painter.useTexture();
    for (const { rect, batch } of this.visible) {
      if (!batch?.count) continue;
      this.painter.clip(rect);
      this.painter.draw(batch, { x: rect.left, y: rect.top });
    }
  }

  /** The cells whose middles are in a patch, for the grid's lines. */
  outlinesOf(patch: Patch): Path2D {
    if (patch.outlines) return patch.outlines;
    const path = (patch.outlines = new Path2D());
    const { cells } = this.space;
    for (const at of patch !== this.visible[0] && patch.part ? [] : pointsIn(cells.boxOver(patch.rect))) {
      if (!patch.part && !holds(patch.rect, cells.centre(at))) continue;
      cells.polygon(at).forEach(({ x, y }, i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
      path.closePath();
    }
    return path;
  }
}
