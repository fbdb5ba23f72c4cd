"""Writes Aseprite files of one layer, as laid out in Aseprite's docs/ase-file-specs.md."""

import struct
import zlib
from typing import NamedTuple

from PIL import Image

FILE_MAGIC, FRAME_MAGIC = 0xA5E0, 0xF1FA
LAYER_CHUNK, CEL_CHUNK, TAGS_CHUNK = 0x2004, 0x2005, 0x2018
HEADER_SIZE, BITS_PER_PIXEL, OPAQUE = 128, 32, 255
LAYERS_HAVE_OPACITY, VISIBLE_AND_EDITABLE, COMPRESSED_IMAGE = 1, 3, 2


class Frame(NamedTuple):
    picture: Image.Image
    milliseconds: int


class Tag(NamedTuple):
    """An animation that plays forwards and loops."""

    name: str
    first: int
    last: int


def string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def block(kind: int, body: bytes) -> bytes:
    """The file, a frame and a chunk all start with their size and their kind."""
    return struct.pack("<IH", 6 + len(body), kind) + body


def layer_chunk(name: str) -> bytes:
    return block(LAYER_CHUNK, struct.pack("<H10xB3x", VISIBLE_AND_EDITABLE, OPAQUE) + string(name))


def tags_chunk(tags: list[Tag]) -> bytes:
    entries = b"".join(struct.pack("<HH13x", tag.first, tag.last) + string(tag.name) for tag in tags)
    return block(TAGS_CHUNK, struct.pack("<H8x", len(tags)) + entries)


def cel_chunk(picture: Image.Image) -> bytes:
    fields = struct.pack("<6xBH7xHH", OPAQUE, COMPRESSED_IMAGE, *picture.size)
    return block(CEL_CHUNK, fields + zlib.compress(picture.tobytes()))


def header(frame_count: int, size: tuple[int, int]) -> bytes:
    """What follows the file's size and kind."""
    default_milliseconds, pixel_shape, grid_size = 100, (1, 1), size
    fields = struct.pack("<4HIH", frame_count, *size, BITS_PER_PIXEL, LAYERS_HAVE_OPACITY, default_milliseconds)
    return (fields + struct.pack("<14x2B4x2H", *pixel_shape, *grid_size)).ljust(HEADER_SIZE - 6, b"\0")


def encode(layer: str, frames: list[Frame], tags: list[Tag]) -> bytes:
    body = header(len(frames), frames[0].picture.size)
    for index, frame in enumerate(frames):
        chunks = [layer_chunk(layer), tags_chunk(tags)] if index == 0 else []
        chunks.append(cel_chunk(frame.picture))
        # The format has the number of chunks in an old field and a new one.
        fields = struct.pack("<HH2xI", len(chunks), frame.milliseconds, len(chunks))
        body += block(FRAME_MAGIC, fields + b"".join(chunks))
    return block(FILE_MAGIC, body)
