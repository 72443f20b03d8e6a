import type { Point } from "tileknit";
import type { Rect } from "./rect.js";

const ZOOMS = [1 / 256, 1 / 128, 1 / 96, 1 / 64, 1 / 48, 1 / 32, 1 / 24, 1 / 16, 1 / 12, 1 / 8, 1 / 6, 1 / 4, 1 / 3,
  0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 8, 12, 16];

export class Camera {
  zoom = 1;
  /** The position at the middle of the view. */
  centre: Point = { x: 0, y: 0 };

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** Texels of the canvas to a pixel of the map. */
  get scale(): number {
    return this.zoom * devicePixelRatio;
  }

  /** The canvas's corner, in whole texels from the map's origin. */
  get left(): number {
    return Math.round(this.centre.x * this.scale - this.canvas.width / 2);
  }

  get top(): number {
    return Math.round(this.centre.y * this.scale - this.canvas.height / 2);
  }

  get visible(): Rect {
    const { scale, left, top, canvas } = this;
    return { left: left / scale, top: top / scale, right: (left + canvas.width) / scale,
      bottom: (top + canvas.height) / scale };
  }

  /** From CSS pixels of the canvas. */
  positionOf({ x, y }: Point): Point {
    return { x: x / this.zoom + this.left / this.scale, y: y / this.zoom + this.top / this.scale };
  }

  pan(x: number, y: number): void {
    this.centre = { x: this.centre.x + x / this.zoom, y: this.centre.y + y / this.zoom };
  }

  /** Keeps one position where it is on the screen. */
  step(steps: number, fixed = this.centre): void {
    const zoom = ZOOMS[Math.max(0, Math.min(ZOOMS.length - 1, ZOOMS.indexOf(this.zoom) + steps))] ?? 1;
    const share = this.zoom / zoom;
    this.centre = { x: fixed.x + (this.centre.x - fixed.x) * share, y: fixed.y + (this.centre.y - fixed.y) * share };
    this.zoom = zoom;
  }

  fit({ left, top, right, bottom }: Rect): void {
    const room = Math.min(this.canvas.width / (right - left), this.canvas.height / (bottom - top)) / devicePixelRatio;
    this.zoom = ZOOMS.findLast((zoom) => zoom <= Math.min(room, 4)) ?? 1 / 256;
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  }
}
