"""From a picture's file to what a scene holds. No Qt."""

import re
from collections.abc import Collection
from io import BytesIO
from pathlib import Path

import PIL.Image
from PIL import ImageOps

from statlearn_app.drawing.image import Image
from statlearn_app.lesson.scene import Scene
from statlearn_core import InputError
from statlearn_core.tables.text import read_bytes

LARGEST = 2560, 1440  # pixels
FORMATS = "PNG", "JPEG", "GIF", "BMP", "TIFF"
_MOST_FILE_BYTES, _MOST_FILE_PIXELS = 100 * 1024**2, 80_000_000
_MOST_COLOURS, _LARGEST_PNG = 20_000, 1024**2  # of a drawing; bytes
_TOO_LARGE = f"It has more than {_MOST_FILE_PIXELS // 10**6} million pixels. Scale it down first."


def from_file(path: Path) -> bytes:
    return from_bytes(read_bytes(path, _MOST_FILE_BYTES))


def from_bytes(data: bytes) -> bytes:
    """Upright, on white, no larger than a screen needs, and without the camera's notes."""
    try:
        with PIL.Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > _MOST_FILE_PIXELS:
                raise PIL.Image.DecompressionBombError
            opened.draft(None, (min(LARGEST),) * 2)
            ImageOps.exif_transpose(opened, in_place=True)
            picture = _on_white(opened)
    except PIL.UnidentifiedImageError:
        raise InputError(_why_unknown(data)) from None
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning):
        raise InputError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError("The picture is damaged or cut short.") from None
    picture.thumbnail(LARGEST, PIL.Image.Resampling.LANCZOS)
    return packed(picture)


def packed(picture: PIL.Image.Image) -> bytes:
    """A drawing as PNG, which keeps its text exact, and a photograph as JPEG."""
    picture.info.clear()
    if picture.getcolors(_MOST_COLOURS):
        picture.save(saved := BytesIO(), "PNG", compress_level=4)
        if saved.tell() <= _LARGEST_PNG:
            return saved.getvalue()
    picture.save(saved := BytesIO(), "JPEG", quality=88, subsampling=0)
    return saved.getvalue()


def name_for(wanted: str, taken: Collection[str] = ()) -> str:
    """One that needs no quoting in Markdown."""
    name = stem = "-".join(re.findall(r"[^\W_]+", wanted))[:40] or "picture"
    count = 1
    while name in taken:
        name = f"{stem}-{(count := count + 1)}"
    return name


def slide_of(title: str, picture: Image) -> Scene:
    """The picture fills the screen."""
    return Scene(title=title, note=f"![]({picture.name})", hidden=("title",), pictures=(picture,))


def _on_white(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Or a plot's black lines would vanish in the dark theme."""
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        picture = picture.convert("I").point(lambda grey: grey / 257)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    picture, paper = picture.convert("RGBA"), PIL.Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def _why_unknown(data: bytes) -> str:
    if not data:
        return "It is empty."
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        return "The picture is damaged or cut short."
    if data.startswith(b"%PDF"):
        return "It is a PDF, which Lessons > Import turns into scenes of their own."
    if b"<svg" in data[:4000]:
        return "It is an SVG drawing, which a lesson cannot hold. Save it as PNG first."
    return f"It is no {', '.join(FORMATS[:-1])} or {FORMATS[-1]} picture."
