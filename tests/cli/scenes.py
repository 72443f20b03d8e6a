"""Maps in which every mix of terrain occurs, and art on which a wrong turn shows."""
import collections
import itertools
import math

from lattices import clockwise, middle, sides, towards
from PIL import Image, ImageDraw, ImageFilter
from support import picture, read_json
from templates import RULES, plant, symbols

# `at` is its place in the layer, and `sites` are the values of the map that choose it.
Tile = collections.namedtuple("Tile", "at polygon sites")
HALF = 128
GUIDE_COLORS = [(0x4A, 0x8F, 0xD4), (0x7F, 0xBF, 0x5A), (0xE8, 0xCF, 0x8A)]


class Scene:
    """A map in which every mix of terrain occurs, and what each tile of it must show."""

    def __init__(self, grid, family, sites, terrains):
        self.grid, self.family, self.sites, self.terrains = grid, family, sites, terrains
        self.tiles = list(self.find_tiles())
        groups = [(self.pose(tile.polygon), tile.sites) for tile in self.tiles]
        self.poses = {self.pose(tile.polygon): tile.polygon for tile in self.tiles}
        mixes = [(pose, mix) for pose in self.poses
                 for mix in itertools.product(range(terrains), repeat=len(groups[0][1]))
                 if family == "corner" or mix[0] == terrains - 1]
        self.values = plant(groups, mixes, terrains)
        self.missing = set(mixes) - {(pose, tuple(self.values[site] for site in sites))
                                     for pose, sites in groups}
        width, height = grid.vertex_counts() if sites == "vertices" else (grid.count, grid.count)
        self.rows = ["".join(symbols(terrains)[self.values.get((x, y), 0)] for x in range(width))
                     for y in range(height)]
        self.drawn = [tile for tile in self.tiles
                      if family == "corner" or terrains > 2 or self.values[tile.sites[0]]]
        self.probes = [self.find_probes(tile) for tile in self.drawn]

    def find_tiles(self):
        grid = self.grid
        if self.family == "corner" and self.sites == "cells":
            for vertex in grid.inner_vertices():
                cells = grid.cells_around(vertex)
                yield Tile(grid.vertex_at(vertex), [middle(grid.polygons[c]) for c in cells], cells)
            return
        for cell, polygon in grid.polygons.items():
            around = grid.neighbours(cell)
            if self.family == "corner":
                yield Tile(cell, polygon, [grid.vertex_at(corner) for corner in polygon])
            elif None not in around and self.family == "edge":
                yield Tile(cell, polygon, [cell] + around)
            elif all(len(grid.cells_at[corner]) == 4 for corner in polygon):
                yield Tile(cell, polygon, [cell] + around + [
                    other for corner in polygon for other in grid.cells_at[corner]
                    if other not in around and other != cell])

    def places(self, polygon):
        edges = [middle(side) for side in sides(polygon)]
        return {"corner": polygon, "edge": edges, "blob": edges + polygon}[self.family]

    def pose(self, polygon):
        centre = middle(polygon)
        return frozenset(self.grid.direction(centre, place) for place in self.places(polygon))

    def find_probes(self, tile):
        """Each is a pixel, the terrain wanted there, and its offset from the tile's middle."""
        wanted = [self.values[site] for site in tile.sites]
        if self.family != "corner":
            wanted = [min(wanted[0], value) for value in wanted[1:]]
        if self.family == "blob":
            wanted[4:] = [min(wanted[4 + i], wanted[i], wanted[(i + 3) % 4]) for i in range(4)]
        centre = middle(tile.polygon)
        share = {"corner": .72, "edge": .75, "blob": .85}[self.family]
        return [(tuple(map(math.floor, towards(centre, place, share))), terrain,
                 (place[0] - centre[0], place[1] - centre[1]))
                for place, terrain in zip(self.places(tile.polygon), wanted)]


def paint_wedges(scene, listing):
    """Within the guide's outlines, gives each place of each tile a colour of its own, at half
    opacity so that a pixel drawn twice shows. Returns what each colour means."""
    sheet = read_json(RULES)["sheets"]["tiles"]
    (width, height), (dx, dy) = sheet["tile_size"], sheet.get("offset", (0, 0))
    guide = picture("tiles.png")
    columns = guide.width // (width + sheet["spacing"])
    art = Image.new("RGB", guide.size)
    meanings = {}
    for number, terrains in enumerate(listing):
        polygon = scene.poses[frozenset(terrains)]
        left, bottom = min(x for x, _ in polygon), max(y for _, y in polygon)
        polygon = [(x - left - dx, y - bottom + height - dy) for x, y in polygon]
        centre = middle(polygon)
        places = clockwise(scene.places(polygon))
        tile = Image.new("RGB", (width, height))
        for i, place in enumerate(places):
            color = (number % 256, number // 256 * 64, i * 32)
            meanings[color] = (number, terrains[scene.grid.direction(centre, place)],
                               (place[0] - centre[0], place[1] - centre[1]))
            rim = (middle([places[i - 1], place]), place,
                   middle([place, places[(i + 1) % len(places)]]))
            ImageDraw.Draw(tile).polygon([centre] + [towards(centre, p, 4) for p in rim], color)
        art.paste(tile, (sheet["margin"] + number % columns * (width + sheet["spacing"]),
                         sheet["margin"] + number // columns * (height + sheet["spacing"])))
    art.putalpha(guide.getchannel("A").point(lambda alpha: HALF * (alpha > 0)))
    art.save("tiles.png")
    return meanings


def opacities(image, polygons):
    """The least and the greatest alpha well within the polygons' union."""
    width, height = image.size
    mask = Image.new("L", image.size)
    pen = ImageDraw.Draw(mask)
    for polygon in polygons:
        pen.polygon(polygon, fill=255)
    mask = mask.crop((-3, -3, width + 3, height + 3)).filter(ImageFilter.BoxBlur(3))
    mask = mask.crop((3, 3, width + 3, height + 3)).point(lambda level: 255 * (level == 255))
    found = [alpha for alpha, count in enumerate(image.getchannel("A").histogram(mask)) if count]
    return found[0], found[-1]
