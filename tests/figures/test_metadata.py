"""A picture leaves a lesson with what it shows, and with nothing else."""

import base64
import re
from io import BytesIO
from pathlib import Path

import PIL.Image
import pytest
from PIL import ExifTags, ImageCms, ImageOps, PngImagePlugin

from statlearn_app.drawing.image import Image
from statlearn_app.drawing.svg import figure
from statlearn_app.lesson.pictures import as_shown
from statlearn_app.lesson.revisions import difference
from statlearn_app.lesson.scene import Exercise, Lesson, Option, Scene
from statlearn_app.runtime import svg_pixels
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.publishing.edition import Edition

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(kind, turn=0, **options):
    picture = PIL.Image.frombytes("RGB", (16, 5), bytes(range(240)))
    if turn:
        exif, text = PIL.Image.Exif(), PngImagePlugin.PngInfo()
        exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = turn, "SECRET"
        exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "SECRET"}
        text.add_text("Author", "SECRET")
        options |= {"exif": exif, "pnginfo": text, "comment": "SECRET", "icc_profile": PROFILE}
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def seen(data):
    picture = PIL.Image.open(BytesIO(data))
    upright = ImageOps.exif_transpose(picture)
    return upright.size, upright.tobytes(), picture.info.get("icc_profile")


def cleaned(data):
    clean = as_shown(Image("a", data))
    assert as_shown(clean) is clean
    return clean.data


def svg(inside):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:s="urn:editor" s:docname="SECRET" '
        f'width="40" height="20"><!-- SECRET --><title>SECRET</title>{inside}</svg>'
    ).encode()


def drawn(data):
    return svg_pixels.drawn(figure.read(data).svg, 0.2).tobytes()


@pytest.mark.parametrize("turn", [1, 6, 7])
@pytest.mark.parametrize("kind,progressive", [("PNG", False), ("JPEG", False), ("JPEG", True)])
def test_only_the_pixels_their_orientation_and_their_colours_stay(kind, progressive, turn):
    data = saved(kind, turn, progressive=progressive) + b"SECRET"
    assert b"SECRET" not in cleaned(data) and seen(cleaned(data)) == seen(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_clean_picture_is_passed_on_itself_and_a_damaged_one_raises_nothing(kind):
    picture, private = Image("a", saved(kind)), saved(kind, 6)
    assert as_shown(picture) is picture
    assert not any(
        b"SECRET" in as_shown(Image("a", private[:at])).data for at in range(len(private))
    )


@pytest.mark.parametrize(
    "inside",
    [
        '<g style="display:none"><text y="9">SECRET</text></g><circle id="SECRET" r="9"/>',
        '<style>/* SECRET */.a{display:none}.b{display:inline}</style><circle class="b" '
        'display="none" r="9"/><g class="a"><text class="b">SECRET</text></g>',
        '<g display="none"><text>SECRET</text><linearGradient id="g"><stop stop-color="red"/>'
        '</linearGradient><circle id="c" r="9"/></g><use href="#c" fill="url(#g)"/>',
        '<defs><text id="t">SECRET</text></defs><use href="#t" opacity="0"/><circle r="9"/>',
        '<text y="9">a<tspan display="none">SECRET</tspan>b</text>',
        '<g visibility="hidden"><circle r="9" visibility="visible"/></g>'
        '<text visibility="hidden">SECRET</text>',
        '<clipPath id="c"><circle r="9" opacity="0"/></clipPath>'
        '<rect width="40" height="20" clip-path="url(#c)"/>',
        '<style>g circle{display:inline}</style><g><circle display="none" r="9"/></g>',
    ],
)
def test_an_svg_keeps_only_what_shows(inside):
    data = svg(inside)
    assert b"SECRET" not in cleaned(data) and drawn(cleaned(data)) == drawn(data)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_inside_an_svg_loses_its_metadata(kind):
    inner = saved(kind, 1)
    address = f"data:image/{kind};base64,{base64.b64encode(inner).decode()}"
    clean = cleaned(svg(f'<image width="16" height="5" href="{address}"/>'))
    kept = base64.b64decode(re.search(rb'base64,([^"]*)', clean)[1])
    assert b"SECRET" in inner and b"SECRET" not in kept and seen(kept) == seen(inner)


@pytest.mark.sweep
@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.svg")), ids=lambda p: p.stem)
def test_the_figures_of_other_programs_are_drawn_as_before(path):
    data = path.read_bytes()
    assert drawn(cleaned(data)) == drawn(data)


def task_with(data):
    options = Option("Yes", True), Option("No")
    return Scene(
        title="Look",
        id="look",
        question="Is it so? ![](a)",
        pictures=(Image("a", data),),
        exercise=Exercise("choice", options=options),
    )


@pytest.mark.parametrize(
    "data", [saved("PNG", 1), saved("JPEG", 6), svg('<circle r="9"/>')], ids=["png", "jpeg", "svg"]
)
def test_what_is_handed_out_is_clean_and_counts_as_the_same_task(data):
    task = task_with(data)
    (copy,), (published,) = (
        student_copy((task,)).scenes,
        Edition.of(Lesson("", {}, (task,)), True).scenes,
    )
    assert b"SECRET" not in copy.pictures[0].data + published.pictures[0].data
    assert not difference(copy, task) and not difference(task_with(data), task)
    assert difference(copy, task_with(saved("JPEG", 3))) == "it has another picture"
