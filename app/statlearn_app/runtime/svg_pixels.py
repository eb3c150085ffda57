"""An SVG figure as pixels, by resvg, which draws as a browser does. No Qt."""

from io import BytesIO

import PIL.Image

from statlearn_app.runtime.resources import font_files
from statlearn_core import InputError

_FAMILY = "Inter"  # resvg drops text whose font it cannot find, so give it one that we ship
_GENERIC = "font", "serif", "sans_serif", "cursive", "fantasy", "monospace"


def drawn(svg: str, zoom: float = 1) -> PIL.Image.Image:
    """On white. `svg` is a `Figure`'s, since resvg would open a file it names."""
    import resvg_py

    families = {f"{generic}_family": _FAMILY for generic in _GENERIC}
    try:
        png = resvg_py.svg_to_bytes(
            svg,
            background="white",
            zoom=zoom,
            dpi=96,
            skip_system_fonts="<text" not in svg,
            font_files=[str(path) for path in font_files()],
            **families,  # type: ignore[arg-type]
        )
    except ValueError as error:
        raise InputError(f"The SVG cannot be drawn: {error}.") from None
    return PIL.Image.open(BytesIO(png)).convert("RGB")
