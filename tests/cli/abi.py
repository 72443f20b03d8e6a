"""Describes the public headers as a compiler sees them, and judges a later description."""
import json
import re
import subprocess
import tempfile
from pathlib import Path

# The struct_size of each of these stands for the structs inside it too.
ROOTS = ("tkn_description", "tkn_world_theme")
FIXED, SIZED, GIVEN = "fixed", "grows by struct_size", "grows freely"


def output_of(*words, **options):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def type_of(node):
    """Releases of Clang spell these in different ways."""
    return re.sub(r"\b_Bool\b", "bool", node["type"]["qualType"]).replace(" [", "[")


def evaluate(compiler, source, expressions):
    lines = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in expressions)
    with tempfile.TemporaryDirectory() as folder:
        output_of(*compiler, "-o", f"{folder}/probe",
                  input=f"{source}#include <stdio.h>\nint main(void) {{\n{lines}}}\n")
        return dict(zip(expressions, output_of(f"{folder}/probe").split(), strict=True))


def growth_of(structs, signatures):
    """A struct can grow only if no program that was compiled earlier makes one, or steps through a
    list of them, without telling its size."""
    def named_in(text):
        return set(re.findall(r"\w+", text)) & structs.keys()

    def inside(names, stop=()):
        found, waiting = set(), [name for name in names if name not in stop]
        while waiting:
            new = named_in(" ".join(structs[waiting.pop()].values())) - found
            found |= new
            waiting += new.difference(stop)
        return found

    text = "\n".join(type for type in signatures.values() if not type.startswith("struct "))
    given = named_in(" ".join(re.findall(r"^(?:const )?(\w+) \*\(", text, re.M) + [
        " ".join(re.findall(r"const (\w+) \*", type)) for name, type in signatures.items()
        if name.startswith("typedef")]))
    by_value = named_in(" ".join(re.findall(r"(\w+)(?:[,)]| \()", text)))
    fixed = (named_in(text) - given) | by_value | inside(named_in(text), ROOTS)
    holders = {name: root for root in ROOTS for name in inside([root])}
    return {name: SIZED if next(iter(fields)) == "struct_size" else FIXED if name in fixed else
            f"grows with {holders[name]}" if name in holders else GIVEN if name in given else FIXED
            for name, fields in structs.items()}


def describe(include, libraries):
    """Gives what is known of each name. Sizes and offsets are those of this machine."""
    headers = sorted(path.name for path in Path(include).glob("tileknit/*.h"))
    source = "".join(f"#include <tileknit/{name}>\n" for name in headers)
    compiler = "clang", "-std=c11", f"-I{include}", "-x", "c", "-"
    homes = {name: path.stem for path in libraries for name in
             re.findall(r" T (tkn_\w+)", output_of("nm", "--defined-only", path))}
    constants = re.findall(r"^#define (TKN_\w+) +(.*)",
                           output_of(*compiler, "-dM", "-E", input=source), re.M)
    texts = {name: value for name, value in constants if value.startswith('"')}
    numbers = [name for name, _ in constants if name not in texts]
    signatures, structs = {}, {}
    tree = output_of(*compiler, "-fsyntax-only", "-Xclang", "-ast-dump=json", input=source)
    for node in json.loads(tree)["inner"]:
        kind, name = node["kind"], node.get("name", "")
        parts = [each for each in node.get("inner", []) if "name" in each]
        if kind == "EnumDecl":
            numbers += [each["name"] for each in parts if each["name"].startswith("TKN_")]
        elif not name.startswith("tkn_"):
            continue
        elif kind == "RecordDecl" and parts:
            structs[name] = {each["name"]: type_of(each) for each in parts}
        elif kind == "TypedefDecl":
            signatures[f"typedef {name}"] = type_of(node)
        elif kind == "FunctionDecl":
            home = "a header" if node.get("inline") else homes.get(name, "no library")
            signatures[f"function {name}"] = f"{type_of(node)} in {home}"

    value = evaluate(compiler, source, numbers + [f"sizeof({name})" for name in structs] + [
        f"offsetof({name}, {field})" for name, fields in structs.items() for field in fields])
    growth = growth_of(structs, signatures)
    found = {f"header {name}": "" for name in headers} | dict(sorted(signatures.items()))
    found |= {f"constant {name}": texts.get(name) or value[name]
              for name in sorted([*numbers, *texts]) if name != "TKN_VERSION"}
    for name, fields in sorted(structs.items()):
        found[f"struct {name}"] = f"{value[f'sizeof({name})']} bytes, {growth[name]}"
        found |= {f"field {name}.{field}": f"{type} at {value[f'offsetof({name}, {field})']}"
                  for field, type in fields.items()}
    return found


def size_in(description, struct):
    return int(description[f"struct {struct}"].split()[0])


def faults_of_struct(name, old, new):
    before, after = size_in(old, name), size_in(new, name)
    growth = old[f"struct {name}"].split(", ")[1]
    added = {key: int(value.split()[-1]) for key, value in new.items()
             if key.startswith(f"field {name}.") and key not in old}
    if after == before and not added:
        return
    if growth == FIXED or after < before:
        yield (f"struct {name} cannot change, but has {after} bytes for {before}"
               + "".join(f", and a new {key}" for key in added))
    elif growth != GIVEN:
        for key, offset in added.items():
            if offset < before:
                yield (f"{key} is at {offset}, within the first {before} bytes, which older "
                       "programs do not set")
        root = growth.removeprefix("grows with ")
        if root in ROOTS and size_in(new, root) == size_in(old, root):
            yield f"struct {name} has grown, so {root} must too, for its struct_size to show that"


def faults(old, new):
    """What would break a program that was written or compiled for the old description."""
    for key, value in old.items():
        kind, name = key.split()
        if key not in new:
            yield f"{key} is gone"
        elif kind == "struct":
            yield from faults_of_struct(name, old, new)
        elif name.endswith("_COUNT") and int(new[key]) > int(value):
            continue
        elif new[key] != value:
            yield f"{key} was {value}, and is now {new[key]}"
