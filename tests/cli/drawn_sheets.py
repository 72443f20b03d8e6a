"""Paints sheets in any layout from geometry alone, and saves them as people do."""
import functools
import json
import random
import subprocess

from PIL import Image, ImageDraw
from support import BUILD

SIZE = 16
GRASS, EARTH, WATER, CLEAR = (90, 170, 70, 255), (110, 75, 45, 255), (50, 110, 200, 255), (0,) * 4


@functools.cache
def layouts():
    listed = subprocess.run([BUILD / "tileknit", "layouts", "--json"], capture_output=True).stdout
    return {layout["name"]: layout for layout in json.loads(listed)}


def paint_tile(family, mask, ground=CLEAR, top=GRASS):
    """The terrain has an outline, and stops short of each side and corner that it does not join."""
    tile = Image.new("RGBA", (SIZE, SIZE), ground)
    pen = ImageDraw.Draw(tile)
    for color, shrink in ((EARTH, 0), (top, 2)):
        if family == "corner":
            parts = [(0, 7 - shrink), (8 + shrink, 15)]
            for i in range(4):
                (x0, x1), (y0, y1) = parts[i % 2], parts[i // 2]
                across, down = mask >> (i ^ 1) & 1, mask >> (i ^ 2) & 1
                if mask >> i & 1:
                    pen.rectangle((0 if across else x0, y0, 15 if across else x1, y1), color)
                    pen.rectangle((x0, 0 if down else y0, x1, 15 if down else y1), color)
            if mask == 15:
                tile.paste(color, (0, 0, SIZE, SIZE))
        elif mask >= 0:
            parts = [(0, 1 + shrink), (2 + shrink, 13 - shrink), (14 - shrink, 15)]
            for i in range(9):
                (x0, x1), (y0, y1) = parts[i % 3], parts[i // 3]
                sides = (2 if i < 3 else 64) | (16 if i % 3 else 8) if i in (0, 2, 6, 8) else 0
                if i == 4 or (mask >> (i - (i > 4)) & 1 and mask & sides == sides):
                    pen.rectangle((x0, y0, x1, y1), color)
    return tile


def speckle(image, seed):
    dice = random.Random(seed)
    for _ in range(image.width * image.height // 12):
        at = dice.randrange(image.width), dice.randrange(image.height)
        *color, alpha = image.getpixel(at)
        image.putpixel(at, (*(channel * 7 // 8 for channel in color), alpha))
    return image


def paint_sheet(name, ground=CLEAR, top=GRASS):
    layout = layouts()[name]
    half = SIZE // 2
    pitch = half if layout["form"] == "subtiles" else SIZE
    sheet = Image.new("RGBA", (layout["columns"] * pitch, layout["rows"] * pitch))
    for tile in layout["tiles"]:
        art = paint_tile(layout["family"], tile["mask"], ground, top)
        for i, (column, row) in enumerate(tile["quarters"]):
            x, y = i % 2 * half, i // 2 * half
            sheet.paste(art.crop((x, y, x + half, y + half)),
                        (column * pitch + x % pitch, row * pitch + y % pitch))
    return speckle(sheet, name)


def cell_box(column, row, size=SIZE):
    return column * size, row * size, (column + 1) * size, (row + 1) * size


def spaced(sheet, size, margin, spacing, fill=CLEAR, extrude=False):
    columns, rows, pitch = sheet.width // size, sheet.height // size, size + spacing
    result = Image.new("RGBA", (2 * margin + columns * pitch - spacing,
                                2 * margin + rows * pitch - spacing), fill)
    shifts = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0)] * extrude
    for column in range(columns):
        for row in range(rows):
            for dx, dy in shifts + [(0, 0)]:
                result.paste(sheet.crop(cell_box(column, row, size)),
                             (margin + column * pitch + dx, margin + row * pitch + dy))
    return result


def padded(sheet, left, top, right, bottom):
    return sheet.crop((-left, -top, sheet.width + right, sheet.height + bottom))


def swapped(sheet, first, second, size=SIZE):
    result = sheet.copy()
    result.paste(sheet.crop(cell_box(*first, size)), cell_box(*second, size))
    result.paste(sheet.crop(cell_box(*second, size)), cell_box(*first, size))
    return result


def savings(sheet, size):
    """Each form of a sheet, with its cell size, margin, spacing and origin."""
    def scaled(x, y):
        return sheet.resize((sheet.width * x, sheet.height * y), Image.NEAREST)
    opaque = Image.alpha_composite(Image.new("RGBA", sheet.size, (255, 0, 255, 255)), sheet)
    return {"opaque": (opaque, size, 0, 0, [0, 0]),
            "tripled": (scaled(3, 3), size * 3, 0, 0, [0, 0]),
            "spaced": (spaced(sheet, size, 0, 1), size, 0, 1, [0, 0]),
            "ruled": (spaced(sheet, size, 2, 2, (0, 0, 0, 255)), size, 2, 2, [0, 0]),
            "extruded": (spaced(sheet, size, 1, 2, extrude=True), size, 1, 2, [0, 0]),
            "padded": (padded(sheet, 0, 0, 21, 10), size, 0, 0, [0, 0]),
            "framed": (padded(sheet, 5, 5, 5, 5), size, 5, 0, [0, 0]),
            "moved": (padded(sheet, 2 * size, size, size, 0), size, 0, 0, [2, 1])}
