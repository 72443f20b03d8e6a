"""PNG files of every kind, written from the specification; Pillow writes only some."""
import struct
import zlib

GRAY, RGB, INDEXED, GRAY_ALPHA, RGBA = 0, 2, 3, 4, 6
# Each pass's first column and row, and its steps.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def of_stream(width, height, stream, depth=8, kind=GRAY, interlaced=False, extra=b""):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + chunk(b"IDAT", stream)
            + chunk(b"IEND", b""))


def of_samples(rows, depth, kind, interlaced, extra=b""):
    """Each pixel is a tuple of samples."""
    raw = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::down]:
            bits = "".join(f"{each:0{depth}b}" for pixel in row[left::across] for each in pixel)
            bits += "0" * (-len(bits) % 8)
            raw += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big") if bits else b""
    return of_stream(len(rows[0]), len(rows), zlib.compress(raw), depth, kind, interlaced, extra)
