"""What one lab can hand to another, besides points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VcDimension:
    value: int
