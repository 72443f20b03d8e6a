"""Reads glTF and writes .vox without tileknit's code, to check its 3D files against."""
import base64
import collections
import json
import struct


def read_gltf(path):
    """The JSON and the one buffer of a self-contained .gltf or .glb."""
    with open(path, "rb") as file:
        data = file.read()
    if data[:4] == b"glTF":
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        return json.loads(data[20:end]), data[end + 8:]
    document = json.loads(data)
    uri = document["buffers"][0]["uri"] if "buffers" in document else ","
    return document, base64.b64decode(uri.split(",")[1])


def positions(document, buffer, primitive):
    accessor = document["accessors"][primitive["attributes"]["POSITION"]]
    view = document["bufferViews"][accessor["bufferView"]]
    start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
    return [struct.unpack_from("<3f", buffer, start + i * view.get("byteStride", 12))
            for i in range(accessor["count"])]


def triangles(path):
    """Of a scene made from template modules: in map space, wound as a viewer would take them."""
    document, buffer = read_gltf(path)
    for node in document.get("nodes", []):
        if "mesh" not in node:
            continue
        matrix = node.get("matrix") or [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *node["translation"], 1]
        mirrored = determinant(matrix[0:3], matrix[4:7], matrix[8:11]) < 0
        for primitive in document["meshes"][node["mesh"]]["primitives"]:
            points = [tuple(sum(matrix[4 * i + row] * value for i, value in enumerate((*point, 1)))
                            for row in (0, 2, 1))
                      for point in positions(document, buffer, primitive)]
            for i in range(0, len(points), 3):
                # Going back to map space is itself a mirroring.
                yield points[i:i + 3][::1 if mirrored else -1]


def determinant(a, b, c):
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))


def is_closed(faces):
    """Whether every edge is run along exactly once in each direction."""
    edges = collections.Counter((face[i - 1], face[i]) for face in faces for i in range(3))
    return all(a != b and count == 1 == edges[b, a] for (a, b), count in edges.items())


def volume(faces):
    """Positive for a closed surface that faces outwards."""
    return sum(determinant(*face) for face in faces) / 6


def vox_chunk(name, *fields):
    """A field is an integer, a dictionary of strings, or bytes."""
    def pack(field):
        if isinstance(field, dict):
            return pack(len(field)) + b"".join(pack(len(text.encode())) + text.encode()
                                               for pair in field.items() for text in pair)
        return struct.pack("<i", field) if isinstance(field, int) else field
    content = b"".join(map(pack, fields))
    return name.encode() + struct.pack("<ii", len(content), 0) + content


def vox_model(size, voxels):
    """Each voxel is x, y, z and a palette index, in MagicaVoxel's axes."""
    return vox_chunk("SIZE", *size) + vox_chunk("XYZI", len(voxels), *map(bytes, voxels))


def vox_file(*chunks, version=150):
    body = b"".join(chunks)
    return b"VOX " + struct.pack("<i4sii", version, b"MAIN", 0, len(body)) + body
