// The editor's script time for each frame, while a map of 2048 by 2048 cells is painted and panned.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM, Editor, folderWith, openPage } from "./tests/support.js";

const SIZE = 2048;
const FRAMES = 80;

/** Adds the time of every listener, timer and frame callback to the frame that it falls in. */
function countScript() {
  let [depth, spent] = [0, 0];
  const timed = (callback) => function (...values) {
    const start = performance.now();
    depth++;
    try {
      return callback.apply(this, values);
    } finally {
      if (--depth === 0) spent += performance.now() - start;
    }
  };
  const [frame, timeout, listen] = [requestAnimationFrame, setTimeout, EventTarget.prototype.addEventListener];
  window.requestAnimationFrame = (callback) => frame(timed(callback));
  window.setTimeout = (callback, ...rest) => timeout(timed(callback), ...rest);
  EventTarget.prototype.addEventListener = function (type, callback, options) {
    listen.call(this, type, ["wheel", "keydown"].includes(type) ? timed(callback) : callback, options);
  };
  for (const name of ["onpointerdown", "onpointermove", "onpointerup"]) {
    const own = Object.getOwnPropertyDescriptor(HTMLElement.prototype, name);
    Object.defineProperty(HTMLElement.prototype, name, { ...own, set(callback) { own.set.call(this, timed(callback)); } });
  }
  // Drawing in software would take the processor from the script that is being timed, so each draw
  // call is cut to one quad.
  WebGL2RenderingContext.prototype.drawElements = new Proxy(WebGL2RenderingContext.prototype.drawElements,
    { apply: (draw, gl, [mode, , ...rest]) => draw.call(gl, mode, 6, ...rest) });
  window.frameCosts = [];
  const end = () => {
    if (spent > 0) window.frameCosts.push(spent);
    spent = 0;
    frame(end);
  };
  frame(end);
}

async function measure(editor, name, button, place) {
  const { page } = editor;
  await page.mouse.move(...place(0));
  await editor.settle();
  await page.evaluate(() => (window.frameCosts = []));
  for (let frame = 0; frame < FRAMES; frame++) {
    const step = frame % 40;
    if (step === 0) await page.mouse.move(...place(frame));
    if (step === 0 && button) await page.mouse.down({ button });
    await page.mouse.move(...place(frame));
    if (step === 39 && button) await page.mouse.up({ button });
  }
  const costs = (await page.evaluate(() => window.frameCosts)).sort((a, b) => a - b);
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
  await page.addInitScript(countScript);
  console.log(`\n${`editor, ${SIZE}² cells: ms a frame`.padEnd(36)}    mean  median     95%   worst`);
  await run(page, "one sheet", folder, ["land.txt", "--rules", "grass.png"], "terrain");
  await run(page, "island", folder, ["islands.txt", "--rules", "island.knit.json"], "plateau");
  await close();
} else {
  console.log("The editor is not measured, for want of Chromium.");
}
