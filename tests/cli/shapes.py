"""Tiles drawn from their masks, so that a right picture shows the map itself."""
import itertools

from PIL import Image
from support import NEIGHBOURS, reduce_blob

COLORS = {"a": (200, 0, 0, 255), "b": (0, 200, 0, 255), "c": (0, 0, 200, 255),
          "d": (200, 200, 0, 255), ".": (0, 0, 0, 0)}
RED, BLUE = COLORS["a"], COLORS["c"]
BOX = [[8, 12, 4, 7, 11], [10, 15, 5, 13, 14], [2, 3, 1]]
BLOB_MASKS = sorted({reduce_blob(mask) for mask in range(256)})


def corner_tile(mask, color, size=8, inset=0, background=COLORS["."]):
    """Terrain fills each set corner's quarter, drawn back by `inset` from any that is not set."""
    tile = Image.new("RGBA", (size, size), background)
    for x, y in itertools.product(range(size), repeat=2):
        near = itertools.product((x - inset, x + inset), (y - inset, y + inset))
        if all(mask >> ((u >= size / 2) + 2 * (v >= size / 2)) & 1 for u, v in near):
            tile.putpixel((x, y), color)
    return tile


def box_sheet(colors, **options):
    sheet = Image.new("RGBA", (48, 24 * len(colors)))
    for i, color in enumerate(colors):
        for y, row in enumerate(BOX):
            for x, mask in enumerate(row):
                sheet.paste(corner_tile(mask, color, **options), (x * 8, i * 24 + y * 8))
    return sheet


def blob_tile(mask):
    """Red, with a blue rim one pixel wide wherever a neighbour is missing."""
    tile = Image.new("RGBA", (4, 4), RED)
    for bit, (dx, dy) in enumerate(NEIGHBOURS):
        if not mask >> bit & 1:
            spans = {-1: (0, 1), 0: (0, 4), 1: (3, 4)}
            tile.paste(BLUE, (spans[dx][0], spans[dy][0], spans[dx][1], spans[dy][1]))
    return tile


def enlarged(rows, size):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([COLORS[symbol] for row in rows for symbol in row])
    return image.resize((image.width * size, image.height * size), Image.NEAREST)
