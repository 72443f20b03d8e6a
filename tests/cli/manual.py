"""The manual's pages, as their code blocks and their prose."""
import re
from typing import NamedTuple

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = re.compile(r"^ *```(?P<language>\w*)\n(?P<fenced>(?s:.*?))^ *```\n"
                  r"|(?<=\n\n)(?P<indented>(?: {4}.*\n)+)", re.M)


class Block(NamedTuple):
    language: str
    text: str
    output: str = ""  # the `text` block that comes straight after a shell block

    def file_name(self):
        """A block that opens with a name in a comment is a file for the reader to save."""
        named = re.match(r"(?://|/\*) ([\w-]+\.[\w.]+)(?: \*/)?\n", self.text)
        return named and named[1]


def blocks_of(page):
    source, blocks, end = page.read_text(), [], 0
    for found in CODE.finditer(source):
        block = Block(found["language"] or "", found["indented"] or found["fenced"])
        follows_shell = blocks and blocks[-1].language == "sh" and source[end:found.start()] == "\n"
        if block.language == "text" and follows_shell:
            blocks[-1] = blocks[-1]._replace(output=block.text)
        else:
            blocks.append(block)
        end = found.end()
    return blocks


def prose_of(page):
    return CODE.sub("", page.read_text())


def anchors_of(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


def links_of(page):
    """Each as its file and its anchor, leaving out those to other sites."""
    return [((page.parent / path).resolve() if path else page, anchor)
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose_of(page))
            if not path.startswith("https://")]
