"""A picture's file without what it says of its maker, its camera or its place.

Whole parts of the file are left out, so no pixel is decoded or changed. What tells the colours
stays, and of EXIF only the orientation does.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

from statlearn_app.drawing.image import kind_of

_PNG_SHOWN = re.compile(rb"IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|mDCV|cLLI|sBIT|pHYs")
_WEBP_SHOWN = re.compile(rb"VP8[ LX]|ALPH|ICCP|ANIM|ANMF")
_WEBP_FLAGS, _WEBP_HAS_NOTES = 20, 0b1100
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")  # of a JPEG's segment, or of its end
_START_OF_SCAN, _END, _JFIF, _EXIF, _COMMENT = 0xDA, 0xD9, 0xE0, 0xE1, 0xFE
_ON_COLOURS = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_EXIF_NAME, _ORIENTATION = b"Exif\0\0", 0x0112


def without_metadata(data: bytes) -> bytes:
    """Of a PNG, JPEG or WebP file. A clean one, or one of another kind, is returned itself."""
    if kind_of(data) == "png":
        parts = list(_png_parts(data))
    elif kind_of(data) == "jpeg":
        parts = list(_jpeg_parts(data))
    elif data.startswith(b"RIFF") and data[8:16] == b"WEBPVP8X" and data[_WEBP_FLAGS:]:
        return _webp(data)
    else:
        return data
    clean = b"".join(parts)
    return data if clean == data else clean


def _png_parts(data: bytes) -> Iterator[bytes | memoryview]:
    view, at, kind = memoryview(data), 8, b""
    yield view[:at]
    while at < len(data) and kind != b"IEND":
        kind, end = data[at + 4 : at + 8], at + 12 + int.from_bytes(view[at : at + 4])
        if _PNG_SHOWN.fullmatch(kind):
            yield view[at:end]
        elif kind == b"eXIf" and (turn := _orientation_alone(data[at + 8 : end - 4])):
            yield len(turn).to_bytes(4) + kind + turn + zlib.crc32(kind + turn).to_bytes(4)
        at = end


def _jpeg_parts(data: bytes) -> Iterator[bytes | memoryview]:
    """What follows the end is left out too, since a phone puts further pictures there."""
    view, at, has_exif = memoryview(data), 2, False
    yield view[:at]
    while found := _MARKER.search(data, at):
        start, kind = found.start(), found[0][1]
        if kind == _END:
            yield found[0]
            return
        at = start + 2 + max(int.from_bytes(view[start + 2 : start + 4]), 2)
        body = data[start + 4 : at]
        if kind == _START_OF_SCAN:
            following = _MARKER.search(data, at)
            at = following.start() if following else len(data)
            yield view[start:at]
        elif kind == _JFIF and body.startswith(b"JFIF\0"):
            yield _segment(kind, body[:12].ljust(14, b"\0"))  # with no thumbnail
        elif kind == _EXIF and body.startswith(_EXIF_NAME) and not has_exif:
            has_exif = True
            if turn := _orientation_alone(body.removeprefix(_EXIF_NAME)):
                yield _segment(kind, _EXIF_NAME + turn)
        elif not _JFIF <= kind <= _COMMENT or body.startswith(_ON_COLOURS.get(kind, ())):
            yield view[start:at]


def _segment(kind: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, kind, len(body) + 2) + body


def _orientation_alone(exif: bytes) -> bytes:
    """EXIF with that one tag. It is empty if the picture is upright, or the tags are damaged."""
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (first,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, kind, values, turn = struct.unpack_from(f"{order}HHIH", exif, at)
            if (tag, kind, values) == (_ORIENTATION, 3, 1) and 2 <= turn <= 8:
                return struct.pack(">2sHIHHHIHHI", b"MM", 42, 8, 1, tag, kind, values, turn, 0, 0)
    return b""


def _webp(data: bytes) -> bytes:
    clean, at = bytearray(data[:12]), 12
    while at < len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        end = at + 8 + size + size % 2
        if _WEBP_SHOWN.fullmatch(data[at : at + 4]):
            clean += data[at:end]
        at = end
    if clean[_WEBP_FLAGS:]:
        clean[_WEBP_FLAGS] &= ~_WEBP_HAS_NOTES
    clean[4:8] = (len(clean) - 8).to_bytes(4, "little")
    return bytes(clean)
