"""The flat grids' geometry, from Tiled's description of them and docs/grids.md alone."""
import collections
import math

COLUMNS = ("staggered-columns", "hex-flat", "triangle-sideways")
DIAMONDS = ("isometric", "staggered", "staggered-columns")
HEXES = ("hex", "hex-flat")
TRIANGLES = ("triangle", "triangle-sideways")
EVERY_GRID = ([("square", "odd"), ("isometric", "odd")]
              + [(kind, coordinates) for kind in DIAMONDS[1:] + HEXES + TRIANGLES
                 for coordinates in ("odd", "even")]
              + [(kind, "axial") for kind in HEXES])
# Of a cell in rows, by the first word of its grid's name.
SIZES = {"square": (16, 16), "isometric": (32, 16), "staggered": (32, 16), "hex": (28, 32),
         "triangle": (32, 30)}


def middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points))


def towards(start, end, share):
    return tuple(a + (b - a) * share for a, b in zip(start, end))


def sides(polygon):
    return list(zip(polygon, polygon[1:] + polygon[:1]))


def clockwise(items, position=lambda item: item):
    x, y = middle([position(item) for item in items])
    return sorted(items, key=lambda item: math.atan2(position(item)[1] - y, position(item)[0] - x))


class Lattice:
    """A map of `count` by `count` cells. Grids in columns are those in rows, transposed."""

    def __init__(self, kind, coordinates, count, size=None):
        self.kind, self.coordinates, self.count = kind, coordinates, count
        self.family = kind.split("-")[0]
        self.size = size or self.transposed(SIZES[self.family])
        self.cells = [(x, y) for y in range(count) for x in range(count)]
        self.polygons = {cell: self.polygon(cell) for cell in self.cells}
        self.cells_at = collections.defaultdict(list)
        for cell in self.cells:
            for corner in self.polygons[cell]:
                self.cells_at[corner].append(cell)

    def transposed(self, pair):
        return pair[::-1] if self.kind in COLUMNS else pair

    def polygon(self, cell):
        (x, y), (w, h) = self.transposed(cell), self.transposed(self.size)
        shift = {"odd": y % 2, "even": 1 - y % 2, "axial": y}[self.coordinates] * w / 2
        diamond = [(.5, 0), (1, .5), (.5, 1), (0, .5)]
        up = (x + y) % 2 == (self.coordinates == "even")
        left, top, shape = {
            "square": (x * w, y * h, [(0, 0), (1, 0), (1, 1), (0, 1)]),
            "isometric": ((x - y - 1) * w / 2, (x + y) * h / 2, diamond),
            "staggered": (x * w + shift, y * h / 2, diamond),
            "hex": (x * w + shift, y * h * .75,
                    [(0, .25), (.5, 0), (1, .25), (1, .75), (.5, 1), (0, .75)]),
            "triangle": (x * w / 2, y * h,
                         [(.5, 0), (1, 1), (0, 1)] if up else [(0, 0), (1, 0), (.5, 1)]),
        }[self.family]
        return clockwise([self.transposed((left + u * w, top + v * h)) for u, v in shape])

    def vertex_at(self, position):
        """Its place in a map of vertices."""
        (x, y), (w, h) = self.transposed(position), self.transposed(self.size)
        row = y // (h * .75)
        place = {"square": (x / w, y / h), "isometric": (y / h + x / w, y / h - x / w),
                 "staggered": (x // w, 2 * y / h), "triangle": (x // w, y / h),
                 "hex": (2 * x / w - (row - 1 if self.coordinates == "axial" else 0), row),
                 }[self.family]
        return self.transposed(tuple(map(int, place)))

    def vertex_counts(self):
        n = self.count
        return self.transposed({"staggered": (n + 1, n + 2), "hex": (2 * n + 2, n + 1),
                                "triangle": ((n + 3) // 2, n + 1)}.get(self.family, (n + 1, n + 1)))

    def inner_vertices(self):
        full = {"hex": 3, "triangle": 6}.get(self.family, 4)
        return [vertex for vertex, cells in self.cells_at.items() if len(cells) == full]

    def cells_around(self, vertex):
        return clockwise(self.cells_at[vertex], lambda cell: middle(self.polygons[cell]))

    def neighbours(self, cell):
        """Across each side, with None off the map."""
        return [next((other for other in self.cells_at[a]
                      if other != cell and other in self.cells_at[b]), None)
                for a, b in sides(self.polygons[cell])]

    def regular(self, offset):
        """An offset on the screen, as it would be on a square or a regular hex or triangle."""
        x, y = offset[0] / self.size[0], offset[1] / self.size[1]
        if self.kind in DIAMONDS:
            return y + x, y - x
        stretch = self.transposed((1, {"hex": 2 / 3 ** .5, "triangle": 3 ** .5 / 2}
                                   .get(self.family, 1)))
        return x * stretch[0], y * stretch[1]

    def direction(self, start, end):
        x, y = self.regular((end[0] - start[0], end[1] - start[1]))
        return "T" * (y < -.05) + "B" * (y > .05) + "L" * (x < -.05) + "R" * (x > .05)


def transformed(offset, transform, six_fold):
    """As docs/outputs.md spells a transform."""
    x, y = offset[::-1] if transform & 1 and not six_fold else offset
    x, y = -x if transform & 4 else x, -y if transform & 2 else y
    angle = math.radians(60 * (transform & 1) + 15 * (transform & 8)) if six_fold else 0
    return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
