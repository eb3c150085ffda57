"""A picture that travels inside a lesson."""

import msgspec

MOST_PIXELS = 20_000_000


class Image(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: str  # by which a note shows it
    data: bytes  # a PNG or JPEG file

    def __repr__(self) -> str:
        return f"Image({self.name!r}, {len(self.data):,} bytes)"
