"""A student copy's seed, and the numbers that it gives to each task."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterator
from itertools import count

from statlearn_app.lesson.scene import NUMBERS


def new_seed() -> str:
    return secrets.token_hex(8)


def candidate_numbers(seed: str, task_id: str) -> Iterator[int]:
    """An endless series. Files of format 2 depend on the first, so it must never change."""
    for turn in count():
        text = f"{seed}\n{task_id}\n{turn}" if turn else f"{seed}\n{task_id}"
        yield 1 + int.from_bytes(hashlib.sha256(text.encode()).digest()) % int(NUMBERS.most)


def shuffled(count: int, seed: str) -> list[int]:
    """The numbers below `count`, in the seed's own order."""
    return sorted(range(count), key=lambda at: hashlib.sha256(f"{seed}\n{at}".encode()).digest())


def comparable_name(name: str) -> str:
    """A name without what typing it again might change."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
