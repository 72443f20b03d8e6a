"""Godot's text files, read and drawn as the engine's source says, with none of our code."""
import base64
import re
import struct
from pathlib import Path

from PIL import Image

from support import picture

# In the order of a blob mask's bits.
PEERING = ["top_left_corner", "top_side", "top_right_corner", "left_side", "right_side",
           "bottom_left_corner", "bottom_side", "bottom_right_corner"]
STRING = r'"(?:[^"\\]|\\.)*"'
RECORD = struct.Struct("<hhHHHH")


def numbers(value):
    return [float(each) if "." in each else int(each)
            for each in re.findall(r"(?<![\w.])-?\d+\.?\d*", value)]


def text(value):
    return re.sub(r"\\(.)", r"\1", re.search(STRING, value)[0][1:-1])


class Section(dict):
    """Its properties, as they are written."""

    def __init__(self, header):
        self.tag = header.split()[0]
        self.attributes = {key: text(value) if value[0] == '"' else value
                           for key, value in re.findall(rf"(\w+)=({STRING}|\S+)", header)}

    def pair(self, key, usual):
        return numbers(self[key]) if key in self else [usual, usual]


def read(path):
    sections = []
    for line in Path(path).read_text().splitlines():
        if line.startswith("["):
            sections.append(Section(line[1:-1]))
        elif " = " in line:
            key, value = line.split(" = ", 1)
            assert key not in sections[-1], key
            sections[-1][key] = value
    for section in sections:
        section.file = sections
    return sections


def follow(section, key, root="."):
    """The section or the file that a property names, which must come before it."""
    tag = "ext_resource" if section[key].startswith("Ext") else "sub_resource"
    name = re.search(r'\( ?"?(.*?)"? ?\)', section[key])[1]
    for each in section.file:
        assert each is not section, section[key]
        if each.tag == tag and each.attributes["id"] == name:
            if tag == "sub_resource":
                return each
            assert each.attributes["path"].startswith("res://")
            path = Path(root, each.attributes["path"][6:])
            return read(path)[-1] if path.suffix == ".tres" else path


def decode(value):
    """{(x, y): (source, column, row, alternative)}"""
    if value.startswith("PackedInt32Array"):
        data = b"\0\0" + b"".join(struct.pack("<i", each) for each in numbers(value))
    else:
        data = base64.b64decode(text(value),
                                validate=True) if '"' in value else bytes(numbers(value))
    assert data[:2] == b"\0\0"
    return {each[:2]: each[2:] for each in RECORD.iter_unpack(data[2:])}


def encode(cells, form="base64"):
    data = b"\0\0" + b"".join(RECORD.pack(*at, *tile) for at, tile in cells.items())
    if form == "ints":
        words = [each for each, in struct.iter_unpack("<i", data[2:])]
        return f"PackedInt32Array({str(words)[1:-1]})"
    return (f'PackedByteArray("{base64.b64encode(data).decode()}")' if form == "base64"
            else f"PackedByteArray({str(list(data))[1:-1]})")


def layers(path):
    """Each layer's node, the key of its data, and its cells."""
    return [(node, key, decode(node[key])) for node in read(path) if node.tag == "node"
            for key in node if re.fullmatch(r"tile_map_data|layer_\d+/tile_data", key)]


def marks(tileset, tile):
    """A tile's terrain set, its centre, and its peering terrains by name."""
    atlas = follow(tileset, f"sources/{tile[0]}")
    prefix = f"{tile[1]}:{tile[2]}/{tile[3] & 0xFFF}"
    assert prefix in atlas, tile
    bits = f"{prefix}/terrains_peering_bit/"
    return (int(atlas.get(f"{prefix}/terrain_set", -1)), int(atlas.get(f"{prefix}/terrain", -1)),
            {key[len(bits):]: int(value) for key, value in atlas.items() if key.startswith(bits)})


def centre(tileset, x, y):
    """TileSet::map_to_local"""
    shape, layout, vertical = (int(tileset.get(f"tile_{key}", 0))
                               for key in ("shape", "layout", "offset_axis"))
    if shape and not vertical:
        x, y = [(x + y % 2 / 2, y), (x + (y + 1) % 2 / 2, y), (x + y / 2, y), (x / 2, y * 2 + x),
                ((x + y) / 2, y - x), ((x - y) / 2, y + x)][layout]
        y *= {1: 0.5, 2: 1, 3: 0.75}[shape]
    elif shape:
        x, y = [(x, y + x % 2 / 2), (x, y + (x + 1) % 2 / 2), (x * 2 + y, y / 2), (x, y + x / 2),
                (x + y, (y - x) / 2), (x - y, (y + x) / 2)][layout]
        x *= {1: 0.5, 2: 1, 3: 0.75}[shape]
    width, height = tileset.pair("tile_size", 16)
    return (x + 0.5) * width, (y + 0.5) * height


def frame_at(atlas, cell, seconds):
    durations = []
    while (key := f"{cell}/animation_frame_{len(durations)}/duration") in atlas:
        durations.append(float(atlas[key]) / float(atlas.get(f"{cell}/animation_speed", 1)))
    frame = 0
    while durations and (seconds := seconds - durations[frame]) >= 0:
        frame = (frame + 1) % len(durations)
    columns = int(atlas.get(f"{cell}/animation_columns", 0))
    return (frame % columns, frame // columns) if columns else (frame, 0)


def art(atlas, tile, image, seconds):
    """A tile's pixels and its texture_origin."""
    cell = f"{tile[1]}:{tile[2]}"
    own = f"{cell}/{tile[3] & 0xFFF}"
    assert own in atlas and f"{cell}/0" in atlas, tile
    low, high = [], []
    for place, frame, span, gap, size, margin, spacing in zip(
            tile[1:3], frame_at(atlas, cell, seconds), atlas.pair(f"{cell}/size_in_atlas", 1),
            atlas.pair(f"{cell}/animation_separation", 0), atlas.pair("texture_region_size", 16),
            atlas.pair("margins", 0), atlas.pair("separation", 0)):
        low.append(margin + (place + frame * (span + gap)) * (size + spacing))
        high.append(low[-1] + span * (size + spacing) - spacing)
    assert high[0] <= image.width and high[1] <= image.height, tile
    pixels = image.crop(low + high)
    for key, bit, turn in (("transpose", 0x4000, Image.TRANSPOSE),
                           ("flip_h", 0x1000, Image.FLIP_LEFT_RIGHT),
                           ("flip_v", 0x2000, Image.FLIP_TOP_BOTTOM)):
        if (atlas.get(f"{own}/{key}") == "true") != bool(tile[3] & bit):
            pixels = pixels.transpose(turn)
    return pixels, atlas.pair(f"{own}/texture_origin", 0)


def draw(path, box, root=".", seconds=0, only=None):
    """The part x, y, width, height of a scene of Godot 4."""
    canvas = Image.new("RGBA", box[2:])
    nodes = [node for node in read(path) if node.tag == "node"]
    group = nodes[0]

    def lay(pixels, x, y):
        opacity = numbers(group.get("modulate", "1"))[-1]
        if opacity < 1:
            pixels = pixels.copy()
            pixels.putalpha(pixels.getchannel("A").point(lambda alpha: round(alpha * opacity)))
        x, y = round(x) - box[0], round(y) - box[1]
        if x > -pixels.width and y > -pixels.height:
            canvas.alpha_composite(pixels, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))

    for node in nodes:
        left, top = node.pair("position", 0)
        if "region_rect" in node:
            x, y, width, height = numbers(node["region_rect"])
            pixels = picture(follow(node, "texture", root)).crop((x, y, x + width, y + height))
            for key, flip in ("flip_h", Image.FLIP_LEFT_RIGHT), ("flip_v", Image.FLIP_TOP_BOTTOM):
                pixels = pixels.transpose(flip) if key in node else pixels
            lay(pixels, left + group.pair("position", 0)[0], top + group.pair("position", 0)[1])
        else:
            group = node  # Sprites follow their parent.
        if "tile_set" not in node or only not in (None, node.attributes["name"]):
            continue
        tileset = follow(node, "tile_set", root)
        images, drawn = {}, {}
        for key in [key for key in node if key.endswith(("tile_map_data", "tile_data"))]:
            cells = [(centre(tileset, *at), tile) for at, tile in decode(node[key]).items()]
            for (x, y), tile in sorted(cells, key=lambda each: each[0][::-1]):
                if tile not in drawn:
                    atlas = follow(tileset, f"sources/{tile[0]}", root)
                    if tile[0] not in images:
                        images[tile[0]] = picture(follow(atlas, "texture", root))
                    drawn[tile] = art(atlas, tile, images[tile[0]], seconds)
                pixels, origin = drawn[tile]
                lay(pixels, left + x - pixels.width / 2 - origin[0],
                    top + y - pixels.height / 2 - origin[1])
    return canvas
