"""A user's glTF modules, and a viewer's reading of a scene, without tileknit's code."""
import json
import struct
from pathlib import Path

from support import noise
from voxels import positions, read_gltf

CORNERS = [up + north + west for up in "DU" for north in "NS" for west in "WE"]
# No turn or mirror of the cube maps this triangle to itself.
MARKER = [(0, 0, 0), (.0625, 0, 0), (0, .125, .03125)]


def corner_offset(name):
    """From a cube's centre, as east, south and up."""
    return tuple(.5 if letter in name else -.5 for letter in "ESU")


def write_marked_modules(listing, path="mine.gltf"):
    """Each module has a textured marker halfway to each of its filled corners, two levels down.
    The buffer and the texture are files beside it."""
    nodes, roots = [], []
    for number, terrains in enumerate(listing):
        first = len(nodes)
        for name in filter(terrains.get, CORNERS):
            east, south, up = corner_offset(name)
            # This undoes its parent's half turn, and its grandparent's scale.
            nodes.append({"name": name, "mesh": 0, "translation": [-east, up, -south]})
        markers = list(range(first, len(nodes)))
        nodes.append({"rotation": [0, 1, 0, 0], **({"children": markers} if markers else {})})
        nodes.append({"name": "tile-" + "".join(str(terrains[name]) for name in CORNERS),
                      "children": [len(nodes) - 1], "scale": [.5, .5, .5],
                      "translation": [3 * number, 0, 7]})
        roots.append(len(nodes) - 1)
    Path("mine data.bin").write_bytes(struct.pack("<15f", *sum(MARKER, ()), 0, 0, 1, 0, 0, 1))
    noise(4, 4).save("paint.png")
    Path(path).write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": roots}], "nodes": nodes,
        "buffers": [{"uri": "mine%20data.bin", "byteLength": 60}],
        "bufferViews": [{"buffer": 0, "byteLength": 36, "target": 34962},
                        {"buffer": 0, "byteOffset": 36, "byteLength": 24, "target": 34962}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [.0625, .125, .03125]},
                      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "images": [{"uri": "paint.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1},
                                    "material": 0}]}]}))


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def in_parent(node, point):
    if "matrix" in node:
        return [sum(node["matrix"][4 * i + row] * value for i, value in enumerate((*point, 1)))
                for row in range(3)]
    point = [value * scale for value, scale in zip(point, node.get("scale", (1, 1, 1)))]
    *axis, w = node.get("rotation", (0, 0, 0, 1))
    once = cross(axis, point)
    return [value + 2 * w * a + 2 * b + shift for value, a, b, shift
            in zip(point, once, cross(axis, once), node.get("translation", (0, 0, 0)))]


def instances(path):
    """For each instance of the first layer: its name, and the points of each mesh below it as east,
    south and up."""
    document, buffer = read_gltf(path)
    nodes = document["nodes"]

    def meshes(node):
        found = [positions(document, buffer, primitive) for primitive
                 in (document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else ())]
        found += [points for child in node.get("children", ()) for points in meshes(nodes[child])]
        return [[in_parent(node, point) for point in points] for points in found]

    layer = nodes[document["scenes"][0]["nodes"][0]]
    for node in (nodes[child] for child in layer["children"]):
        yield node["name"], [[(x, z, y) for x, y, z in (in_parent(layer, p) for p in points)]
                             for points in meshes(node)]
