// The tarball, installed outside the checkout: in Node, under the type checker and in a bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BUILD, CHROMIUM, differences, folderWith, openPage, ROOT, seeded, tileknit } from "./support.js";

const project = folderWith();
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const read = (...parts) => readFileSync(join(...parts));
writeFileSync(join(project, "package.json"), '{"type": "module"}');
const offline = ["--offline", "--silent", "--no-audit", "--no-fund", "--cache", join(project, "cache")];
run("npm", "install", ...offline, `./${run("npm", "pack", ...offline, join(BUILD, "web/package")).trim()}`);

/** The numbers stand once, in the native test that pins them. */
function pinnedIn(file) {
  return /pinned\[\] = \{(.*)\}/.exec(read(ROOT, "tests/core", file))[1].match(/0x[0-9A-F]+/g).map(BigInt);
}

/** A random map on each example's grid, and the tiles that the command chooses for it. */
function nativeCase(name) {
  const folder = folderWith(name);
  const rules = JSON.parse(read(folder, `${name}.knit.json`));
  const dice = seeded(name.length);
  const [width, height, depth] = name === "cube" ? [37, 7, 5] : [70, 23, 1];
  const planes = (name === "cavern" ? ["blocks", "walls"] : ["only"]).map((plane) => {
    const values = Uint8Array.from({ length: width * height * depth }, () => dice(Math.min(rules.terrains.length, 15) + 1));
    const end = (i) => ((i + 1) % width ? "," : (i + 1) % (width * height) ? "\n" : "\n\n");
    writeFileSync(join(folder, `${plane}.csv`), Array.from(values, (value, i) => value + end(i)).join(""));
    return { values, width, height, depth };
  });
  const maps = name === "cavern" ? ["blocks.csv", "--plane", "walls=walls.csv"] : ["only.csv"];
  tileknit(folder, "pack", `${name}.knit.json`, "-o", "rules.knit");
  tileknit(folder, "tile", ...maps, "--rules", "rules.knit", "--seed", 2n ** 63n + 5n, "-o", "out.csv");
  return { folder, planes };
}

const cases = ["island", "cavern", "dungeon", "hex", "triangle", "cube"].map(nativeCase);

for (const simd of [true, false]) {
  const knit = await import(`${pathToFileURL(join(project, "node_modules/tileknit/index.js"))}?${simd}`);
  const { LiveMap, Mesh, Rules, Theme, World } = knit;
  assert.throws(() => Rules.fromLayout("blob-47"), /await init/);
  assert.deepEqual(await knit.init(simd ? {} : { simd }), { simd });

  describe(simd ? "the SIMD build" : "the plain build", () => {
    test("gives the pinned worlds", () => {
      const [packed, packedTheme] = run(join(BUILD, "tests/test_world"), "--print-packed").split("\n")
        .map((line) => Buffer.from(line, "hex"));
      const theme = new Theme(Rules.unpack(packed), packedTheme);
      const hashes = [0n, 7n, 2n ** 64n - 1n].map((seed, i) => {
        const world = new World(theme, { seed, width: 96, height: 61, shape: knit.LAND_SHAPES[i] });
        const map = world.toMap();
        const fields = [world.heights(), world.moisture(), world.features(), world.owners(),
          ...theme.rules.info.planes.map((_, plane) => map.readTerrain(map.bounds, plane))];
        const { places, doodads, links } = world.info;
        const values = [...Array.from(fields[0], (_, cell) => fields.map((field) => field[cell])),
          ...[...places, ...doodads].map(({ kindIndex, footprint }) => [kindIndex, footprint.x, footprint.y]),
          ...links.map(({ from, to, path }) => [from, to, path.length])].flat();
        return BigInt(values.reduce((hash, value) => Math.imul(hash ^ value, 16777619), 2166136261) >>> 0);
      });
      assert.deepEqual(hashes, pinnedIn("test_world.c"));
    });

    test("gives the pinned meshes", () => {
      const hashes = [Mesh.voronoi(40, 30, 9), Mesh.townscaper(40, 30, 9)].map((mesh) => {
        const map = LiveMap.create(Rules.fromLayout("fill", { grid: "mesh" }), { mesh });
        let hash = 0n;
        for (const [sites, count] of [["cells", mesh.info.cellCount], ["vertices", mesh.info.vertexCount]]) {
          for (let x = 0; x < count; x++) {
            const position = map.position({ x, y: 0 }, sites);
            const corners = map.corners({ x, y: 0 }, sites);
            // The ring of a vertex on the border ends with -1.
            const ring = map.neighbors({ x, y: 0 }, sites).map((_, i) => BigInt((corners[i]?.x ?? -1) >>> 0));
            for (const value of [...new BigUint64Array(Float64Array.of(position.x, position.y).buffer), ...ring]) {
              hash = BigInt.asUintN(64, (hash ^ value) * 0x100000001b3n);
              hash ^= hash >> 32n;
            }
          }
        }
        return hash;
      });
      assert.deepEqual(hashes, pinnedIn("test_mesh.c"));
    });

    test("chooses the command's tiles, in a solve and in a live map", () => {
      for (const { folder, planes } of cases) {
        const rules = Rules.unpack(read(folder, "rules.knit"));
        const seed = 2n ** 63n + 5n;
        const map = LiveMap.create(rules, { seed, bounds: { x: 0, y: 0, ...planes[0] } });
        planes.forEach((plane, i) => map.setArray(plane, i));
        for (const { name } of rules.info.layers.filter(({ sprites }) => !sprites)) {
          const solved = rules.solve(planes, { layer: name, seed });
          const native = String(read(folder, `out.${name}.csv`)).match(/-?\d+/g).map((word) => Number(word) + 1);
          assert.deepEqual([...solved.tiles], native, name);
          if (rules.info.planes[0].sites === "cells") assert.deepEqual(map.readTiles(solved, name), solved.tiles, name);
        }
      }
    });

    test("takes a preview back, and saves pins and a note", () => {
      const rules = Rules.fromLayout("blob-47");
      const bounds = { x: 0, y: 0, width: 4, height: 1 };
      const map = LiveMap.create(rules, { bounds });
      map.set({ x: 0, y: 0 }, 1);
      map.set({ x: 1, y: 0 }, 1);
      map.undo();
      map.beginPreview();
      map.paintLine({ x: 2, y: 0 }, { x: 3, y: 0 }, 1);
      assert.deepEqual([...map.readTerrain(bounds)], [1, 0, 1, 1]);
      map.endPreview();
      map.redo();
      assert.deepEqual([...map.readTerrain(bounds)], [1, 1, 0, 0]);
      map.pin({ x: 3, y: 0 }, 5);
      map.note = 'é "quoted"';
      const copy = LiveMap.open(rules, map.save());
      assert.deepEqual([copy.pins(), copy.note], [[{ layer: 0, x: 3, y: 0, z: 0, tile: 5 }], 'é "quoted"']);
    });

    test("says what is wrong with a call", () => {
      const rules = Rules.fromLayout("blob-47");
      const map = LiveMap.create(rules);
      const plane = { values: new Uint8Array(4), width: 2, height: 2 };
      for (const [call, message] of [
        [() => Rules.fromLayout("blob-74"), /blob-47/],
        [() => Rules.unpack(new Uint8Array(99)), /pack/],
        [() => LiveMap.open(rules, map.save().subarray(0, 20)), /map/],
        [() => rules.solve({ ...plane, width: 3 }), /needs 6 values/],
        [() => rules.solve({ ...plane, values: [0, 0, 0, 0] }), /Uint8Array/],
        [() => rules.solve(plane, { layer: "sky" }), /"sky" is not one of/],
        [() => map.set({ x: 0, y: 0 }, -1), /from 0 to 65535/],
        [() => map.readTiles({ x: 0, y: 0, width: 1e6, height: 1e6 }), /memory/],
      ]) assert.throws(call, { name: "TileknitError", message });
      rules.free();
      assert.throws(() => rules.solve(plane), /freed/);
      assert.equal(map.terrain({ x: 0, y: 0 }), 0);
    });
  });
}

test("the docs' examples print what they say, and their types check", () => {
  tileknit(project, "pack", join(ROOT, "examples/world/overworld.theme.json"), "-o", "overworld.knit", "-o", "overworld.knittheme");
  const blocks = [...String(read(ROOT, "docs/javascript.md")).matchAll(/```js\n(.*?)```/gs)].map(([, text]) => text);
  blocks.forEach((text, i) => writeFileSync(join(project, `${i}.js`), text));
  writeFileSync(join(project, "all.js"), blocks.map((_, i) => `await import("./${i}.js");`).join("\n"));
  const promised = [...blocks.join("").matchAll(/^console\.log.* \/\/ (.*\n)/gm)].map(([, line]) => line);
  assert.equal(promised.length, 4);
  assert.equal(run(process.execPath, "all.js"), promised.join(""));
  writeFileSync(join(project, "typed.ts"), `${blocks[1]}// @ts-expect-error\nmap.set("here", 1);\n`);
  run(process.execPath, join(ROOT, "web/node_modules/typescript-native/bin/tsc"), "--strict", "--noEmit",
    "--module", "nodenext", "--skipDefaultLibCheck", "typed.ts");
});

const phaser = join(ROOT, "build-peers/node_modules/phaser");
test("the Phaser example digs", { skip: !(CHROMIUM && existsSync(phaser)) && "it needs Chromium and Phaser" }, async (t) => {
  for (const name of ["phaser", "island/grass.png"]) cpSync(join(ROOT, "examples", name), join(project, name), { recursive: true });
  symlinkSync(phaser, join(project, "node_modules/phaser"));
  const folder = join(project, "phaser");
  execFileSync(join(ROOT, "web/node_modules/.bin/esbuild"),
    JSON.parse(read(folder, "package.json")).scripts.build.split(" ").slice(1), { cwd: folder, stdio: "pipe" });
  const files = { "/": ["text/html", "index.html"], "/out/game.js": ["text/javascript", "out/game.js"] };
  const server = createServer(({ url }, response) => {
    const [type, name] = files[url] ?? files["/"];
    response.writeHead(200, { "Content-Type": type }).end(read(folder, name));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { page, close } = await openPage({ viewport: { width: 800, height: 600 } }, "--disable-webgl");
  t.after(() => Promise.all([close(), server.close()]));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.evaluate(async () => (window.game = (await import("./out/game.js")).game) && null);
  await page.waitForFunction(() => window.game.scene.scenes[0]?.children?.length);
  const rows = Array.from({ length: 16 }, () => Array(24).fill("#"));
  for (const [x, y] of [[3, 2], [4, 2], [4, 3], [0, 15]]) {
    await page.locator("canvas").click({ position: { x: x * 32 + 16, y: y * 32 + 16 } });
    rows[y][x] = ".";
  }
  writeFileSync(join(project, "dug.txt"), rows.map((row) => row.join("")).join("\n"));
  tileknit(project, "tile", "dug.txt", "--rules", "island/grass.png", "--layout", "godot-blob-12x4", "--outside", "empty",
    "--scale", 2, "-o", "dug.png");
  assert.equal(await differences(page, await page.locator("canvas").screenshot(), read(project, "dug.png"), "#2b7bb9"), 0);
});
