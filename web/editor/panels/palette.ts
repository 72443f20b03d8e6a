// The terrains to paint with, and the layers to show.
import type { Document } from "../document/document.js";
import { planesOf } from "../document/kit.js";
import { field, fill, h, iconButton, press, select } from "../dom.js";
import type { Choices } from "../state.js";
import { cssColor } from "./swatches.js";
import type { Swatches } from "./swatches.js";

/** Also goes to the plane where it is drawn, and to a tool that paints. */
export function chooseTerrain({ kit }: Document, choices: Choices, terrain: number): void {
  if (terrain > kit.rules.info.terrains.length) return;
  const planes = planesOf(kit, terrain);
  const plane = planes.includes(choices.plane) ? choices.plane : (planes[0] ?? choices.plane);
  choices.set({ terrain, plane, tool: ["eraser", "picker", "pin"].includes(choices.tool) ? "brush" : choices.tool });
}

export function palettePanel(document: Document, choices: Choices, swatches: () => Swatches,
  addTerrain: () => void): HTMLElement {
  const element = h("section.terrains");
  let buttons: HTMLButtonElement[] = [];
  let planes: HTMLSelectElement;
  const mark = () => {
    buttons.forEach((button, i) => press(button, i + 1 === choices.terrain));
    planes.value = String(choices.plane);
  };
  const render = () => {
    const { rules, sets, draft } = document.kit;
    const { pictures, colors } = swatches();
    buttons = rules.info.terrains.map(({ id, name }) => {
      const chip = h("span.chip");
      chip.style.background = cssColor(colors[id] ?? 0);
      return h("button.swatch", { title: id < 10 ? `${name} (${id})` : name, ariaLabel: name,
        onclick: () => chooseTerrain(document, choices, id) }, pictures[id] ?? chip, h("span", {}, name));
    });
    planes = select(rules.info.planes.map(({ name }, i) => [String(i), name ?? "terrain"]), "0",
      (plane) => choices.set({ plane: Number(plane) }));
    const between = h("input", { type: "checkbox", checked: choices.transitions,
      onchange: () => choices.set({ transitions: between.checked }) });
    fill(element, h("h2", {}, "Terrains", draft && iconButton("plus", "Add a terrain", addTerrain)),
      rules.info.planes.length > 1 && field("Plane", planes),
      sets.some(({ family }) => family.startsWith("wang")) && h("label.check", {}, between, "Add in-between terrain"),
      h("div.swatches", {}, ...buttons));
    mark();
  };
  let shown = document.kit;
  document.replaced.on(() => {
    if (shown !== document.kit) render();
    shown = document.kit;
  });
  choices.changed.on(mark);
  render();
  return element;
}

export function layersPanel(document: Document, choices: Choices): HTMLElement {
  const list = h("div.list");
  const render = () => {
    const { layers } = document.kit.rules.info;
    // A layer of the ruleset that stacks its sets is several here.
    const names = [...layers.map(({ name }) => name), ...(document.world ? ["places", "doodads"] : [])];
    fill(list, ...names.reverse().map((name) => {
      const toggle = (event: MouseEvent) => {
        const hidden = new Set(event.altKey ? names.filter((other) => other !== name) : choices.hidden);
        if (!event.altKey && !hidden.delete(name)) hidden.add(name);
        choices.set({ hidden });
      };
      return h("label.check", { title: "Alt-click to show it alone" },
        h("input", { type: "checkbox", checked: !choices.hidden.has(name), onclick: toggle }), h("span", {}, name));
    }));
  };
  document.replaced.on(render);
  choices.changed.on((names) => {
    if (names.includes("hidden")) render();
  });
  render();
  const all = h("button.link", { onclick: () => choices.set({ hidden: new Set() }) }, "Show all");
  return h("section.layers", {}, h("h2", {}, "Layers", all), list);
}
