// Puts the editor together.
import { init } from "tileknit";
import { statusBar, topBar } from "./bars.js";
import { makeCommands } from "./commands.js";
import { planesOf } from "./document/kit.js";
import { Project } from "./document/project.js";
import { call } from "./document/server.js";
import type { Start } from "./document/server.js";
import { attempt, banners, fill, h, messageOf, setFolder, toasts } from "./dom.js";
import { MapView } from "./map/view.js";
import { Inspector } from "./panels/inspector.js";
import { chooseTerrain, layersPanel, palettePanel } from "./panels/palette.js";
import { Swatches } from "./panels/swatches.js";
import { worldPanel } from "./panels/world.js";
import { dropSheet } from "./sheet/drop.js";
import { SheetPanel } from "./sheet/panel.js";
import { Choices } from "./state.js";
import { VoxelView } from "./voxels/view.js";

/** Keeps the choices possible as the rules and the map change. It must hear of that first. */
function keepChoices(project: Project, choices: Choices): void {
  project.document.replaced.on(() => {
    const { rules, bounds: { z, depth } } = project.document.map;
    choices.terrain = Math.min(choices.terrain, rules.info.terrains.length);
    choices.plane = Math.min(choices.plane, rules.info.planes.length - 1);
    choices.slice = Math.max(z, Math.min(z + depth - 1, choices.slice));
    if (choices.pinTile && !rules.tileInfo(choices.pinTile)) choices.pinTile = undefined;
  });
}

function acceptFiles(take: (files: File[]) => void): void {
  const show = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    show(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? show(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    show(false);
    take(Array.from(event.dataTransfer?.files ?? []));
  });
}

function assemble(project: Project): void {
  const doc = project.document;
  const choices = new Choices();
  keepChoices(project, choices);
  let made: Swatches | undefined;
  const swatches = () => (made?.kit === doc.kit ? made : (made = new Swatches(doc.kit, doc.map)));
  const view = new MapView(doc, choices, swatches);
  const commands = makeCommands(project, view, choices);

  const take = (files: File[]) => attempt(async () => {
    for (const file of files) {
      const { path, rules } = doc.kit;
      if (!(await dropSheet(project, file))) return;
      showTab("Sheet");
      chooseTerrain(doc, choices, doc.kit.path === path ? rules.info.terrains.length + 1 : 1);
    }
  });
  const chooser = h("input", { type: "file", accept: ".png", multiple: true, onchange: () => {
    take(Array.from(chooser.files ?? []));
    chooser.value = "";
  } });
  acceptFiles(take);

  const inspector = new Inspector(project, view, choices, (finding) => {
    showTab("Sheet");
    sheet.want(finding);
  });
  const sheet = new SheetPanel(project, choices, swatches, inspector, () => chooser.click());
  const panels = { Inspect: inspector.element, Sheet: sheet.element, World: worldPanel(project, choices, () => view.fit()) };
  const badge = h("span.badge");
  const tabs = Object.keys(panels).map((name) => h("button", { role: "tab", value: name,
    onclick: () => showTab(name as keyof typeof panels) }, name, name === "Inspect" && badge));
  const content = h("div.content", { role: "tabpanel" });
  const side = h("aside.right", {}, h("nav", { role: "tablist" }, ...tabs), content);
  function showTab(name: keyof typeof panels): void {
    for (const tab of tabs) tab.ariaSelected = String(tab.value === name);
    side.classList.toggle("wide", name === "Sheet");
    fill(content, panels[name]);
    if (name === "Sheet") sheet.show();
  }

  const stage = h("main", {}, view.element, banners, toasts);
  let voxels: VoxelView | undefined;
  view.hovered.on((hover) => voxels?.point(hover?.at));
  const showKit = () => {
    inspector.listProblems();
    badge.textContent = inspector.problemCount ? String(inspector.problemCount) : "";
  };
  const showDocument = () => {
    const { info } = doc.kit.rules;
    const { bounds } = doc.map;
    if (info.grid === "cube") stage.append((voxels ??= new VoxelView(doc, choices)).element);
    else voxels?.element.remove();
    choices.set({ terrain: Math.min(1, info.terrains.length), plane: planesOf(doc.kit, 1)[0] ?? 0, hidden: new Set(),
      slice: project.start.isNew ? bounds.z : bounds.z + (bounds.depth >> 1),
      grid: info.grid === "cube" || !project.disk.stamps[project.disk.paths[0] ?? ""] && !doc.world });
    view.fit();
    showKit();
  };
  doc.replaced.on(showKit);
  project.opened.on(showDocument);

  const addTerrain = () => {
    showTab("Sheet");
    attempt(() => sheet.addTerrain());
  };
  fill(document.body, topBar(project, choices, commands),
    h("aside.left", {}, palettePanel(doc, choices, swatches, addTerrain), layersPanel(doc, choices)),
    stage, side, statusBar(project, view, choices, commands));
  showTab(doc.kit.theme ? "World" : "Inspect");
  showDocument();
}

try {
  const [{ start }] = await Promise.all([call<{ start: Start }>("start"), init()]);
  setFolder(start.folder);
  assemble(await Project.open(start));
} catch (error) {
  fill(document.body, h("p.failure", { role: "alert" }, `The editor cannot start: ${messageOf(error)}`));
}
