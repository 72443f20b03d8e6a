"""draw_schemes.py TILEKNIT FOLDER draws each scheme's sheet beside a map that is tiled with it."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

EXAMPLES = Path(__file__).resolve().parents[1]
TILE = 16
ZOOM = 2
GAP = 3
PAPER, CLEAR, GRID_LINE = "#1e2430", "#3a5f8f", (0, 0, 0, 56)

MAP = ["............",
       ".####....#..",
       ".#####...#..",
       ".##.######..",
       ".####....##.",
       "..##..#.....",
       "............"]
TWO_TERRAINS = ["............",
                ".#######....",
                ".#ss####ss..",
                ".#sss##sss#.",
                ".##s####s##.",
                "..####...#..",
                "............"]
COAST = ["............",
         "..::::::....",
         ".::###:::...",
         ".:######::..",
         ".::###:::::.",
         "..:::::.....",
         "............"]


def tileknit(*words: object) -> None:
    """Warnings are dropped: the pictures leave out variants, and share quarters, on purpose."""
    result = subprocess.run([sys.argv[1], *map(str, words)], capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)


def zoomed(image: Image.Image, zoom: int) -> Image.Image:
    backed = Image.new("RGBA", image.size, CLEAR)
    backed.alpha_composite(image.convert("RGBA"))
    return backed.resize((image.width * zoom, image.height * zoom), Image.NEAREST)


def spread(sheet: Path, spacing: int = 0, zoom: int = ZOOM) -> Image.Image:
    """The sheet with its tiles apart, so that they can be counted."""
    image, pitch, step = Image.open(sheet), TILE + spacing, TILE * zoom + GAP
    columns, rows = ((side + spacing) // pitch for side in image.size)
    result = Image.new("RGBA", (columns * step - GAP, rows * step - GAP), PAPER)
    for y in range(rows):
        for x in range(columns):
            tile = image.crop((x * pitch, y * pitch, x * pitch + TILE, y * pitch + TILE))
            result.paste(zoomed(tile, zoom), (x * step, y * step))
    return result


def tiled(scratch: Path, rows: list[str], rules: Path, shift: int = 0) -> Image.Image:
    """The map, with a line around each tile. The first lines are `shift` pixels in."""
    (scratch / "map.txt").write_text("\n".join(rows))
    tileknit("tile", scratch / "map.txt", "--rules", rules, "--strict", "-o", scratch / "map.png")
    image = zoomed(Image.open(scratch / "map.png"), ZOOM)
    lines = Image.new("RGBA", image.size)
    pen = ImageDraw.Draw(lines)
    for at in range(shift * ZOOM, image.width, TILE * ZOOM):
        pen.line((at, 0, at, image.height), GRID_LINE)
        pen.line((0, at, image.width, at), GRID_LINE)
    return Image.alpha_composite(image, lines)


def save(name: str, sheet: Image.Image, result: Image.Image) -> None:
    room = 12 * (TILE * ZOOM + GAP)
    height = max(sheet.height, result.height) + 2 * TILE
    page = Image.new("RGB", (room + result.width + 3 * TILE, height), PAPER)
    page.paste(sheet, (TILE + (room - sheet.width) // 2, (height - sheet.height) // 2))
    page.paste(result, (room + 2 * TILE, (height - result.height) // 2))
    page.save(Path(sys.argv[2], f"scheme-{name}.png"), optimize=True)


def ruleset(scratch: Path, sheets: dict[str, Path], symbols: dict[str, str],
            sets: list[dict[str, object]]) -> Path:
    path = scratch / "rules.knit.json"
    path.write_text(json.dumps({
        "tileknit": 1, "tile_size": TILE, "layers": [{"sets": sets}],
        "sheets": {name: str(image) for name, image in sheets.items()},
        "terrains": [{"name": name, "symbol": symbol} for name, symbol in symbols.items()]}))
    return path


def from_island(scratch: Path, terrain: str, layout: str) -> Path:
    tileknit("convert", EXAMPLES / "island/island.knit.json", "--terrain", terrain, "--to", layout,
             "--to-variants", 1, "-o", scratch / f"{terrain}.png")
    return scratch / f"{terrain}.png"


def draw(scratch: Path) -> None:
    blob, block = EXAMPLES / "island/grass.png", scratch / "block.png"
    grass = from_island(scratch, "grass", "dual-grid-4x4")
    tileknit("convert", blob, "--from", "godot", "--to", "rpgmaker", "-o", block)
    for name, sheet, layout in (("corner", grass, "dual-grid-4x4"),
                                ("edge", from_island(scratch, "road", "edge-4x4"), "edge-4x4"),
                                ("blob", blob, "godot"), ("quarters", block, "rpgmaker")):
        rules = ruleset(scratch, {"sheet": sheet}, {"land": "#"},
                        [{"terrain": "land", "layout": layout}])
        save(name, spread(sheet), tiled(scratch, MAP, rules, TILE // 2 * (name == "corner")))

    # The sand's frames lie side by side, and its second gives way to the grass.
    sand = from_island(scratch, "sand", "dual-grid-4x4")
    pair = Image.open(sand).crop((0, 0, 8 * TILE, 4 * TILE))
    pair.paste(Image.open(grass), (4 * TILE, 0))
    pair.save(scratch / "pair.png")
    rules = ruleset(scratch, {"sheet": scratch / "pair.png"}, {"sand": ":", "grass": "#"},
                    [{"terrain": "sand", "layout": "dual-grid-4x4"},
                     {"terrain": "grass", "layout": "dual-grid-4x4", "origin": [4, 0]}])
    save("stacked", spread(scratch / "pair.png"), tiled(scratch, COAST, rules, TILE // 2))

    sheets = {name: EXAMPLES / f"cavern/{name}.png" for name in ("dirt", "stone")}
    rules = ruleset(scratch, sheets, {"dirt": "#", "stone": "s"},
                    [{"terrain": "dirt", "sheet": "dirt", "layout": "terraria-block"},
                     {"terrain": "stone", "sheet": "stone", "layout": "terraria-blend",
                      "blends": "dirt"}])
    save("blend", spread(sheets["stone"], 2, 1), tiled(scratch, TWO_TERRAINS, rules))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw(Path(folder))
