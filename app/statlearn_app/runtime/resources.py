"""Where the icons and fonts are, in a wheel, a bundle or a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    packaged = _PACKAGE / "_resources"
    return (packaged if packaged.is_dir() else _PACKAGE.parent.parent / "resources").joinpath(
        *parts
    )
