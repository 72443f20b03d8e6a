// Everything that a button or a key can do. The keys are Tiled's, where it has one.
import type { Project } from "./document/project.js";
import { exportMap, save } from "./document/saving.js";
import { ask, attempt, h } from "./dom.js";
import type { Icon } from "./dom.js";
import type { MapView } from "./map/view.js";
import { chooseTerrain } from "./panels/palette.js";
import type { Choices, Tool } from "./state.js";

export const MAX_BRUSH = 32;

export interface Command {
  label: string;
  /** The first is the one to show. */
  keys: string[];
  run(): unknown;
  icon?: Icon;
  isOn?: () => boolean;
}

export function makeCommands(project: Project, view: MapView, choices: Choices) {
  const { document } = project;
  const tool = (name: Tool, label: string, ...keys: string[]): Command =>
    ({ label, keys, icon: name, run: () => choices.set({ tool: name }), isOn: () => choices.tool === name });
  const toggle = (name: "grid" | "marks" | "animate", icon: Icon, label: string, key: string): Command =>
    ({ label, keys: [key], icon, run: () => choices.set({ [name]: !choices[name] }), isOn: () => choices[name] });
  const resize = (step: number) => choices.set({ size: Math.max(1, Math.min(MAX_BRUSH, choices.size + step)) });
  const climb = (step: number) => {
    const { z, depth } = document.map.bounds;
    choices.set({ slice: Math.max(z, Math.min(z + depth - 1, choices.slice + step)) });
  };
  const commands = {
    brush: tool("brush", "Brush", "B", "T"),
    line: tool("line", "Line", "L"),
    rectangle: tool("rectangle", "Rectangle", "P", "R"),
    fill: tool("fill", "Fill", "F"),
    eraser: tool("eraser", "Eraser", "E"),
    picker: tool("picker", "Picker", "I"),
    pin: tool("pin", "Pin a tile", "N"),
    smaller: { label: "Smaller brush", keys: ["["], run: () => resize(-1) },
    larger: { label: "Larger brush", keys: ["]"], run: () => resize(1) },
    undo: { label: "Undo", keys: ["Ctrl+Z"], icon: "undo", run: () => project.inTurn(() => document.undo()) },
    redo: { label: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], icon: "redo", run: () => project.inTurn(() => document.redo()) },
    reroll: { label: "Re-roll variants", keys: ["D"], icon: "dice", run: () => document.reseed(document.map.seed + 1n) },
    grid: toggle("grid", "grid", "Grid", "Ctrl+G"),
    marks: toggle("marks", "warning", "Mark substitutes and pins", "M"),
    animate: toggle("animate", "play", "Animate", "A"),
    zoomOut: { label: "Zoom out", keys: ["Ctrl+-", "-"], icon: "minus", run: () => view.move((camera) => camera.step(-1)) },
    zoomIn: { label: "Zoom in", keys: ["Ctrl++", "Ctrl+=", "+", "="], icon: "plus", run: () => view.move((camera) => camera.step(1)) },
    normalSize: { label: "Normal size", keys: ["Ctrl+0"], run: () => view.move((camera) => (camera.zoom = 1)) },
    fit: { label: "Fit the map", keys: ["Ctrl+/"], icon: "fit", run: () => view.fit() },
    up: { label: "Slice above", keys: ["PageUp"], run: () => climb(1) },
    down: { label: "Slice below", keys: ["PageDown"], run: () => climb(-1) },
    cancel: { label: "Cancel a line or rectangle", keys: ["Escape"], run: () => {
      view.cancel();
      choices.set({ pinTile: undefined });
    } },
    save: { label: "Save", keys: ["Ctrl+S"], run: () => save(project) },
    saveAs: { label: "Save as…", keys: ["Ctrl+Shift+S"], run: () => save(project, true) },
    export: { label: "Export…", keys: ["Ctrl+E", "Ctrl+Shift+E"], run: () => exportMap(project) },
    help: { label: "Keys", keys: ["?", "F1"], icon: "help", run: (): unknown => showKeys(Object.values(commands)) },
  } satisfies Record<string, Command>;
  listen(Object.values(commands), view, (terrain) => chooseTerrain(document, choices, terrain));
  return commands;
}

function showKeys(commands: Command[]): Promise<unknown> {
  const rows = [...commands.map(({ label, keys }) => [label, keys[0]]),
    ["Choose a terrain", "1 to 9"], ["Pick from the map", "Right click"], ["Line from the last point", "Shift+click"],
    ["Pan", "Space+drag, wheel, arrows"], ["Zoom at the pointer", "Ctrl+wheel"]];
  return ask("Keys", [h("div.keys", {}, ...rows.map(([label, key]) => h("div", {}, h("span", {}, label), h("kbd", {}, key))))]);
}

function listen(commands: Command[], view: MapView, chooseTerrain: (terrain: number) => void): void {
  const arrows: Record<string, [number, number] | undefined> =
    { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };
  const hold = (panning: boolean) => {
    view.panning = panning;
    view.element.classList.toggle("panning", panning);
    view.redraw();
  };
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const control = (event.ctrlKey || event.metaKey) && !event.altKey;
    const letter = /^[a-z]$/i.test(key);
    const name = (control ? "Ctrl+" : "") + (letter && shiftKey && control ? "Shift+" : "") + (letter ? key.toUpperCase() : key);
    const matches = (selector: string) => target instanceof Element && target.matches(selector);
    const typing = matches("input:not([type=checkbox], [type=range])") ? !/^Ctrl\+.*[SE]$/.test(name)
      : matches("select, [type=range]") && /^(Arrow|Page| )/.test(key);
    if (typing || document.querySelector("dialog") || (letter && event.altKey)) return;
    const command = commands.find(({ keys }) => keys.includes(name));
    const arrow = arrows[name];
    if (command) attempt(() => command.run());
    else if (arrow) view.move((camera) => camera.pan(...arrow));
    else if (/^[1-9]$/.test(name)) chooseTerrain(Number(name));
    else if (key === " " && (view.element.matches(":hover") || !matches("button, input"))) hold(true);
    else return;
    event.preventDefault();
  });
  addEventListener("keyup", ({ key }) => key === " " && hold(false));
  addEventListener("blur", () => hold(false));
}
