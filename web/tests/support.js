// What the tests and the benchmark share: folders, the command, and the editor in a browser.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(process.env.TILEKNIT_BUILD ?? join(ROOT, "build"));
const COMMAND = join(BUILD, "tileknit");
export const CHROMIUM = ["chromium", "chromium-browser"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

const cleanups = [];
process.on("exit", () => cleanups.reverse().forEach((cleanup) => cleanup()));

/** A temporary folder, with the files of some examples in it. */
export function folderWith(...examples) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tileknit tëst ")));
  cleanups.push(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of examples) cpSync(join(ROOT, "examples", name), folder, { recursive: true });
  return folder;
}

export function tileknit(cwd, ...words) {
  return execFileSync(COMMAND, words.map(String), { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Gives its address, and a function that stops it. */
export async function serve(cwd, ...words) {
  const server = spawn(COMMAND, ["edit", "--port", "0", "--no-open", ...words], { cwd });
  cleanups.push(() => server.kill());
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  const closed = once(server, "close");
  for await (const url of createInterface({ input: server.stdout })) {
    return { url, stop: () => (server.kill(), closed) };
  }
  await closed;
  throw new Error(said);
}

/** A page that can reach this machine alone, and draws in software. Each costs seconds to open. */
export async function openPage(options = {}, ...flags) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing", "--disable-gpu-rasterization", "--disable-accelerated-2d-canvas",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,RenderDocument", ...flags] });
  const page = await browser.newPage({ viewport: { width: 1000, height: 520 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(60000);
  page.on("dialog", (dialog) => dialog.accept());
  return { page, close: () => browser.close() };
}

/** Gives a function that rolls a whole number below its argument. */
export function seeded(seed) {
  return (count) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
}

/** The share of a PNG's pixels, on a background, that the middle of a screenshot shows otherwise. */
export function differences(page, screenshot, png, background) {
  return page.evaluate(async ([files, color]) => {
    const images = await Promise.all(files.map((file) =>
      createImageBitmap(new Blob([Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0))]))));
    const { width, height } = images[1];
    const [shown, wanted] = images.map((image) => {
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
      context.drawImage(image, -Math.floor((image.width - width) / 2), -Math.floor((image.height - height) / 2));
      return context.getImageData(0, 0, width, height).data;
    });
    let count = 0;
    for (let i = 0; i < shown.length; i += 4) {
      count += [i, i + 1, i + 2].some((at) => Math.abs(shown[at] - wanted[at]) > 4);
    }
    return count / (width * height);
  }, [[screenshot, png].map((bytes) => bytes.toString("base64")), background]);
}

/** The editor, as a user handles it. */
export class Editor {
  errors = [];

  static async open(page, folder, words = []) {
    const server = await serve(folder, ...words);
    const editor = Object.assign(new Editor(), { page, server, folder });
    page.on("pageerror", (error) => editor.errors.push(error.message));
    await page.goto(server.url);
    await editor.settle();
    return editor;
  }

  async close() {
    await this.page.mouse.move(0, 0);
    await this.server.stop();
  }

  /** Until the map is drawn in full. */
  async settle() {
    await this.page.waitForSelector(".map[aria-busy=false], .failure");
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.page.waitForSelector(".map[aria-busy=false], .failure");
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** A button of a dialog. */
  async answer(name) {
    const button = await this.page.locator(`dialog button:text-is("${name}")`).elementHandle();
    await button.press("Enter");
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  /** Where a pixel of the map is on the screen, while a map of that size is fitted. */
  async screenOf([x, y], [width, height]) {
    const box = await this.page.locator(".map").boundingBox();
    const zoom = parseFloat(await this.page.getByLabel("Zoom", { exact: true }).textContent()) / 100;
    return [box.x + box.width / 2 + (x - width / 2) * zoom, box.y + box.height / 2 + (y - height / 2) * zoom];
  }

  /** Presses at the first point of the screen, and lets go at the last. */
  async drag(...points) {
    const { mouse } = this.page;
    await mouse.move(...points[0]);
    await mouse.down();
    for (const point of points.slice(1)) {
      await mouse.move(...point);
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await mouse.up();
  }

  async drop(name, bytes) {
    await this.page.evaluate(([own, numbers]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(numbers)], own));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, [...bytes]]);
  }

  async export(format, name) {
    await this.press("Control+e");
    await this.page.getByLabel("Format").selectOption(format);
    await this.page.getByLabel("Name", { exact: true }).fill(name);
    await this.answer("Export");
    await this.sees(new RegExp(`^Wrote .*${name}`));
  }
}
