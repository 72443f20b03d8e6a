import type { Box, Point } from "tileknit";

/** In the map's pixels. */
export interface Rect { left: number; top: number; right: number; bottom: number }

export function rectAround(points: readonly Point[]): Rect {
  const rect = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    rect.left = Math.min(rect.left, x);
    rect.top = Math.min(rect.top, y);
    rect.right = Math.max(rect.right, x);
    rect.bottom = Math.max(rect.bottom, y);
  }
  return rect;
}

export function cornersOf({ left, top, right, bottom }: Rect): Point[] {
  return [{ x: left, y: top }, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom }];
}

export function unite(a: Rect, b: Rect): Rect {
  return rectAround([...cornersOf(a), ...cornersOf(b)]);
}

export function grow(rect: Rect, x: number, y = x): Rect {
  return { left: rect.left - x, top: rect.top - y, right: rect.right + x, bottom: rect.bottom + y };
}

export function overlap(a: Rect, b: Rect): Rect {
  return { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

export function touches(a: Rect, b: Rect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function holds(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

export function boxAround(points: readonly Point[]): Box {
  const { left, top, right, bottom } = rectAround(points);
  return { x: left, y: top, z: points[0]?.z ?? 0, width: right - left + 1, height: bottom - top + 1 };
}

export function boxHolds(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/** In the first one's slice; it may be empty. */
export function cutBox(box: Box, to: Box): Box {
  const [x, y] = [Math.max(box.x, to.x), Math.max(box.y, to.y)];
  return { x, y, z: box.z ?? 0,
    width: Math.max(0, Math.min(box.x + box.width, to.x + to.width) - x),
    height: Math.max(0, Math.min(box.y + box.height, to.y + to.height) - y) };
}

export function pointsIn({ x, y, z = 0, width, height }: Box): Point[] {
  return Array.from({ length: width * height }, (_, i) => ({ x: x + (i % width), y: y + Math.floor(i / width), z }));
}
