// The bars above and below the map.
import { MAX_BRUSH } from "./commands.js";
import type { Command, makeCommands } from "./commands.js";
import type { Project } from "./document/project.js";
import { resizeMap } from "./document/saving.js";
import { attempt, field, fill, h, iconButton, press, select } from "./dom.js";
import type { MapView } from "./map/view.js";
import { tilePicture } from "./panels/swatches.js";
import { fileName } from "./paths.js";
import type { Choices } from "./state.js";

type Commands = ReturnType<typeof makeCommands>;

function buttonOf(command: Command, choices: Choices): HTMLButtonElement {
  const { icon, label, keys: [key], isOn } = command;
  const onclick = () => attempt(() => command.run());
  const button = icon ? iconButton(icon, label, onclick, key) : h("button", { onclick, title: key }, label);
  if (isOn) {
    press(button, isOn());
    choices.changed.on(() => press(button, isOn()));
  }
  return button;
}

/** What goes with the tool in hand. */
function toolOptions(project: Project, choices: Choices): HTMLElement {
  const element = h("div.group.options");
  const output = h("output");
  const slider = h("input", { type: "range", min: "1", max: String(MAX_BRUSH), ariaLabel: "Brush size",
    oninput: () => choices.set({ size: slider.valueAsNumber }) });
  const size = field("Size", slider, output);
  const render = () => {
    const { kit } = project.document;
    slider.value = output.textContent = String(choices.size);
    slider.disabled = !["brush", "eraser", "line"].includes(choices.tool);
    if (choices.tool !== "pin") return size.isConnected ? undefined : fill(element, size);
    const layers = kit.rules.info.layers.filter(({ sprites }) => !sprites).map(({ name }) => [name, name] as const);
    const held = choices.pinTile === undefined ? h("span.quiet", {}, "Keeps the tile there")
      : h("button.held", { title: "Put it down (Escape)", onclick: () => choices.set({ pinTile: undefined }) },
        tilePicture(kit, choices.pinTile), "×");
    fill(element, held, field("in", select([["", "the top layer"], ...layers], choices.pinLayer ?? "",
      (name) => choices.set({ pinLayer: name || undefined }))));
  };
  choices.changed.on(render);
  render();
  return element;
}

export function topBar(project: Project, choices: Choices, commands: Commands): HTMLElement {
  const group = (...own: Command[]) => h("div.group", {}, ...own.map((command) => buttonOf(command, choices)));
  const [undo, redo, save] = [commands.undo, commands.redo, commands.save].map((command) => buttonOf(command, choices)) as
    [HTMLButtonElement, HTMLButtonElement, HTMLButtonElement];
  const [name, rules] = [h("b"), h("span.quiet")];
  const render = () => {
    const { document: doc, isUnsaved } = project;
    name.textContent = project.name + (project.isMapUnsaved ? " •" : "");
    rules.textContent = fileName(doc.kit.draft?.file ?? doc.kit.path) + (project.areRulesUnsaved ? " •" : "");
    document.title = `${isUnsaved ? "• " : ""}${project.name} – tileknit`;
    undo.disabled = !doc.canUndo;
    redo.disabled = !doc.canRedo;
    save.classList.toggle("primary", isUnsaved);
  };
  project.changed.on(render);
  render();
  const { brush, line, rectangle, fill: flood, eraser, picker, pin, reroll, grid, marks, animate } = commands;
  return h("header", {}, h("div.title", {}, h("img", { src: "icon.svg", alt: "tileknit" }), h("div", {}, name, rules)),
    group(brush, line, rectangle, flood, eraser, picker, pin), toolOptions(project, choices),
    h("div.group", {}, undo, redo), group(reroll, animate, grid, marks), h("span.gap"),
    h("div.group.files", {}, save, buttonOf(commands.saveAs, choices), buttonOf(commands.export, choices),
      buttonOf(commands.help, choices)));
}

export function statusBar(project: Project, view: MapView, choices: Choices, commands: Commands): HTMLElement {
  const { document } = project;
  const size = h("button.link", { title: "Resize the map, or start an empty one", onclick: () => attempt(() => resizeMap(project)) });
  const [seed, zoom, place] = [h("span.quiet"), h("output", { ariaLabel: "Zoom" }), h("output.place", { ariaLabel: "Pointer", ariaLive: "off" })];
  const level = h("output");
  const slider = h("input", { type: "range", ariaLabel: "Slice", oninput: () => choices.set({ slice: slider.valueAsNumber }) });
  const slices = field("Slice", slider, level);
  const render = () => {
    const { bounds: { width, height, depth, z }, mesh, rules: { info } } = document.map;
    size.textContent = mesh ? `${mesh.info.cellCount} cells` : [width, height, ...(info.grid === "cube" ? [depth] : [])].join(" × ");
    seed.textContent = `${info.grid} · seed ${document.map.seed}`;
    slices.hidden = info.grid !== "cube";
    Object.assign(slider, { min: z, max: z + depth - 1, value: choices.slice });
    level.textContent = String(choices.slice);
  };
  document.replaced.on(render);
  choices.changed.on(render);
  render();
  view.moved.on(() => {
    const text = `${Math.round(view.camera.zoom * 1000) / 10}%`;
    if (zoom.textContent !== text) zoom.textContent = text;
  });
  view.hovered.on((hover) => {
    const { map } = document;
    const at = hover?.at;
    const terrain = at && map.rules.info.terrains[map.terrain(at, choices.plane) - 1];
    place.textContent = at ? `${map.mesh ? at.x : `${at.x}, ${at.y}`} · ${terrain?.name ?? "empty"}` : "";
  });
  return h("footer", {}, size, seed, slices, place, h("span.gap"),
    buttonOf(commands.zoomOut, choices), zoom, buttonOf(commands.zoomIn, choices), buttonOf(commands.fit, choices));
}
