"""SVG figures are drawn as a browser draws them, and load nothing."""

import base64
from io import BytesIO
from pathlib import Path

import numpy as np
import PIL.Image
import pypdfium2
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from printed import handout
from slide_files import RED, file_of
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.svg import figure
from statlearn_app.drawing.web import note_html
from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.scene import Lesson
from statlearn_app.teaching.importing import pictures
from statlearn_app.widgets.typeset.picture import picture_of
from statlearn_core import InputError

HERE = Path(__file__).parent
WHITE, PURE_RED = [255, 255, 255], [255, 0, 0]
SQUARE = '<rect width="100" height="100" fill="red"/>'
TILE = (
    '<pattern id="p" width="{0}" height="{0}" patternUnits="userSpaceOnUse">'
    '<rect width="10" height="20" fill="red"/></pattern>'
    '<rect width="100" height="100" fill="url(#p)"/>'
)


def svg(body, head=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{head}<svg {names} viewBox="0 0 100 100">{body}</svg>'.encode()


def fixture(name):
    return (HERE / f"{name}.svg").read_bytes()


def painted(data, side=100):
    """On black, as in the dark theme."""
    canvas = QImage(side, side, QImage.Format.Format_RGB888)
    canvas.fill(Qt.GlobalColor.black)
    with QPainter(canvas) as painter:
        picture_of(Image("a", pictures.as_held(data))).render(painter, QRectF(canvas.rect()))
    return np.array(canvas.constBits(), int).reshape(side, side, 3)


def is_vectors(data):
    return isinstance(picture_of(Image("a", data)).drawn, QSvgRenderer)


def test_a_plot_is_vectors_on_white_and_clipped_to_its_axes(application):
    """Its red line runs far past its axes, which take the middle half."""
    row = painted(data := fixture("matplotlib"))[50].tolist()
    assert [row[at] for at in (10, 30, 70, 90)] == [WHITE, PURE_RED, PURE_RED, WHITE]
    assert is_vectors(data)


@pytest.mark.sweep
def test_what_qt_would_draw_wrongly_is_drawn_rightly(application):
    round_clip = '<clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath>'
    pixels = painted(svg(f'{round_clip}<g clip-path="url(#c)">{SQUARE}</g>'))
    assert [pixels[at, at].tolist() for at in (5, 25, 50)] == [WHITE, WHITE, PURE_RED]


def test_a_hatching_is_drawn(application):
    row = painted(svg(TILE.format(20)))[50].tolist()
    assert [row[at] for at in (5, 15, 85, 95)] == [PURE_RED, WHITE] * 2


def test_dvisvgms_own_fonts_give_what_its_paths_give(application):
    fonts, paths = (painted(fixture(f"dvisvgm-{kind}"), 600) for kind in ("fonts", "paths"))
    assert (paths[:100] < 99).any() and np.abs(fonts - paths).max() < 40


def test_arrowheads_take_their_lines_colour_and_lines_of_text_their_places(application):
    pixels = painted(fixture("arrows-and-lines"), 840)
    assert pixels[254, 700].tolist() == [204, 0, 0]  # beside the line, in the head
    inked = (pixels < 99).all(2).any(1)
    assert inked[570:600].any() and inked[655:684].any()


def test_a_label_in_html_gives_way_to_its_text_and_colours_are_the_light_ones(application):
    data = fixture("html-labels")
    assert painted(data)[25, 10].tolist() == [218, 232, 252]
    assert "Learner" in figure.read(data).svg and "cannot display" not in figure.read(data).svg
    with pytest.raises(InputError, match="“Learner” is HTML"):
        figure.read(data.replace(b"Learner</text>", b"Lea...</text>"))


def test_text_in_an_unknown_font_is_not_lost(application):
    assert (painted(svg('<text y="80" style="font: 80px Unheard">H</text>')) < 99).any()


@pytest.mark.sweep
def test_an_embedded_picture_and_short_entities_work(application):
    head = '<!DOCTYPE svg [<!ENTITY side "100">]>'
    address = f"data:image/png;base64,{base64.b64encode(RED).decode()}"
    body = f'<image width="&side;" height="&side;" xlink:href="{address}"/>'
    assert painted(svg(body, head))[50, 50].tolist() == PURE_RED


@pytest.mark.parametrize(
    "data",
    [
        svg('<image href="other.png"/>'),
        svg('<image xlink:href="other.png"/>'),
        svg('<use href="other.png#a"/>'),
        svg('<filter id="f"><feImage href="other.png"/></filter>'),
        svg("<rect style=\"fill: URL( 'other.png#a')\"/>"),
        svg('<style>@import "other.png";</style>'),
        svg("<style>@font-face { src: url(other.png) }</style>"),
        svg("", '<?xml-stylesheet href="other.png"?>'),
        svg("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.png">]>'),
        svg('<image href="&a;"/>', '<!DOCTYPE svg [<!ENTITY a "other.png">]>'),
    ],
)
def test_another_file_is_refused_by_name_also_inside_a_lesson(data):
    with pytest.raises(InputError, match=r"other\.png"):
        pictures.as_held(data)
    slide = pictures.slide_of("A", Image("a", harmless := svg(SQUARE)))
    saved = lesson_format.encode(Lesson("shattering", {}, (slide,)), registry)
    with pytest.raises(InputError, match=r"other\.png"):
        lesson_format.decode(saved.replace(*map(base64.b64encode, (harmless, data))), registry)


def doubling(link):
    return "".join(link.format(at, at + 1) for at in range(25)) + '<g id="a25"/>'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (svg("&b;", '<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>'), "entity b"),
        (svg("&a;" * 9999, f'<!DOCTYPE svg [<!ENTITY a "{"x" * 999}">]>'), "entity a"),
        (svg("<g>" * 101 + "</g>" * 101), "nested"),
        (svg('<g id="a"><use href="#a"/></g>'), "nested"),
        (svg(doubling('<g id="a{0}"><use href="#a{1}"/><use href="#a{1}"/></g>')), "parts"),
        (svg(doubling('<marker id="a{}"><g marker="url(#a{})"><g/></g></marker>')), "parts"),
        (svg('<rect style="filter: blur(9px)"/>'), "a filter"),
        (svg(TILE.format(3000)), "tile"),
        (svg(f'<g transform="scale(300)">{TILE.format(10)}</g>'), "tile"),
        (svg("<style>" + "a{}" * 4000 + "</style>" + "<g/>" * 4000), "rules of CSS"),
        (svg('<use href="#gone"/>'), "called gone"),
        (svg('<image href="data:image/png;base64,AAAA"/>'), "picture in it is damaged"),
        (svg("<flowRoot><flowPara>Words</flowPara></flowRoot>"), "“Words” is flowed"),
        (svg("<meshgradient/>"), "<meshgradient>"),
        (svg("<style>@font-face{src:url(data:font/woff2;base64,AA)}</style>"), "font of its own"),
        (svg('<rect fill="u\\72l(other.png)"/>'), "escaped"),
        (svg('<rect width="50" height="50" fill="white"/>'), "shows nothing"),
        (svg("\n<g>"), "line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        pictures.as_held(data)


def test_a_web_page_gets_nothing_that_runs_or_links():
    link = '<a href="elsewhere.html"><circle r="9" onclick="go()"/></a>'
    page = note_html("![](a)", [Image("a", svg(f"<script>go()</script>{link}"))])
    sent = base64.b64decode(page.split('<img src="data:image/svg+xml;base64,')[1].split('"')[0])
    assert b"<circle" in sent and b"go()" not in sent and b"elsewhere" not in sent


@pytest.mark.sweep
def test_an_opened_figure_is_a_slide_and_vectors_in_the_handout(user):
    user.open_file(HERE / "matplotlib.svg")
    scenes = user.window.workspace.document.state
    assert scenes[0].pictures[0].data == fixture("matplotlib")
    page = pypdfium2.PdfDocument(handout(*scenes))[0]
    assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    assert (np.asarray(page.render().to_pil().convert("RGB")) == PURE_RED).all(2).any()


def test_a_picture_that_a_scene_can_hold_is_kept_and_one_from_a_camera_is_cleaned():
    assert pictures.as_held(RED) == RED
    (tags := PIL.Image.Exif())[PIL.ExifTags.Base.Model] = "Camera"
    held = pictures.as_held(file_of(PIL.Image.open(BytesIO(RED)), "JPEG", exif=tags))
    assert b"Camera" not in held and pictures.as_held(held) == held
