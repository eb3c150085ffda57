"""A picture that travels inside a lesson."""

import re
from typing import Literal

import msgspec

MOST_PIXELS = 20_000_000
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?=<).{0,20000}?<(?:\w{1,20}:)?svg[\s>/]", re.DOTALL)


class Image(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: str  # by which a note shows it
    data: bytes  # a PNG, JPEG or SVG file

    def __repr__(self) -> str:
        return f"Image({self.name!r}, {len(self.data):,} bytes)"


def kind_of(data: bytes) -> Literal["png", "jpeg", "svg"] | None:
    """By how the file begins. None if it is of no kind that a scene holds."""
    if data.startswith(b"\x89PNG"):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "svg" if _SVG.match(data) else None
