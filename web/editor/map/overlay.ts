// What is drawn over the tiles: the grid, substitutes, pins and the pointer.
import type { Point } from "tileknit";
import type { Choices } from "../state.js";
import type { Camera } from "./camera.js";
import type { Patches } from "./patches.js";
import { holds, overlap } from "./rect.js";
import type { Space } from "./space.js";

const MOST_MARKS = 2000;
const LEAST_GRID_PIXELS = 8;

/** The sides that only one of the polygons has. */
function borderOf(polygons: readonly Point[][]): Path2D {
  const sides = new Map<string, [Point, Point]>();
  for (const polygon of polygons) {
    polygon.forEach((from, i) => {
      const to = polygon[(i + 1) % polygon.length] ?? from;
      const key = `${Math.round((from.x + to.x) * 8)},${Math.round((from.y + to.y) * 8)}`;
      if (!sides.delete(key)) sides.set(key, [from, to]);
    });
  }
  const path = new Path2D();
  for (const [from, to] of sides.values()) {
    path.moveTo(from.x, from.y);
    path.lineTo(to.x, to.y);
  }
  return path;
}

function drawGrid(context: CanvasRenderingContext2D, camera: Camera, space: Space, patches: Patches): void {
  context.lineWidth = 1 / camera.scale;
  if (space.info.grid !== "square" && space.info.grid !== "cube") {
    context.strokeStyle = "#80889860";
    // Outlines are made as their patches are, a few in each frame.
    for (const patch of patches.visible) if (patch.batch) context.stroke(patches.outlinesOf(patch));
    return;
  }
  const { left, top, right, bottom } = overlap(camera.visible, space.bounds);
  const [width, height] = space.info.grid === "cube"
    ? [space.cellSize, space.cellSize] : [space.info.cellWidth, space.info.cellHeight];
  const half = context.lineWidth / 2;
  context.beginPath();
  for (let x = Math.ceil(left / width) * width + half; x < right; x += width) {
    context.moveTo(x, top);
    context.lineTo(x, bottom);
  }
  for (let y = Math.ceil(top / height) * height + half; y < bottom; y += height) {
    context.moveTo(left, y);
    context.lineTo(right, y);
  }
  context.strokeStyle = "#80889848";
  context.stroke();
}

function drawMarks(context: CanvasRenderingContext2D, camera: Camera, points: Point[], radius: number,
  color: string, corners: number[][]): void {
  const view = camera.visible;
  context.beginPath();
  for (const { x, y } of points.filter((point) => holds(view, point)).slice(0, MOST_MARKS)) {
    corners.forEach(([dx = 0, dy = 0], i) => context[i ? "lineTo" : "moveTo"](x + dx * radius, y + dy * radius));
    context.closePath();
  }
  context.lineWidth = 2.5 / camera.zoom;
  context.strokeStyle = "#14161b";
  context.fillStyle = color;
  context.stroke();
  context.fill();
}

export function drawOverlay(context: CanvasRenderingContext2D, camera: Camera, space: Space, patches: Patches,
  choices: Choices, outlines: readonly Point[][]): void {
  context.resetTransform();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.setTransform(camera.scale, 0, 0, camera.scale, -camera.left, -camera.top);
  context.lineJoin = context.lineCap = "round";
  const { map, info, layers, cellSize, slice } = space;
  if (choices.grid && cellSize * camera.zoom >= LEAST_GRID_PIXELS) drawGrid(context, camera, space, patches);
  if (choices.marks) {
    const radius = Math.min(Math.max(cellSize / 5, 3 / camera.zoom), 7 / camera.zoom);
    const gaps = info.grid !== "cube" ? patches.visible.flatMap((patch) => patch.gaps)
      : layers.flatMap((lattice, layer) => map.gaps({ ...lattice.extent, z: slice, depth: 1 }, layer)
        .map((at) => lattice.centre(at)));
    drawMarks(context, camera, gaps, radius, "#ffb02e", [[0, -1], [1.1, 0.9], [-1.1, 0.9]]);
    const split = info.tilesPerCell;
    const all = map.pins();
    const view = all.length ? layers.map((lattice) => lattice.boxOver(camera.visible)) : [];
    const pins = all.flatMap(({ layer, x, y, z }) => {
      const at = { x: Math.floor(x / split), y: Math.floor(y / split), z };
      const box = view[layer];
      const centre = box && z === slice && at.y >= box.y && at.y < box.y + box.height && layers[layer]?.centre(at);
      const within = (n: number) => (split === 1 ? 0 : ((n & 1) - 0.5) / 2);
      return centre ? [{ x: centre.x + within(x) * info.cellWidth, y: centre.y + within(y) * info.cellHeight }] : [];
    });
    drawMarks(context, camera, pins, radius, "#ff6fae", [[0, -1], [1, 0], [0, 1], [-1, 0]]);
  }
  const border = borderOf(outlines);
  for (const [width, color] of [[3.5, "#14161bb0"], [1.5, "#fff"]] as const) {
    context.lineWidth = width / camera.zoom;
    context.strokeStyle = color;
    context.stroke(border);
  }
}
