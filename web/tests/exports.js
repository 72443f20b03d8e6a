// node exports.js PACKAGE lists what a built package exports, with the members of each.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

const types = resolve(process.argv[2], "index.d.ts");
const values = await import(pathToFileURL(resolve(process.argv[2], "index.js")));
const program = ts.createProgram([types],
  { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler });
const checker = program.getTypeChecker();

const isPublic = ({ name, valueDeclaration: declared }) => declared && !name.startsWith("#") &&
  !(ts.getCombinedModifierFlags(declared) & ts.ModifierFlags.NonPublicAccessibilityModifier);

function membersOf(exported) {
  const isAlias = exported.flags & ts.SymbolFlags.Alias;
  const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
  const isClass = symbol.flags & ts.SymbolFlags.Class;
  const statics = isClass ? checker.getTypeOfSymbol(symbol).getProperties() : [];
  return [...checker.getDeclaredTypeOfSymbol(symbol).getProperties(), ...statics].filter(isPublic);
}

function titleOf(name) {
  if (typeof values[name] === "number") return `${name} = ${values[name]}`;
  return name in values ? name : `type ${name}`;
}

const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(types)));
const lines = exported.flatMap((each) => [titleOf(each.name),
  ...membersOf(each).map(({ name }) => `${each.name}.${name.replace(/@\d+$/, "")}`)]);
console.log(lines.sort().join("\n"));
