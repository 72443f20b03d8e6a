// Sliders that make a world to paint on.
import { LAND_SHAPES } from "tileknit";
import type { LandShape } from "tileknit";
import { generateWorld } from "../document/document.js";
import { BUILT_IN_THEME } from "../document/kit.js";
import type { Kit } from "../document/kit.js";
import { addToNote, MAP_OPTIONS, noteOf } from "../document/maps.js";
import type { WorldNote } from "../document/maps.js";
import { openRules } from "../document/project.js";
import type { Project } from "../document/project.js";
import { mayLeave } from "../document/saving.js";
import { attempt, field, fill, h, iconButton, select } from "../dom.js";
import type { Choices } from "../state.js";

const FIRST: WorldNote = { seed: "1", width: 64, height: 48 };
const SLIDERS = [
  ["Width", "width", "width", 16, 512],
  ["Height", "height", "height", 16, 512],
  ["Land, %", "land", "land", 5, 95],
  ["Region size", "region_size", "regionSize", 6, 40],
  ["River spacing", "river_spacing", "riverSpacing", 4, 60],
] as const;

function make(kit: Kit, note: WorldNote) {
  const world = generateWorld(kit, note);
  if (!world) throw new Error("these rules have no theme to make a world with");
  const map = world.toMap(MAP_OPTIONS);
  addToNote(map, { world: note });
  return { world, map };
}

export function worldPanel(project: Project, choices: Choices, fit: () => void): HTMLElement {
  const { document } = project;
  const element = h("section.world");
  let wanted: WorldNote | undefined;
  let sliding = false;

  const generate = (changes: Partial<WorldNote>) => {
    const waiting = wanted;
    wanted = { ...(wanted ?? noteOf(document.map).world ?? FIRST), ...changes };
    // A slider can move many times while one world is made.
    if (!waiting) requestAnimationFrame(() => attempt(() => {
      const note = wanted ?? FIRST;
      wanted = undefined;
      const { width, height } = document.map.bounds;
      const { world, map } = make(document.kit, note);
      document.keepWorld(note, world);
      document.replaceMap(map, "world");
      if (choices.grid) choices.set({ grid: false });
      if (width !== note.width || height !== note.height) fit();
    }));
  };

  const begin = async () => {
    if (document.kit.theme) return generate({});
    if (!(await mayLeave(project))) return;
    await project.inTurn(async () => {
      const { kit, disk } = await openRules(BUILT_IN_THEME);
      project.replace({ kit, disk, map: make(kit, FIRST).map });
    });
  };

  const summary = h("p.quiet");
  const render = () => {
    const note = noteOf(document.map).world;
    const info = document.world?.info;
    if (!note || !info) {
      fill(element, h("p", {}, "Make an overworld from a seed, with coasts, rivers, places and roads, and then paint on it."),
        !document.kit.theme && h("p.quiet", {}, "This starts a map with the built-in theme. For your own, give its .theme.json as --rules."),
        h("button.primary", { onclick: () => attempt(begin) }, "Make a world"));
      return;
    }
    summary.textContent = `${info.places.length} places, ${info.links.length} roads and lanes, ${info.rivers.length} rivers.`;
    if (sliding) return;
    const seed = h("input", { value: note.seed, pattern: "\\d{1,19}", required: true, ariaLabel: "Seed",
      onchange: () => seed.reportValidity() && generate({ seed: seed.value }) });
    const sliders = SLIDERS.map(([label, key, own, min, max]) => {
      const value = String(Math.round(note[key] ?? info[own]));
      const output = h("output", {}, value);
      const slider = h("input", { type: "range", min: String(min), max: String(max), value, ariaLabel: label });
      slider.oninput = () => {
        sliding = true;
        output.textContent = slider.value;
        generate({ [key]: slider.valueAsNumber });
      };
      slider.onblur = () => (sliding = false);
      return field(label, slider, output);
    });
    fill(element,
      h("div.field", {}, h("span", {}, "Seed"), seed,
        iconButton("dice", "Another world", () => generate({ seed: String(Math.floor(Math.random() * 1e6)) }))),
      field("Shape", select(LAND_SHAPES.map((shape) => [shape, shape]), info.shape,
        (shape) => generate({ shape: shape as LandShape, land: undefined }))),
      ...sliders, summary,
      h("p.quiet", {}, "A change here replaces the map; Undo brings back what you painted. A place or a doodad goes when you paint over its ground."));
  };
  document.replaced.on(() => {
    // Anything but a slider's own world, such as Undo, moves the sliders.
    sliding &&= document.canUndo && !document.canRedo;
    render();
  });
  render();
  return element;
}
