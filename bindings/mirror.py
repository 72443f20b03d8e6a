#!/usr/bin/env python3
"""Writes the bindings' declarations from the core's headers: run it after changing one.

It takes the functions and types that the handwritten sources name, and all that those need.
With --check it only says which files are out of date.
"""
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
NOTICE = "Written by bindings/mirror.py from the C headers, which explain each name."
SCALARS = {"void": "void", "char": "byte", "bool": "byte", "float": "float", "double": "double",
           "size_t": "UIntPtr", "int8_t": "sbyte", "uint8_t": "byte", "int16_t": "short",
           "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "int64_t": "long",
           "uint64_t": "ulong"}
CONSTANTS = ["TKN_EMPTY", "TKN_NO_TILE", "TKN_TILE_NUMBER_BITS", "TKN_FLIP_X", "TKN_FLIP_Y",
             "TKN_SWAP_AXES", "TKN_NONE", "TKN_MAP_RADIUS", "TKN_MAX_CORNERS"]
KEYWORDS = {"as", "base", "checked", "fixed", "in", "is", "lock", "object", "out", "params", "ref"}


@dataclass
class Variable:
    type: str
    stars: int
    name: str
    length: str = ""

    def is_text(self) -> bool:
        return self.type == "char" and self.stars == 1

    def in_c(self) -> str:
        length = f"[{self.length}]" if self.length else ""
        return f"{'const ' * bool(self.stars)}{self.type} {'*' * self.stars}{self.name}{length}"


@dataclass
class Declaration:
    kind: str  # alias, opaque, struct or function
    text: str
    variables: list[Variable] = field(default_factory=list)  # a function's first is its result
    constants: dict[str, str] = field(default_factory=dict)  # of the enum after an alias


Declarations = dict[str, Declaration]


def parts_of(pattern: str, text: str) -> tuple[str, ...]:
    match = re.fullmatch(pattern, text.strip())
    if not match:
        sys.exit(f"bindings/mirror.py cannot read this part of the headers: {text}")
    return match.groups()


def read_headers(name: str, seen: set[str]) -> str:
    def include(match: re.Match[str]) -> str:
        if match[1] in seen:
            return ""
        seen.add(match[1])
        return read_headers(match[1], seen)

    text = (HERE.parent / "include/tileknit" / name).read_text()
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif|^static inline.*?^}", "", text,
                  flags=re.S | re.M)
    return re.sub(r'#include "tileknit/(.*)"', include, text)


def variables_of(text: str) -> list[Variable]:
    if callback := re.search(r"\(\*(\w+)\)", text):
        return [Variable("void", 1, callback[1])]
    type_name, names = re.sub(r"\bconst\b", "", text).split(None, 1)
    return [Variable(type_name, each.count("*"), *parts_of(r"[ *]*(\w+)\[?(.*?)]?", each))
            for each in names.split(",")]


def parse(text: str) -> tuple[Declarations, dict[str, str]]:
    """Gives the declarations and the CONSTANTS, each by name and in order."""
    constants = dict(re.findall(r"^#define (TKN_\w+) +(\(?-?\d.*?) *$", text, re.M))
    found: Declarations = {}
    last: Declaration | None = None
    for item in re.findall(r"(?:[^;{]|\{[^}]*\})+;", re.sub(r"^#.*", "", text, flags=re.M)):
        item = " ".join(item.split())
        if match := re.fullmatch(r"enum \{(.*)\};", item):
            values, number = {}, -1
            for name, value in re.findall(r"(\w+)(?: = ([^,]+))?", match[1]):
                number = int(value.strip(), 0) if value else number + 1
                values[name] = str(number)
            constants.update(values)
            if last and last.kind == "alias":
                last.constants = values
            last = None
        elif match := re.fullmatch(r"typedef struct \w+ \{(.*); \} (\w+);", item):
            fields = [each for line in match[1].split(";") for each in variables_of(line)]
            for each in fields:
                each.length = constants.get(each.length, each.length)
            last = found[match[2]] = Declaration("struct", item, fields)
        elif match := re.fullmatch(r"typedef struct \w+ (\w+);", item):
            last = found[match[1]] = Declaration("opaque", item)
        elif match := re.fullmatch(r"typedef (\w+ (\w+));", item):
            last = found[match[2]] = Declaration("alias", item, variables_of(match[1]))
        elif not item.startswith("typedef"):
            head, parameters = parts_of(r"([^(]*)\((.*)\);", item)
            parts = [head, *(each for each in parameters.split(",") if each != "void")]
            variables = [variables_of(each)[0] for each in parts]
            last = found[variables[0].name] = Declaration("function", item, variables)
    return found, {name: constants[name] for name in CONSTANTS}


def reach(declarations: Declarations, names: Iterable[str],
          follow: Callable[[Variable], bool] = lambda variable: True) -> Declarations:
    """Those names and the types that they are made of, in the headers' order."""
    wanted, waiting = set(), list(names)
    while waiting:
        name = waiting.pop()
        if name in declarations and name not in wanted:
            wanted.add(name)
            waiting += [each.type for each in declarations[name].variables if follow(each)]
    return {name: each for name, each in declarations.items() if name in wanted}


def words_in(pattern: str, output: Path) -> set[str]:
    return set(re.findall(r"\w+", " ".join(path.read_text() for path in HERE.glob(pattern)
                                           if path != output)))


def wrap(line: str, indent: str = "") -> list[str]:
    return textwrap.wrap(line, 100, initial_indent=indent, subsequent_indent=indent + "    ")


def write_lua(declarations: Declarations, constants: dict[str, str], output: Path) -> list[str]:
    words = words_in("lua/**/*.lua", output)
    lines = [f"-- {NOTICE}", "return [["]
    used = reach(declarations, words)
    for name, each in used.items():
        if each.kind == "struct":
            # A field to a line, which is how core.copy reads them.
            lines += [f"typedef struct {name} {{",
                      *(f"    {field.in_c()};" for field in each.variables), f"}} {name};"]
        else:
            lines += wrap(each.text)
        lines += [f"enum {{ {key} = {value} }};" for key, value in each.constants.items()]
    lines += [f"static const {'u' * value.endswith('U')}int32_t {name} = {value};"
              for name, value in constants.items()]
    return [*lines, "]]"]


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def escaped(name: str) -> str:
    return "@" * (name in KEYWORDS) + name


class CSharp:
    """A struct that the handwritten code calls TknThing is public, less its pointers. If it holds
    text, TknThing is a class that copies it. The others keep their C names and stay internal."""

    def __init__(self, declarations: Declarations, words: set[str]) -> None:
        self.all = declarations
        named = [name for name in declarations if pascal(name) in words]
        self.used = reach(declarations, [*words, *named])
        self.public = reach(declarations, named, self.is_plain)
        self.records = [name for name, each in self.public.items()
                        if any(variable.is_text() for variable in each.variables)]

    def is_plain(self, variable: Variable) -> bool:
        """Whether a user has anything to read or set in it."""
        each = self.all.get(variable.type)
        return not variable.stars and variable.name != "struct_size" and (
            not each or any(map(self.is_plain, each.variables)))

    def type_name(self, name: str) -> str:
        if name in SCALARS:
            return SCALARS[name]
        each = self.all[name]
        if each.kind == "alias":
            return pascal(name) if each.constants else self.type_name(each.variables[0].type)
        if each.kind == "opaque":
            return "void"
        return pascal(name) if name in self.public and name not in self.records else name

    def type_of(self, variable: Variable) -> str:
        return self.type_name(variable.type) + "*" * variable.stars

    def enum(self, name: str, each: Declaration) -> Iterator[str]:
        parts = [key.split("_") for key in each.constants]
        yield f"public enum {pascal(name)}"
        yield "{"
        for key, value in zip(parts, each.constants.values()):
            while len(key) > 1 and 2 * sum(key[0] in other for other in parts) > len(parts):
                key = key[1:]
            if key != ["COUNT"]:
                yield f"    {pascal('_'.join(key))} = {value},"
        yield "}"

    def field(self, variable: Variable, public: bool, is_length: bool) -> Iterator[str]:
        kind, own, shown = self.type_of(variable), escaped(variable.name), pascal(variable.name)
        # The binding sets how long its arrays are.
        public = public and self.is_plain(variable) and not is_length
        if variable.type == "char" and variable.length:
            yield f"internal fixed byte {own}[{variable.length}];"
        elif variable.length:
            names = [f"{shown if public else own}{i}" for i in range(int(variable.length))]
            yield f"{'public' if public else 'internal'} {kind} {', '.join(names)};"
        elif public and variable.type not in ("bool", "size_t"):
            yield f"public {kind} {shown};"
        else:
            yield f"internal {kind} {own};"
            if public and variable.type == "bool":
                yield (f"public bool {shown} "
                       f"{{ get => {own} != 0; set => {own} = value ? (byte)1 : (byte)0; }}")
            elif public:
                yield f"public int {shown} {{ get => (int){own}; set => {own} = (UIntPtr)value; }}"

    def struct(self, name: str, each: Declaration) -> Iterator[str]:
        public = self.type_name(name) != name
        yield "[StructLayout(LayoutKind.Sequential)]"
        yield f"{'public' if public else 'internal'} unsafe partial struct {self.type_name(name)}"
        yield "{"
        for before, variable in zip([None, *each.variables], each.variables):
            is_length = bool(before and before.stars and re.search("count|capacity", variable.name))
            yield from (f"    {line}" for line in self.field(variable, public, is_length))
        yield "}"

    def record(self, name: str, each: Declaration) -> Iterator[str]:
        fields = []
        for variable in each.variables:
            kind, value = self.type_of(variable), f"raw->{escaped(variable.name)}"
            if variable.is_text():
                kind, value = "string", f"Interop.Text({value})"
            elif variable.length or not self.is_plain(variable):
                continue
            elif variable.type == "bool":
                kind, value = "bool", f"{value} != 0"
            fields.append((kind, pascal(variable.name), value))
        yield from (f"public sealed class {pascal(name)}", "{")
        yield from (f"    public readonly {kind} {shown};" for kind, shown, _ in fields)
        yield from ("", f"    internal unsafe {pascal(name)}({name}* raw)", "    {")
        yield from (f"        {shown} = {value};" for _, shown, value in fields)
        yield from ("    }", "}")

    def function(self, name: str, each: Declaration) -> Iterator[str]:
        result, *parameters = each.variables
        listed = []
        for variable in parameters:
            # A SafeHandle stays alive for the call. It frees itself by its bare address.
            held = variable.type in self.all and self.all[variable.type].kind == "opaque"
            kind = (pascal(variable.type) if held and not name.endswith("_free")
                    else self.type_of(variable) + "*" * bool(variable.length))
            listed.append(f"{kind} {escaped(variable.name)}")
        yield "    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]"
        yield from wrap(f"internal static extern {self.type_of(result)} {name}"
                        f"({', '.join(listed)});", "    ")

    def declarations(self, constants: dict[str, str]) -> Iterator[str]:
        for name, each in self.used.items():
            if each.constants:
                yield from (*self.enum(name, each), "")
            if each.kind == "struct":
                yield from (*self.struct(name, each), "")
            if name in self.records:
                yield from (*self.record(name, each), "")
        yield from ("public static partial class Tkn", "{")
        for name, value in constants.items():
            yield f"    public const {'u' * value.endswith('U')}int {pascal(name[4:])} = {value};"
        yield from ("}", "", "internal static unsafe partial class Interop", "{")
        for name, each in self.used.items():
            if each.kind == "function":
                yield from self.function(name, each)
        yield "}"


def write_csharp(declarations: Declarations, constants: dict[str, str], output: Path) -> list[str]:
    body = CSharp(declarations, words_in("csharp/*.cs", output)).declarations(constants)
    return [f"// {NOTICE}", "using System;", "using System.Runtime.InteropServices;", "",
            "#pragma warning disable 649 // C fills these fields", "", "namespace Tileknit", "{",
            *(line and f"    {line}" for line in body), "}"]


def main() -> None:
    declarations, constants = parse(read_headers("tileknit.h", set()))
    stale = []
    for write, name in ((write_lua, "lua/tileknit/declarations.lua"),
                        (write_csharp, "csharp/Declarations.cs")):
        output = HERE / name
        text = "\n".join(write(declarations, constants, output)) + "\n"
        if sys.argv[1:] != ["--check"]:
            output.write_text(text)
        elif output.read_text() != text:
            stale.append(f"bindings/{name}")
    if stale:
        sys.exit(f"Run bindings/mirror.py: the headers no longer match {' and '.join(stale)}")


if __name__ == "__main__":
    main()
