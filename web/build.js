// node build.js page|package WASM_FOLDER OUTPUT VERSION; cmake/web.cmake runs it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [what, wasmFolder, output, version] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// As a module of text, each build of the core is loaded only if it is wanted, and needs nothing of
// Node or of a user's bundler.
const wasm = {
  name: "wasm",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice(5), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => ({
      contents: readFileSync(join(wasmFolder, `${path}.wasm`)),
      loader: "base64",
    }));
  },
};

const common = { bundle: true, format: "esm", splitting: true, target: "es2022", plugins: [wasm] };

// A compiler reads a string many times faster than a list of numbers.
function arrayInC(name, files) {
  const octal = (letter) => `\\${letter.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const rows = files.map(({ path, contents }) => {
    const text = Buffer.from(contents).toString("latin1").replace(/[^ -~]|["?\\]/g, octal);
    return `{"${basename(path)}", "${text}", ${contents.length}},\n`;
  });
  return `const built_file ${name}[] = {\n${rows.join("")}{0}};\n`;
}

const read = (path) => ({ path, contents: readFileSync(here(path)) });

if (what === "page") {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [here("editor/main.ts"), here("editor/style.css")],
    mainFields: ["module", "main"],
    minify: true,
    banner: { js: "/* Includes jsonc-parser: MIT licence, copyright Microsoft. */" },
    outdir: "page",
    write: false,
  });
  const example = ["knit.json", "png", "txt"].map((end) => read(`../examples/island/island.${end}`));
  writeFileSync(output, '#include "edit/server.h"\n#pragma GCC diagnostic ignored "-Woverlength-strings"\n' +
    arrayInC("page_files", [...outputFiles, read("editor/index.html"), read("editor/icon.svg")]) +
    arrayInC("example_files", example));
} else {
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output, { recursive: true });
  await build({ ...common, entryPoints: [here("package/src/index.ts")], outdir: output });
  execFileSync(process.execPath,
    [here("node_modules/typescript-native/bin/tsc"), "-p", here("package"), "--outDir", output],
    { stdio: "inherit" });
  const manifest = { ...JSON.parse(readFileSync(here("package/package.json"))), version };
  writeFileSync(join(output, "package.json"), JSON.stringify(manifest, null, 2));
  copyFileSync(here("../LICENSE"), join(output, "LICENSE"));
  copyFileSync(here("../docs/javascript.md"), join(output, "README.md"));
}
