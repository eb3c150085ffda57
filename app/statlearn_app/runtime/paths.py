"""Where a path leads, also on drives that cannot tell, and whether its file has changed."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class _Stamp(NamedTuple):
    number: int
    size: int
    modified: int
    changed: int


Stamp = _Stamp | None  # None for a file that cannot be found


def stamp_of(path: Path) -> Stamp:
    """It differs once the file has changed, as far as the disk's clock tells."""
    with suppress(OSError, ValueError):
        found = path.stat()
        return _Stamp(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    return None


def real_path(path: Path) -> Path:
    """The path with its links followed. On Windows, `realpath` raises on some virtual drives."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        return (path.parent / path.readlink() if path.is_symlink() else path).absolute()


def is_same_file(one: Path, other: Path) -> bool:
    """Whether both are one existing file, under any spelling or link."""
    try:
        first, second = one.stat(), other.stat()
    except OSError:
        return False
    if first.st_ino and second.st_ino:  # a drive without file numbers gives 0 for every file
        return os.path.samestat(first, second)
    return real_path(one) == real_path(other)
