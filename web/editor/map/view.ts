// The map on the screen, and the pointer on it. Events only note what happened; each frame then
// paints, and builds what it can in the time that is left.
import type { Point } from "tileknit";
import type { Document } from "../document/document.js";
import { attempt, context2d, h, Signal } from "../dom.js";
import { followSize } from "../gl.js";
import type { Swatches } from "../panels/swatches.js";
import type { Choices, Hover } from "../state.js";
import { Camera } from "./camera.js";
import { drawOverlay } from "./overlay.js";
import { Overview } from "./overview.js";
import { Painter } from "./painter.js";
import { Patches } from "./patches.js";
import { Space } from "./space.js";
import { Tools } from "./tools.js";
import type { Plan } from "./tools.js";

const BUILDING_MILLISECONDS = 2.5;
/** With cells smaller than this on the screen, the overview stands in for the tiles. */
const LEAST_CELL_PIXELS = 4;
const MOST_PREVIEWED = 6000;
const RESTING_MILLISECONDS = 80;
const WHEEL_STEP = 60;

type Drag = { kind: "pan"; from: Point } | { kind: "stroke" | "line" | "rectangle"; from: Point; to: Point };

export class MapView {
  readonly hovered = new Signal<[Hover | undefined]>();
  readonly moved = new Signal();
  readonly element = h("div.map", { ariaLabel: "Map", role: "application" });
  readonly camera: Camera;
  space!: Space;
  /** Space is held, so dragging pans. */
  panning = false;

  readonly #painter: Painter;
  readonly #overlay: CanvasRenderingContext2D;
  #patches!: Patches;
  #overview: Overview | undefined;
  #images: unknown;

  #pointer: Point | undefined;
  #shift = false;
  #drag: Drag | undefined;
  #lastPainted: Point | undefined;
  /** What the preview was made for. */
  #planned = "";
  #plan: Plan | undefined;
  #previewed = false;
  #wheel = 0;
  #requested = false;
  #fitted = false;
  #timer = 0;
  #rest = { timer: 0, reached: false };

  constructor(readonly document: Document, readonly choices: Choices, readonly swatches: () => Swatches) {
    const [tiles, marks] = [h("canvas"), h("canvas")];
    this.element.append(tiles, marks);
    this.camera = new Camera(tiles);
    this.#painter = new Painter(tiles);
    this.#overlay = context2d(marks);
    this.#rebuild();
    followSize(this.element, [tiles, marks], () => {
      if (!this.#fitted) this.fit();
      this.#frame();
    });
    document.replaced.on(() => this.#rebuild());
    document.painted.on((area) => {
      this.#patches.invalidate(area);
      this.#overview?.invalidate(area);
      this.redraw();
    });
    document.stepped.on(() => (this.#planned = ""));
    choices.changed.on((names) => {
      this.#planned = "";
      this.space.slice = choices.slice;
      this.#patches.hidden = choices.hidden;
      if (names.includes("hidden")) this.#patches.invalidate();
      if (names.includes("slice")) this.#overview?.invalidate();
      this.redraw();
    });
    this.#listen();
  }

  #rebuild(): void {
    const { kit, map, world } = this.document;
    const painter = this.#painter;
    if (this.#images) this.#patches.release();
    this.#overview?.release();
    this.space = new Space(map);
    this.space.slice = this.choices.slice;
    this.#patches = new Patches(painter, this.space, kit, world);
    this.#patches.hidden = this.choices.hidden;
    this.#overview = Overview.fits(painter, this.space) ? new Overview(painter, this.space, this.swatches().texels) : undefined;
    if (this.#images !== kit.images) attempt(() => painter.setSheets(kit.images));
    this.#images = kit.images;
    this.#drag = undefined;
    this.#planned = "";
    // Built in one go, so that new rules do not make the map blink.
    if (this.#showsTiles && this.#fitted) {
      this.#patches.look(this.camera.visible);
      this.#patches.build(this.camera.centre, performance.now() + 100);
    }
    this.redraw();
  }

  get #showsTiles(): boolean {
    const { info, cellSize } = this.space;
    return info.grid !== "cube" && (!this.#overview || cellSize * this.camera.zoom >= LEAST_CELL_PIXELS);
  }

  /** Moves the camera. */
  move(change: (camera: Camera) => void): void {
    change(this.camera);
    const { left, top, right, bottom } = this.space.bounds;
    const { x, y } = this.camera.centre;
    this.camera.centre = { x: Math.max(left, Math.min(right, x)), y: Math.max(top, Math.min(bottom, y)) };
    this.#fitted = true;
    this.moved.emit();
    this.redraw();
  }

  /** Shows the whole map, and goes on doing so as the window changes until the camera is moved. */
  fit(): void {
    this.move((camera) => camera.fit(this.space.bounds));
    this.#fitted = false;
  }

  /** Drops a line or a rectangle that is being dragged out. */
  cancel(): void {
    this.#drag = undefined;
    this.document.endStroke();
    this.redraw();
  }

  redraw(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#frame();
    });
  }

  #listen(): void {
    const { element } = this;
    const follow = (event: MouseEvent) => {
      this.#pointer = { x: event.offsetX, y: event.offsetY };
      this.#shift = event.shiftKey;
      this.redraw();
      return this.#pointer;
    };
    element.oncontextmenu = (event) => event.preventDefault();
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      const pointer = follow(event);
      if (event.button === 1 || this.panning) this.#drag = { kind: "pan", from: pointer };
      else attempt(() => this.#press(this.camera.positionOf(pointer), event.button === 2 || event.altKey));
    };
    element.onpointermove = (event) => {
      const pointer = follow(event);
      const drag = this.#drag;
      if (drag?.kind !== "pan") return;
      this.move((camera) => camera.pan(drag.from.x - pointer.x, drag.from.y - pointer.y));
      drag.from = pointer;
    };
    element.onpointerup = (event) => {
      follow(event);
      attempt(() => this.#release());
    };
    element.onpointercancel = () => this.cancel();
    element.onpointerleave = () => {
      this.#pointer = undefined;
      this.redraw();
    };
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const position = this.camera.positionOf(follow(event));
      const unit = event.deltaMode ? 40 : 1;
      const [x, y] = [event.deltaX * unit, event.deltaY * unit];
      if (!event.ctrlKey && !event.metaKey) {
        this.move((camera) => (event.shiftKey ? camera.pan(x + y, 0) : camera.pan(x, y)));
        return;
      }
      // A pinch comes as many small turns.
      this.#wheel += Math.abs(y) < WHEEL_STEP / 2 ? y * 4 : y;
      if (Math.abs(this.#wheel) < WHEEL_STEP) return;
      this.move((camera) => camera.step(-Math.sign(this.#wheel), position));
      this.#wheel = 0;
    }, { passive: false });
  }

  #press(position: Point, picks: boolean): void {
    const { choices, document } = this;
    const tools = new Tools(this.space, choices);
    const at = tools.lattice.locate(position);
    const { tool } = choices;
    document.settle();
    this.#fitted = true;
    if (picks && this.#drag) {
      this.cancel();
    } else if (picks && tool === "pin") {
      choices.set({ pinTile: tools.tileAt(position)?.tile });
    } else if (picks || tool === "picker") {
      const picked = tools.pick(position);
      choices.set({ ...picked, tool: tool === "picker" || tool === "eraser" ? "brush" : tool });
    } else if (tool === "pin" || tool === "fill") {
      const plan = tool === "pin" ? tools.pin(position) : at && tools.fill(at);
      if (plan) document.paint(plan);
    } else if (at) {
      const stroke = tool === "brush" || tool === "eraser";
      this.#drag = { kind: stroke ? "stroke" : tool, from: at, to: at };
      if (stroke) document.paint(tools.stroke(this.#lineStart(at), at));
    }
  }

  /** With Shift, a brush draws a line from where it last was. */
  #lineStart(at: Point): Point {
    return this.#shift && this.#lastPainted ? { ...this.#lastPainted, z: at.z ?? 0 } : at;
  }

  #release(): void {
    this.#follow();
    const drag = this.#drag;
    if (drag && drag.kind !== "pan") {
      if (drag.kind !== "stroke" && this.#plan) this.document.paint(this.#plan);
      this.#lastPainted = drag.to;
    }
    this.#drag = undefined;
    this.#planned = "";
    this.document.endStroke();
  }

  /** Continues a stroke to the pointer, or previews what a click there would do. */
  #follow(): void {
    const { choices, document, camera } = this;
    const drag = this.#drag;
    const tools = new Tools(this.space, choices);
    const position = this.#pointer && drag?.kind !== "pan" && !this.panning ? camera.positionOf(this.#pointer) : undefined;
    const at = position && (drag ? tools.lattice.locate(position) : tools.lattice.find(position));
    // Tiles change at the middles of cells too.
    const half = this.space.cellSize / 2;
    const key = JSON.stringify([at, drag?.kind, this.#shift, position && !drag &&
      [Math.floor(position.x / half), Math.floor(position.y / half)]]);
    const same = key === this.#planned;
    const rest = this.#rest;
    if (same && this.#previewed === document.isPreviewing && !rest.reached) return;
    this.#planned = key;
    document.settle();
    this.hovered.emit(position && { position, at, resting: same && rest.reached });
    rest.reached = false;
    if (!same) clearTimeout(rest.timer);
    if (!same && position && !drag) {
      rest.timer = setTimeout(() => {
        rest.reached = true;
        this.redraw();
      }, RESTING_MILLISECONDS);
    }
    if (drag && drag.kind !== "pan") {
      drag.to = at ?? drag.to;
      this.#plan = drag.kind === "rectangle" ? tools.rectangle(drag.from, drag.to) : tools.stroke(drag.from, drag.to);
    } else if (choices.tool === "pin") {
      this.#plan = position && tools.pin(position);
    } else if (at && ["brush", "eraser", "line"].includes(choices.tool)) {
      this.#plan = tools.stroke(choices.tool === "line" ? at : this.#lineStart(at), at);
    } else {
      this.#plan = at && (choices.tool === "fill" ? tools.fill(at, camera.visible) : tools.rectangle(at, at));
    }
    if (drag?.kind === "stroke" && this.#plan) {
      document.paint(this.#plan);
      drag.from = drag.to;
    } else if (this.#plan && this.#plan.cells <= MOST_PREVIEWED && choices.tool !== "picker" &&
      (choices.tool !== "pin" || choices.pinTile !== undefined) && !document.isPainting) {
      document.preview(this.#plan);
    }
    this.#previewed = document.isPreviewing;
  }

  #frame(): void {
    const now = performance.now();
    const deadline = now + BUILDING_MILLISECONDS;
    const { camera, choices, space } = this;
    const [patches, overview] = [this.#patches, this.#overview];
    this.#requested = true;
    attempt(() => this.#follow());
    this.#requested = false;

    const view = camera.visible;
    const tiled = this.#showsTiles;
    if (tiled) patches.look(view);
    else patches.visible = [];
    const animated = choices.animate && tiled && patches.canAnimate;
    const done = patches.build(this.#pointer ? camera.positionOf(this.#pointer) : camera.centre, deadline) &&
      (!animated || patches.animate(now, deadline)) && (!tiled || patches.prepare(view, deadline)) &&
      (overview?.build(deadline) ?? true);

    this.#painter.begin(camera, space.bounds);
    overview?.draw(tiled ? patches.holes : [view]);
    patches.draw();
    drawOverlay(this.#overlay, camera, space, patches, choices, this.#plan?.outlines ?? []);
    this.element.ariaBusy = String(!done);

    clearTimeout(this.#timer);
    if (!done) this.redraw();
    else if (animated) this.#timer = setTimeout(() => this.redraw(), patches.tick - (performance.now() % patches.tick));
  }
}
