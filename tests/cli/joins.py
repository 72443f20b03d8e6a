"""Measures how a set's tiles join, from its pixels and the masks alone."""
import functools
import itertools

from PIL import Image, ImageChops, ImageStat

from support import NEIGHBOURS, picture, reduce_blob

BLOB_MASKS = sorted({reduce_blob(mask) for mask in range(256)})


@functools.cache
def blob_pairs(dx, dy):
    """Every two masks that a map can put side by side; None is an empty cell."""
    cells = list(itertools.product(range(-1, 2 + dx), range(-1, 2 + dy)))

    def mask_at(filled, x, y):
        around = sum(((x + i, y + j) in filled) << bit for bit, (i, j) in enumerate(NEIGHBOURS))
        return reduce_blob(around) if (x, y) in filled else None

    maps = ({cell for bit, cell in enumerate(cells) if code >> bit & 1} for code in range(1 << 12))
    return {(mask_at(filled, 0, 0), mask_at(filled, dx, dy)) for filled in maps}


def corner_pairs(dx, dy):
    near, far = (0b0101, 0b1010) if dx else (0b0011, 0b1100)
    return {(a, b) for a in range(16) for b in range(16) if (a & far) >> (dx + 2 * dy) == b & near}


def cells_of(path, width, height=None):
    sheet = picture(path)
    height = height or width
    return [sheet.crop((x, y, x + width, y + height))
            for y in range(0, sheet.height, height) for x in range(0, sheet.width, width)]


def change(first, second):
    return sum(ImageStat.Stat(ImageChops.difference(first, second)).mean)


class Profile:
    """A tile's first and last column, and the mean change from one column to the next. For the
    join below it, the same for its rows."""

    def __init__(self, tile, downwards):
        tile = tile.transpose(Image.TRANSPOSE) if downwards else tile
        tile = Image.merge("RGBA", tile.convert("RGBa").split())
        width, height = tile.size
        self.first, self.last = (tile.crop((x, 0, x + 1, height)) for x in (0, width - 1))
        self.inside = change(tile.crop((0, 0, width - 1, height)), tile.crop((1, 0, width, height)))


def join_ratios(tiles, pairs_of):
    """For every legal pair, the change of colour across the join over that inside the two tiles,
    in rising order. `tiles` has the list of variants for each mask."""
    ratios, across = [], {}
    for dx, dy in ((1, 0), (0, 1)):
        profiles = {mask: [Profile(tile, dy) for tile in tiles[mask]] for mask in tiles}
        for masks in pairs_of(dx, dy):
            for a, b in itertools.product(*(profiles[mask] for mask in masks)):
                key = a.last.tobytes(), b.first.tobytes()
                if key not in across:
                    across[key] = change(a.last, b.first)
                ratios.append(across[key] / max((a.inside + b.inside) / 2, 1e-9))
    return sorted(ratios)


def ratios_of(path, layout, size):
    """For a sheet in the layout blob-48 or corner-16, with any number of variants."""
    masks, pairs_of = {"blob-48": (BLOB_MASKS + [None], blob_pairs),
                       "corner-16": (range(16), corner_pairs)}[layout]
    cells = cells_of(path, size)
    return join_ratios({mask: cells[i::len(masks)] for i, mask in enumerate(masks)}, pairs_of)


def percentile(ratios, share=0.95):
    return ratios[int(share * len(ratios))]
