"""A formula looks the same on screen, in a PDF, in an SVG file and in a web page."""

import base64
import re
from io import BytesIO

import numpy as np
import PIL.Image
import pypdfium2
import pytest
import resvg_py
from PySide6.QtCore import QRectF, QSize

from statlearn_app.drawing.web import note_html
from statlearn_app.runtime import theme, typesetter
from statlearn_app.widgets.export import figures

LATEX = (
    r"\cancel{x}+\boxed{\color{red}\sqrt{\frac{1}{n}}}\le\underbrace{\left\|w^2\right\|}_{\text{a}}"
    r"\begin{array}{c|c}1&2\\\hline 3&4\end{array}"
)
WIDTH = 1600


class Figure:
    def __init__(self):
        self.renderer = typesetter.drawn(LATEX)
        box = self.renderer.viewBoxF()
        self.rect = QRectF(0, 0, WIDTH, round(WIDTH * box.height() / box.width()))

    def size(self):
        return QSize(WIDTH, int(self.rect.height()))

    def accessibleName(self):
        return "A formula"

    def paint_figure(self, painter):
        self.renderer.render(painter, self.rect)


def by_resvg(svg):
    png = resvg_py.svg_to_bytes(svg_string=svg.decode(), width=WIDTH, dpi=96, background="white")
    return PIL.Image.open(BytesIO(bytes(png)))


def in_pdf(figure):
    return pypdfium2.PdfDocument(figures.as_file(figure, ".pdf"))[0].render().to_pil()


def in_svg(figure):
    return by_resvg(figures.as_file(figure, ".svg"))


def in_web_page(figure):
    (encoded,) = re.findall('base64,([^"]*)', note_html(f"$${LATEX}$$"))
    size = f'width="{WIDTH}" height="{figure.size().height()}"'  # resvg rounds a size first
    svg = base64.b64decode(encoded)
    return by_resvg(re.sub(rb'width="\S*" height="\S*"', size.encode(), svg, count=1))


@pytest.mark.parametrize("exported", [in_pdf, in_svg, in_web_page])
def test_other_renderers_draw_what_qt_does(application, exported):
    theme.apply("light")
    figure = Figure()
    screen = PIL.Image.open(BytesIO(figures.as_file(figure, ".png", WIDTH)))
    ours, theirs = (
        255 - np.array(image.convert("RGB").resize((100, 25), PIL.Image.Resampling.BOX), float)
        for image in (screen, exported(figure))
    )
    assert ours.mean() > 10
    assert theirs.sum() == pytest.approx(ours.sum(), rel=0.05)
    assert abs(ours - theirs).max() < 40


def test_a_web_page_sets_a_formula_on_the_baseline():
    depths = [
        float(re.search(r"vertical-align:(-?[\d.]+)em", note_html(f"a ${latex}$"))[1])
        for latex in ("T", "y", r"\dfrac{1}{y}")
    ]
    assert depths == pytest.approx([0, -0.25, -1], abs=0.06)


def test_a_web_page_gives_a_faulty_formula_with_its_cause():
    assert r"<code>$a&lt;\foo$</code> [unknown command \foo]" in note_html(r"$a<\foo$")
