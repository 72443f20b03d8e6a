// The editor's script time for each frame, while a map of 2048 by 2048 cells is painted and panned.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM, Editor, folderWith, openPage } from "./tests/support.js";

const SIZE = 2048;
const FRAMES = 80;

/** Drawing in software would take minutes, and is not script, so each draw call is cut to one quad. */
function drawLittle() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElements } = prototype;
  prototype.drawElements = function (mode, _, type, offset) {
    drawElements.call(this, mode, 6, type, offset);
  };
}

/** The processor time of the listeners, timers and frame callbacks that lead to each frame. */
function frameCosts(events) {
  const { pid, tid } = events.find(({ name }) => name === "FireAnimationFrame");
  const costs = [0];
  let end = 0;
  for (const { name, ts, dur, tdur } of events.filter((own) => own.pid === pid && own.tid === tid).sort((a, b) => a.ts - b.ts)) {
    if (name === "Commit" && costs.at(-1) > 0) costs.push(0);
    if (ts < end || !tdur || !["FireAnimationFrame", "EventDispatch", "TimerFire", "RunMicrotasks"].includes(name)) continue;
    costs[costs.length - 1] += tdur / 1000;
    end = ts + dur;
  }
  return costs.filter(Boolean).sort((a, b) => a - b);
}

async function measure(editor, name, button, place) {
  const { page } = editor;
  await page.mouse.move(...place(0));
  await editor.settle();
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  for (let frame = 0; frame < FRAMES; frame++) {
    const step = frame % 40;
    if (step === 0) await page.mouse.move(...place(frame));
    if (step === 0 && button) await page.mouse.down({ button });
    await page.mouse.move(...place(frame));
    if (step === 39 && button) await page.mouse.up({ button });
  }
  const costs = frameCosts(JSON.parse(await browser.stopTracing()).traceEvents);
  const mean = costs.reduce((sum, cost) => sum + cost) / costs.length;
  const figures = [mean, ...[0.5, 0.95, 1].map((share) => costs[Math.ceil(share * costs.length) - 1])];
  console.log(name.padEnd(36) + figures.map((figure) => figure.toFixed(1).padStart(8)).join(""));
}

async function run(page, name, folder, words, terrain) {
  const editor = await Editor.open(page, folder, words);
  const circle = (frame) => [606 + 280 * Math.cos(frame / 17), 370 + 240 * Math.sin(frame / 11)];
  const sweep = (frame) => [920 - (frame % 40) * 16, 600 - (frame % 40) * 10];
  await page.locator(".map canvas").evaluateAll((all) => all.forEach(({ style }) => (style.opacity = 0)));
  await editor.click(terrain);
  await editor.press("Control+0");
  await measure(editor, `${name}: hovering`, undefined, circle);
  await measure(editor, `${name}: painting, size 1`, "left", circle);
  for (let i = 1; i < 8; i++) await editor.press("]");
  await measure(editor, `${name}: painting, size 8`, "left", circle);
  await measure(editor, `${name}: panning`, "middle", sweep);
  for (let i = 0; i < 4; i++) await editor.press("-");
  await measure(editor, `${name}: panning at 25%`, "middle", sweep);
  await editor.close();
}

if (CHROMIUM) {
  const folder = folderWith("island");
  const island = readFileSync(join(folder, "island.txt"), "utf8").trim().split("\n");
  const rows = Array.from({ length: SIZE }, (_, y) => island[y % island.length].repeat(SIZE).slice(0, SIZE)).join("\n");
  writeFileSync(join(folder, "islands.txt"), rows);
  writeFileSync(join(folder, "land.txt"), rows.replace(/./g, (symbol) => ("~-_".includes(symbol) ? "." : "#")));
  const { page, close } = await openPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(drawLittle);
  console.log(`\n${`editor, ${SIZE}² cells: ms a frame`.padEnd(36)}    mean  median     95%   worst`);
  await run(page, "one sheet", folder, ["land.txt", "--rules", "grass.png"], "terrain");
  await run(page, "island", folder, ["islands.txt", "--rules", "island.knit.json"], "plateau");
  await close();
} else {
  console.log("The editor is not measured, for want of Chromium.");
}
