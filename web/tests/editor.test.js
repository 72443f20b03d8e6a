// The editor in Chromium, handled as a user would. What it gives is compared with the command.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHROMIUM, differences, Editor, folderWith, openPage, ROOT, tileknit } from "./support.js";

if (!CHROMIUM) {
  console.log("skipped: Chromium is not here");
  process.exit(77);
}
const { page, close } = await openPage();
after(close);

const GRASS = readFileSync(join(ROOT, "examples/island/grass.png"));

/** `body` also gets functions to read and write the folder's files, and to run the command there. */
function editorTest(name, examples, files, words, body) {
  test(name, async (t) => {
    const folder = folderWith(...examples);
    const write = (path, contents) => writeFileSync(join(folder, path), contents);
    for (const [path, contents] of Object.entries(files)) write(path, contents);
    const editor = await Editor.open(page, folder, words.split(" ").filter(Boolean));
    t.after(() => editor.close());
    const read = (path) => readFileSync(join(folder, path));
    await body(editor, { write, read, run: (line) => tileknit(folder, ...line.split(" ")) });
    assert.deepEqual([...editor.errors, ...await page.locator(".toast.error").allTextContents()], []);
  });
}

/** Drags over cells of 16 pixels, on a map of that many. */
async function paint(editor, size, ...cells) {
  await editor.drag(...await Promise.all(cells.map((cell) =>
    editor.screenOf(cell.map((n) => n * 16 + 8), size.map((n) => n * 16)))));
}

/** At normal size, and without the pointer's preview. */
async function assertShows(editor, png) {
  await page.mouse.move(0, 0);
  await editor.press("Control+0");
  await editor.settle();
  const hide = (hidden) => page.locator(".map canvas + canvas, .toasts, .banners")
    .evaluateAll((all, own) => all.forEach((element) => (element.hidden = own)), hidden);
  await hide(true);
  // News from the disk may still be on its way.
  let wrong = 1;
  for (let tries = 0; wrong && tries < 20; tries++) {
    wrong = await differences(page, await page.screenshot({ clip: await page.locator(".map").boundingBox() }), png, "#282c35");
  }
  assert.equal(wrong, 0);
  await hide(false);
  await editor.press("Control+/");
}

editorTest("a dropped sheet is painted with, saved, reloaded and exported", [], {}, "", async (editor, { read, run }) => {
  await editor.drop("my-grass.png", GRASS);
  await editor.sees("godot-blob-12x4, at 16 pixels");
  await page.getByRole("tab", { name: "Inspect" }).click();
  await editor.settle();
  const size = [32, 24];
  await paint(editor, size, [2, 3], [9, 3], [9, 6]);
  await editor.press("r");
  await paint(editor, size, [20, 10], [24, 14]);
  await editor.press("e");
  await paint(editor, size, [22, 12]);
  await editor.press("f");
  await paint(editor, size, [0, 0]);
  await editor.press("Control+z");
  await editor.press("Control+s");
  await page.getByLabel("Name", { exact: true }).fill("level.txt");
  await editor.answer("Save");
  await editor.sees("Saved my-grass.knit.json and level.txt");
  const painted = (x, y) => (y === 3 && x >= 2 && x <= 9) || (x === 9 && y >= 3 && y <= 6) ||
    [1, 2].includes(Math.max(Math.abs(x - 22), Math.abs(y - 12)));
  assert.equal(String(read("tileknit-example/level.txt")), Array.from({ length: 24 }, (_, y) =>
    `${Array.from({ length: 32 }, (_, x) => (painted(x, y) ? "#" : ".")).join("")}\n`).join(""));

  await page.reload();
  await editor.settle();
  await editor.export("Tile numbers (.csv)", "ours.csv");
  await editor.export("Picture (.png)", "ours.png");
  run("tile tileknit-example/level.txt --rules tileknit-example/my-grass.png --layout godot-blob-12x4 -o bare.csv");
  run("tile tileknit-example/level.txt --rules tileknit-example/my-grass.knit.json -o theirs.csv -o theirs.png");
  assert.deepEqual(read("tileknit-example/ours.csv"), read("theirs.csv"));
  assert.deepEqual(read("tileknit-example/ours.csv"), read("bare.csv"));
  assert.deepEqual(read("tileknit-example/ours.png"), read("theirs.png"));
});

const MARKUP = "<img src=x onerror=alert(1)>";
const RULES = `{
  // Drawn in May.
  "tileknit": 1, "tile_size": 16,
  "sheets": { "land": "grass.png" },
  "terrains": [{ "name": "${MARKUP}", "symbol": "#" }],
  "layers": [{ "name": "ground", "sets": [
    { "terrain": "${MARKUP}", "family": "edge", /* so far */ "tiles": { "none": [0, 3] } }, // the only set
  ] }]
}
`;
const SMALL = { "grass.png": GRASS, "r.knit.json": RULES, "m.txt": "......\n.##...\n......\n" };

editorTest("clicks on a sheet set up its masks, and the ruleset keeps its comments", [], SMALL,
  "m.txt --rules r.knit.json", async (editor, { read, run }) => {
    await editor.sees("has no art for these 15");
    await page.mouse.move(...await editor.screenOf([24, 24], [96, 48]));
    await editor.sees("No art for this");
    assert.equal(await page.locator("img[src=x]").count(), 0);
    await page.getByRole("tab", { name: "Sheet" }).click();
    const sheet = page.getByRole("img", { name: "Sheet" });
    const cell = (await sheet.boundingBox()).width / GRASS.readUInt32BE(16) * 16;
    for (const [x, y, left] of [[1.85, 3.5, 14], [3.15, 3.5, 13]]) {
      await sheet.click({ position: { x: x * cell, y: y * cell } });
      await editor.sees(`${left} missing`);
    }
    await editor.press("Control+s");
    await editor.sees("Saved r.knit.json");
    assert.equal(String(read("r.knit.json")), RULES.replace("[0, 3]", '[0, 3],\n      "R": [1, 3], "L": [3, 3]'));
    run("tile m.txt --rules r.knit.json --strict -o out.csv");
    assert.match(String(read("out.csv")), /^-1,37,39,-1/m);
  });

editorTest("it follows its files, and loses no work", [], SMALL, "m.txt --rules r.knit.json",
  async (editor, { read, write, run }) => {
    write("r.knit.json", RULES.replace("16,", "16"));
    await editor.sees(/r\.knit\.json:4:\d+: this is not valid JSON/);
    write("good.knit.json", RULES);
    run("tile m.txt --rules good.knit.json -o before.png");
    await assertShows(editor, read("before.png"));
    write("r.knit.json", RULES);
    await page.locator(".banner").waitFor({ state: "detached" });
    const sheets = page.waitForResponse(/rules$/);
    write("grass.png", readFileSync(join(ROOT, "examples/island/island.png")));
    await sheets;
    run("tile m.txt --rules r.knit.json -o after.png");
    assert.notDeepEqual(read("after.png"), read("before.png"));
    await assertShows(editor, read("after.png"));

    await paint(editor, [6, 3], [5, 2]);
    await editor.settle();
    await page.reload();
    await editor.sees("Your unsaved work is back");
    write("m.txt", "######\n######\n######\n");
    await editor.sees("has changed on disk, and here too");
    await editor.press("Control+s");
    await editor.answer("Cancel");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.match(String(read("m.txt")), /^######/);
    await editor.press("Control+s");
    await editor.answer("Replace");
    await editor.sees("Saved m.txt");
    assert.equal(String(read("m.txt")), "......\n.##...\n.....#\n");
  });

editorTest("a world is the command's, and is saved with what is painted and pinned on it", ["world"], {},
  "overworld.theme.json", async (editor, { read, run }) => {
    await editor.click("Make a world");
    await page.getByLabel("Width").fill("28");
    await page.getByLabel("Height").fill("24");
    await editor.sees("28 × 24");
    run("world overworld.theme.json --seed 1 --size 28x24 -o fresh.png");
    await assertShows(editor, read("fresh.png"));
    await editor.click("desert");
    await editor.press("r");
    await paint(editor, [28, 24], [3, 3], [16, 20]);
    await editor.press("n");
    await paint(editor, [28, 24], [8, 8]);
    await editor.press("e");
    await paint(editor, [28, 24], [7, 8], [9, 8], [9, 9], [7, 9], [7, 7], [9, 7]);
    await editor.press("d");
    await editor.press("Control+s");
    await editor.answer("Save");
    await editor.sees("Saved overworld.knitmap");
    run("tile overworld.knitmap -o painted.png");
    assert.notDeepEqual(read("painted.png"), read("fresh.png"));
    await assertShows(editor, read("painted.png"));
  });

editorTest("voxels are painted a slice at a time", ["cube"], { "m.txt": "...\n...\n\n...\n...\n" },
  "m.txt --rules cube.knit.json", async (editor, { read }) => {
    await paint(editor, [3, 2], [0, 0]);
    await editor.press("PageDown");
    await paint(editor, [3, 2], [1, 1], [2, 1]);
    await editor.press("Control+s");
    await editor.sees("Saved m.txt");
    assert.equal(String(read("m.txt")), "...\n.##\n\n#..\n...\n");
    await editor.export("glTF scene (.glb)", "m.glb");
    assert.ok(existsSync(join(editor.folder, "m.glb")));
  });
