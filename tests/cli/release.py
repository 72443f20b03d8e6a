"""Writes a release's fixtures in tests/release/NUMBER, from the build in TILEKNIT_BUILD or build/.

A new release starts from the inputs of the last. test_release.py holds later changes against all.
"""
import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import abi
from support import BUILD, ROOT

RELEASES = ROOT / "tests/release"
LIBRARIES = [BUILD / "libtileknit.a", BUILD / "libtileknit-tools.a"]
SAVED_MAPS = ["level.knitmap", "endless.saved", "chunk.saved"]


def run(*words, **options):
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=500,
                            **options)
    if result.returncode:
        raise AssertionError(f"{words} gave {result.returncode}:\n{result.stderr}")
    return result.stdout


def folders():
    return sorted((path for path in RELEASES.iterdir() if path.name.isdigit()),
                  key=lambda path: int(path.name))


def read_list(path):
    return dict(line.partition(": ")[::2] for line in path.read_text().splitlines())


def write_list(path, items):
    path.write_text("".join(f"{key}: {value}\n" if value else f"{key}\n"
                            for key, value in items.items()))


def lost(old, new):
    return [f"{key} was {value or 'plain'}, and is now {new[key] or 'plain'}" if key in new
            else f"{key} is gone" for key, value in old.items() if new.get(key) != value]


def hashes(output):
    return dict(line.split() for line in output.splitlines())


def flags(help_of=lambda *words: run(BUILD / "tileknit", *words, "--help")):
    found = {}
    overview = help_of().split("Commands:")[1].split("\n\n")[0]
    for command in re.findall(r"^  (\S+)", overview, re.M):
        found[command] = ""
        for letter, name, value in re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)( \S)?",
                                              help_of(command), re.M):
            found |= {f"{command} {each}": "followed by a value" if value else ""
                      for each in (name, letter) if each}
    return found


def keys_of(schema, node, path):
    """Each key by its place in a file, and each word that it can have, however the schema is
    divided."""
    if not isinstance(node, dict):
        return
    if "$ref" in node:
        target = schema
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        yield from keys_of(schema, target, path)
    for word in node.get("enum", [node["const"]] if "const" in node else []):
        yield f"{path} = {word}"
    for name, child in node.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from keys_of(schema, child, f"{path}.{name}")
    for child in (*node.get("anyOf", []), *node.get("oneOf", []), *node.get("allOf", [])):
        yield from keys_of(schema, child, path)
    for keyword, step in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", ".*")):
        yield from keys_of(schema, node.get(keyword), path + step)


def keys(folder=ROOT / "schema"):
    schemas = {kind: json.loads((folder / f"{kind}.schema.json").read_text())
               for kind in ("ruleset", "theme")}
    return dict.fromkeys(sorted(key for kind, schema in schemas.items()
                                for key in keys_of(schema, schema, kind)), "")


def routes():
    source = "".join(path.read_text() for path in sorted(ROOT.glob("cli/edit/*.c")))
    calls = sorted(re.findall(r'\{"([\w-]+)", call_\w+\}', source))
    return dict.fromkeys(["GET /", *(f"POST /{name}" for name in calls)], "")


def exports(package=BUILD / "web/package"):
    return dict.fromkeys(run("node", ROOT / "web/tests/exports.js", package).splitlines(), "")


def loaded(folder):
    """What a game makes of the packed and saved files there."""
    return hashes(run(BUILD / "tests/shipped", "load", cwd=folder))


# Each list, and what gives it for a folder of fixtures.
LISTS = {"abi.txt": lambda _: abi.describe(ROOT / "include", LIBRARIES),
         "flags.txt": lambda _: flags(),
         "keys.txt": lambda _: keys(),
         "routes.txt": lambda _: routes(),
         "exports.txt": lambda _: exports(),
         "layouts.txt": lambda _: hashes(run(BUILD / "tests/shipped", "layouts")),
         "hashes.txt": lambda _: hashes(run(BUILD / "tests/hashes")),
         "loaded.txt": loaded}


def commands(folder):
    """Each ends with the file that it writes."""
    lines = (folder / "commands.txt").read_text().splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def written_files(folder):
    return {*LISTS, *SAVED_MAPS, *(words[-1] for words in commands(folder))}


def write(folder, inputs):
    """All is made aside first, so a failure leaves the folder as it was."""
    names = written_files(inputs)
    with tempfile.TemporaryDirectory() as aside:
        work = shutil.copytree(inputs, Path(aside, "work"), ignore=lambda *_: names)
        kept = names | {path.name for path in work.iterdir()}
        for words in commands(work):
            if words[0] == "pack":
                run(BUILD / "tileknit", *words, cwd=work)
        run(BUILD / "tests/shipped", "save", cwd=work)
        for words in commands(work):
            if not (work / words[-1]).exists():
                run(BUILD / "tileknit", *words, cwd=work)
        for name, make in LISTS.items():
            write_list(work / name, make(work))
        folder.mkdir(exist_ok=True)
        for name in kept:
            shutil.copy(work / name, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int)
    parser.add_argument("--force", action="store_true",
                        help="replace those of a release that has not been published")
    given = parser.parse_args()
    folder = RELEASES / str(given.number)
    if not given.force and any((folder / name).exists() for name in LISTS):
        sys.exit(f"{folder} is already written, and later releases must keep to it. "
                 "If that release is not out yet, add --force.")
    try:
        run("cmake", "--build", BUILD, "-j", 2, "--target", "tileknit-cli", "tileknit-package",
            "hashes", "shipped")
        write(folder, folder if folder.exists() else folders()[-1])
    except AssertionError as failure:
        sys.exit(f"Nothing was written, since {failure}")
    print(f"wrote {folder}")


if __name__ == "__main__":
    main()
