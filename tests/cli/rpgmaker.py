"""RPG Maker as its game draws it and its editor saves it: a model that shares no code with ours."""
import json
from pathlib import Path

from PIL import Image

from support import NEIGHBOURS, noise, picture, reduce_blob

SHEETS = {"A1": (16, 12), "A2": (16, 12), "A3": (16, 8), "A4": (16, 15), "A5": (8, 16),
          "B": (16, 16), "C": (16, 16), "D": (16, 16), "E": (16, 16)}
FLOOR_MASKS = [255, 254, 251, 250, 127, 126, 123, 122, 223, 222, 219, 218, 95, 94, 91, 90,
               214, 210, 86, 82, 248, 120, 216, 88, 107, 75, 106, 74, 31, 30, 27, 26,
               66, 24, 208, 80, 104, 72, 11, 10, 22, 18, 64, 16, 2, 8, 0]
A1_ORIGINS = [(0, 0), (0, 3), (6, 0), (6, 3), (8, 0), (14, 0), (8, 3), (14, 3),
              (0, 6), (6, 6), (0, 9), (6, 9), (8, 6), (14, 6), (8, 9), (14, 9)]
# In half tiles, for TL, TR, BL and BR, by the neighbours that join: vertical, beside, diagonal.
FLOOR_QUARTERS = {(0, 0, 0): [(0, 2), (3, 2), (0, 5), (3, 5)],
                  (1, 0, 0): [(0, 4), (3, 4), (0, 3), (3, 3)],
                  (0, 1, 0): [(2, 2), (1, 2), (2, 5), (1, 5)],
                  (1, 1, 0): [(2, 0), (3, 0), (2, 1), (3, 1)],
                  (1, 1, 1): [(2, 4), (1, 4), (2, 3), (1, 3)]}
FALLS = range(5, 16, 2)
WATERS = [0, 1, *range(4, 16, 2)]


def autotile(kind, shape=0):
    return 2048 + 48 * kind + shape


def kind_of(tile):
    return (tile - 2048) // 48 if 2048 <= tile < 8192 else -1


def unshaped(tile):
    return autotile(kind_of(tile)) if kind_of(tile) >= 0 else tile


def is_wall(kind):
    return 48 <= kind < 80 or (kind >= 80 and kind // 8 % 2 == 1)


def shaped(rows):
    """A layer of ids, with the shapes that the editor gives them."""
    def at(x, y):
        return kind_of(rows[y][x]) if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else None

    def run(x, y):
        top = bottom = y
        while at(x, top - 1) == at(x, y):
            top -= 1
        while at(x, bottom + 1) == at(x, y):
            bottom += 1
        return top, bottom

    def joins(kind, other):
        wet = kind in [*WATERS, *FALLS] and other in [*WATERS, *FALLS]
        return other in (None, kind) or (wet and (kind in FALLS or other in FALLS))

    def shape(x, y, kind):
        if kind in FALLS:
            return (not joins(kind, at(x - 1, y))) + 2 * (not joins(kind, at(x + 1, y)))
        if not is_wall(kind):
            return FLOOR_MASKS.index(reduce_blob(sum(
                joins(kind, at(x + dx, y + dy)) << bit for bit, (dx, dy) in enumerate(NEIGHBOURS))))
        top, bottom = run(x, y)
        left, right = (not ((at(n, y) == kind and run(n, y) == (top, bottom)) or
                            (kind // 8 % 2 and all((at(n, j) or 0) >= 48
                                                   for j in range(top - 1, bottom + 2))))
                       for n in (x - 1, x + 1))
        return left + 2 * (y == top) + 4 * right + 8 * (y == bottom)

    return [[tile if at(x, y) < 0 else autotile(at(x, y), shape(x, y, at(x, y)))
             for x, tile in enumerate(row)] for y, row in enumerate(rows)]


def sources(tile, frame):
    """The sheet of a tile, and the half tiles that are its quarters."""
    kind, shape = kind_of(tile), (tile - 2048) % 48
    if kind < 0:
        x, y = tile // 128 % 2 * 8 + tile % 8, tile % 128 // 8
        return ("A5" if tile >= 1536 else "BCDE"[tile // 256],
                [(2 * x + q % 2, 2 * y + q // 2) for q in range(4)])
    x, row = kind % 8 * 2, kind // 8
    if kind < 16:
        sheet, (x, y) = "A1", A1_ORIGINS[kind]
        x += [0, 2, 4, 2][frame % 4] if kind in WATERS else 0
        y += frame % 3 if kind in FALLS else 0
    else:
        sheet, y = (("A2", (row - 2) * 3) if kind < 48 else ("A3", (row - 6) * 2) if kind < 80
                    else ("A4", [0, 3, 5, 8, 10, 13][row - 10]))
    if kind in FALLS:
        halves = [(dx, dy) for dy in (0, 1) for dx in (0 if shape & 1 else 2, 1 + (shape & 2))]
    elif is_wall(kind):
        halves = [(dx, dy) for dy in (0 if shape & 2 else 2, 3 if shape & 8 else 1)
                  for dx in (0 if shape & 1 else 2, 3 if shape & 4 else 1)]
    else:
        halves = [FLOOR_QUARTERS[tuple(int(FLOOR_MASKS[shape] & bit > 0) for bit in bits)][q]
                  for q, bits in enumerate([(2, 8, 1), (2, 16, 4), (64, 8, 32), (64, 16, 128)])]
    return sheet, [(2 * x + dx, 2 * y + dy) for dx, dy in halves]


def draw(layers, sheets, size=4, frame=0):
    half = size // 2
    image = Image.new("RGBA", (len(layers[0][0]) * size, len(layers[0]) * size))
    for rows in layers[:4]:
        for y, row in enumerate(rows):
            for x, tile in enumerate(row):
                sheet, halves = sources(tile, frame) if tile else (None, [])
                for q, (u, v) in enumerate(halves):
                    image.alpha_composite(sheets[sheet],
                                          (x * size + q % 2 * half, y * size + q // 2 * half),
                                          (u * half, v * half, (u + 1) * half, (v + 1) * half))
    return image


def write_sheet(path, slot, size=4, seed=0):
    columns, rows = SHEETS[slot]
    noise(columns * size, rows * size, f"{slot}{seed}", (0, 255, 255)).save(path)
    return picture(path)


def write_project(folder="game", names=("Outside", "Inside")):
    """Gives the sheets of each tileset, which are numbered from 1."""
    Path(folder, "data").mkdir(parents=True)
    Path(folder, "img/tilesets").mkdir(parents=True)
    tilesets = [{"id": i + 1, "name": name, "tilesetNames": [f"{name}_{slot}" for slot in SHEETS]}
                for i, name in enumerate(names)]
    spare = {"id": len(names) + 1, "name": "", "tilesetNames": [""] * 9}
    Path(folder, "data/Tilesets.json").write_text(json.dumps([None, *tilesets, spare]))
    return [{slot: write_sheet(f"{folder}/img/tilesets/{name}_{slot}.png", slot, seed=name)
             for slot in SHEETS} for name in names]


def map_of(layers, **keys):
    width, height = len(layers[0][0]), len(layers[0])
    data = [tile for rows in layers for row in rows for tile in row]
    return {"note": 'a "data":[1,2] note', "height": height, "tilesetId": 1, "width": width,
            "data": data + [0] * (width * height * 6 - len(data)),
            "events": [None, {"name": "Épée", "data": [2048], "width": 3, "rate": 1.5}], **keys}


def write_map(path, layers, **keys):
    Path(path).write_text(json.dumps(map_of(layers, **keys), ensure_ascii=False), "utf-8")
    return path


def read_layers(path):
    saved = json.loads(Path(path).read_text("utf-8-sig"))
    width, height, data = saved["width"], saved["height"], saved["data"]
    return [[data[(z * height + y) * width:][:width] for y in range(height)] for z in range(6)]
