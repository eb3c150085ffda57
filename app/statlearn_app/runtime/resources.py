"""Where the icons and fonts are, in a wheel, a bundle or a checkout."""

from pathlib import Path

from statlearn_app.runtime.paths import real_path

_PACKAGE = real_path(Path(__file__)).parent.parent


def resource(*parts: str) -> Path:
    packaged = _PACKAGE / "_resources"
    return (packaged if packaged.is_dir() else _PACKAGE.parent.parent / "resources").joinpath(
        *parts
    )


def font_files() -> list[Path]:
    """Inter, and DejaVu Sans for the signs that it lacks, such as ∪ and ⌈."""
    return [*sorted(resource("fonts").glob("*.otf")), resource("fonts", "DejaVuSans.ttf")]
