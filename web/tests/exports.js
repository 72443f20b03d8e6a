// node exports.js PACKAGE lists what a built package exports, with the members of each.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";

const [types, code] = ["index.d.ts", "index.js"].map((name) => join(resolve(process.argv[2]), name));
const program = ts.createProgram([types], { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler });
const checker = program.getTypeChecker();
const values = await import(pathToFileURL(code));

const lines = [];
for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)))) {
  const { name } = exported;
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  lines.push(typeof values[name] === "number" ? `${name} = ${values[name]}` : name in values ? name : `type ${name}`);
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const statics = symbol.flags & ts.SymbolFlags.Class ? checker.getTypeOfSymbol(symbol).getProperties() : [];
  for (const member of [...type.getProperties(), ...statics]) {
    const hidden = !member.valueDeclaration || member.name.startsWith("#") ||
      ts.getCombinedModifierFlags(member.valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
    if (!hidden) lines.push(`${name}.${member.name.replace(/@\d+$/, "")}`);
  }
}
console.log(lines.sort().join("\n"));
