"""From a picture's file to what a scene holds. No Qt."""

import re
import struct
from collections.abc import Collection
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ExifTags, ImageCms
from PIL.Image import Transpose

from statlearn_app.drawing.image import MOST_PIXELS, Image, kind_of
from statlearn_app.drawing.svg import figure
from statlearn_app.lesson.scene import LARGEST_PICTURE, Scene
from statlearn_app.runtime import svg_pixels
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted
from statlearn_core import InputError
from statlearn_core.tables.text import read_bytes

LARGEST = 2560, 1440  # pixels
_GLANCE = 0.3  # of a drawing's size, at which it is tried
FORMATS = "PNG", "JPEG", "GIF", "BMP", "TIFF"
_MOST_FILE_BYTES, _MOST_FILE_PIXELS = 100 * 1024**2, 80_000_000
_MOST_COLOURS, _LARGEST_PNG = 20_000, 1024**2  # of a drawing; bytes
_TOO_LARGE = f"It has more than {_MOST_FILE_PIXELS // 10**6} million pixels. Scale it down first."
_BOMBS = PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning
_CAMERA_NOTES = frozenset(["exif", "xmp", "photoshop", "mp", "Raw profile type exif"])
_UPRIGHT = {  # by EXIF's orientation
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}


def as_held(data: bytes, page: int | None = None) -> bytes:
    """A file that a lesson's source names, or a `page` of it, from 1, if it is a PDF.

    What a scene can hold stays as it is, so that converting a lesson loses nothing.
    """
    if data.startswith(b"%PDF-"):
        return _from_pdf(data, page)
    if page is not None:
        raise InputError("It is no PDF, so it has no pages.")
    return data if _is_fit_to_hold(data) else from_bytes(data)


def from_file(path: Path) -> bytes:
    return from_bytes(read_bytes(path, _MOST_FILE_BYTES))


def from_bytes(data: bytes) -> bytes:
    """Upright, on white, in sRGB, no larger than a screen needs, and without the camera's notes.

    An SVG drawing stays as it is.
    """
    if kind_of(data) == "svg":
        return _checked_drawing(data)
    try:
        with PIL.Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > _MOST_FILE_PIXELS:
                raise PIL.Image.DecompressionBombError
            opened.draft(None, (min(LARGEST),) * 2)
            opened.load()  # which turns a TIFF upright, and drops its orientation
            profile = opened.info.get("icc_profile")
            picture = _on_white(_in_eight_bits(_upright(opened)))
    except PIL.UnidentifiedImageError:
        raise InputError(_why_unknown(data)) from None
    except _BOMBS:
        raise InputError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise InputError("The picture is damaged or cut short.") from None
    picture.thumbnail(LARGEST, PIL.Image.Resampling.LANCZOS)
    return packed(_in_srgb(picture, profile))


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
    return Scene(
        title=title, note=Markdown(f"![]({picture.name})"), hidden=("title",), pictures=(picture,)
    )


def _checked_drawing(data: bytes) -> bytes:
    if len(data) > LARGEST_PICTURE:
        raise InputError(f"An SVG may take {LARGEST_PICTURE // 1024**2} MB. Save it as PNG.")
    if svg_pixels.drawn(figure.read(data).svg, _GLANCE).getextrema() == ((255, 255),) * 3:
        raise InputError("Drawn on white, as a lesson's pictures are, it shows nothing.")
    return data


def _from_pdf(data: bytes, number: int | None) -> bytes:
    from statlearn_app.teaching.importing import deck_layout, pdf_pages

    with pdf_pages.opened(data) as document:
        pages = counted(len(document), "page")
        if number is None and len(document) > 1:
            raise InputError(f"It has {pages}. Say which one to show.")
        if number is not None and not 1 <= number <= len(document):
            raise InputError(f"It has {pages}, and so no page {number}.")
        at, is_beamers = (number or 1) - 1, deck_layout.is_beamers(document)
    slide = deck_layout.sheets_in(data)[at].slide if is_beamers else None
    if is_beamers and not slide:
        raise InputError(f"Page {at + 1} holds only Beamer's notes, which are not for the class.")
    with pdf_pages.opened(data) as document:
        slide = slide or deck_layout.slide_on(document, at)
        with pdf_pages.page_of(document, at) as page:
            return packed(pdf_pages.drawn(page, slide))


def _is_fit_to_hold(data: bytes) -> bool:
    """A whole PNG or JPEG that needs nothing mended, and tells nothing of a camera or a place."""
    if kind_of(data) not in ("png", "jpeg") or len(data) > LARGEST_PICTURE:
        return False
    try:
        with PIL.Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                return False
            opened.load()
            return _CAMERA_NOTES.isdisjoint(opened.info)
    except (OSError, SyntaxError, ValueError, EOFError, *_BOMBS):
        return False


def _upright(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Not by `ImageOps.exif_transpose`, which writes the tags back and fails on an odd one."""
    with suppress(SyntaxError, struct.error):  # damaged tags do not spoil the picture
        if (turn := picture.getexif().get(ExifTags.Base.Orientation)) in _UPRIGHT:
            return picture.transpose(_UPRIGHT[turn])
    return picture


def _in_eight_bits(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Deeper greys are scaled, since `convert` would clip them."""
    if picture.mode.startswith("I;16"):
        return picture.convert("I").point(lambda grey: grey / 257)
    if picture.mode not in ("I", "F"):
        return picture
    # These hold shares of white, or else measurements, whose range only their values tell.
    values = np.array(picture, np.float64)
    known = np.isfinite(values)
    black, white = values.min(where=known, initial=np.inf), values.max(where=known, initial=-np.inf)
    if black < 0 or white > 1:
        values -= black
        values /= white - black or 1
    values[np.isnan(values)] = 1
    values *= 255  # in place, since a picture may be very large
    return PIL.Image.fromarray(values.clip(0, 255, values).round(out=values).astype(np.uint8))


def _on_white(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Or a plot's black lines would vanish in the dark theme. It stays in its profile's mode."""
    is_grey = PIL.Image.getmodebase(picture.mode) == "L"
    mode = "L" if is_grey else "CMYK" if picture.mode == "CMYK" else "RGB"
    if not picture.has_transparency_data:
        return picture.convert(mode)
    picture, paper = picture.convert("RGBA"), PIL.Image.new(mode, picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def _in_srgb(picture: PIL.Image.Image, profile: bytes | None) -> PIL.Image.Image:
    """A profile that is damaged, or is for another mode, says nothing about the colours."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            change = ImageCms.buildTransform(BytesIO(profile), screen, picture.mode, "RGB")
            return change.apply(picture)
    return picture.convert("RGB")


def _why_unknown(data: bytes) -> str:
    if not data:
        return "It is empty."
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        return "The picture is damaged or cut short."
    if data.startswith((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")):
        return "It is a damaged TIFF, or a kind that cannot be read. Save it as PNG first."
    if data.startswith(b"%PDF"):
        return "It is a PDF, which Lessons > Import turns into scenes of their own."
    if data.startswith(b"\x1f\x8b"):
        return "It is compressed. Save it as a plain SVG or PNG file first."
    if b"<\0s\0v\0g\0" in data[:4000]:
        return "It is an SVG drawing in UTF-16. Save it as UTF-8 first."
    return f"It is no {', '.join(FORMATS)} or SVG picture."
