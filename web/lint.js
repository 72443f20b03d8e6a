// The type checker and ESLint, on one program, since building that is most of the work of both.
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import ts from "typescript";

const here = fileURLToPath(new URL(".", import.meta.url));
const { options, fileNames } = ts.parseJsonConfigFileContent(
  ts.readConfigFile(`${here}tsconfig.json`, ts.sys.readFile).config, ts.sys, here);
const program = ts.createProgram(fileNames, options);
const faults = ts.getPreEmitDiagnostics(program);
process.stdout.write(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));

const eslint = new ESLint({ cwd: here, overrideConfig: {
  files: ["**/*.ts"], languageOptions: { parserOptions: { project: null, programs: [program] } } } });
const results = await eslint.lintFiles(".");
process.stdout.write(await (await eslint.loadFormatter()).format(results));
process.exitCode = faults.length > 0 || results.some(({ messages }) => messages.length > 0) ? 1 : 0;
