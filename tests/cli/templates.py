"""Makes templates, and maps and art to go with them."""
import itertools
import json
import random
from pathlib import Path

from support import SCHEMA, Case, noise, picture, read_json

RULES = "tiles.knit.json"


def symbols(terrains):
    return ".#" if terrains == 2 else ".123456789"[:terrains]


def plant(groups, mixes, terrains, seed=1):
    """Gives sites values so that as many of the mixes as will fit occur. A group is a kind and its
    sites, and a mix is a kind and their values."""
    dice = random.Random(seed)
    values, pending = {}, list(mixes)
    dice.shuffle(pending)
    for kind, sites in groups:
        fixed = [(i, values[site]) for i, site in enumerate(sites) if site in values]
        mix = next((mix for mix in pending
                    if mix[0] == kind and all(mix[1][i] == value for i, value in fixed)), None)
        if mix:
            pending.remove(mix)
            values.update(zip(sites, mix[1]))
    for _, sites in groups:
        for site in sites:
            values.setdefault(site, dice.randrange(terrains))
    return values


def random_voxels(size, terrains, seed=1):
    dice = random.Random(seed)
    return {at: dice.randrange(terrains) for at in itertools.product(*map(range, size))}


def slices(voxels, terrains):
    width, height, depth = (last + 1 for last in max(voxels))
    return [row for z in range(depth) for row in [
        "".join(symbols(terrains)[voxels[x, y, z]] for x in range(width))
        for y in range(height)] + [""]][:-1]


class TemplateCase(Case):
    def template(self, grid, *words, art="tiles.png", **options):
        """Writes the art and RULES. Returns each tile's terrains, by direction."""
        for name, value in options.items():
            words += ("--" + name.replace("_", "-"), value)
        lines = self.run_command("template", "--grid", grid, *words, "--force", "--list",
                                 "-o", art).stdout.splitlines()
        return [{word[:-2]: int(word[-1]) for word in line.split() if "=" in word}
                for line in lines]

    def save(self, rules):
        SCHEMA.validate(rules)
        Path(RULES).write_text(json.dumps(rules))

    def scramble(self):
        """Replaces the guide sheet with art in which every pixel matters."""
        guide = picture("tiles.png")
        art = noise(*guide.size)
        art.putalpha(guide.getchannel("A").point(lambda alpha: 255 * (alpha > 0)))
        art.save("tiles.png")

    def tile_cleanly(self, rows, *words):
        self.assertEqual(self.tile(rows, RULES, "--strict", "--quiet", *words).stderr, "")

    def explain(self, at, *words):
        return self.run_command("explain", "map.txt", "--rules", RULES, "--at", at, *words).stdout

    def the_set(self):
        rules = read_json(RULES)
        return rules, rules["layers"][0]["sets"][0]
