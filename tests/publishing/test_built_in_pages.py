"""The built-in lessons as pages, and the pictures of every lab's page in a browser."""

import re
from io import BytesIO

import numpy as np
import PIL.Image
import pytest
from scipy.ndimage import gaussian_filter

from browsing import SIZES, chromium, reading, sideways
from published import Parsed, all_html_in, packs_in
from statlearn_app.__main__ import main
from statlearn_app.labs import registry
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching import built_in
from statlearn_app.teaching.beats import beats_of
from statlearn_app.teaching.publishing import page as pages
from statlearn_app.teaching.publishing.vectors import UNITS, Vectors
from statlearn_app.widgets.export import figures

pytestmark = [pytest.mark.sweep, pytest.mark.timeout(1200)]


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.mark.parametrize("name", [built_in.COURSE, *built_in.LECTURES])
def test_it_is_small_and_whole_and_fits_every_screen(application, browser, tmp_path, name):
    path, scenes = tmp_path / "page.html", built_in.scenes_of(name)
    lesson = resource("lessons", f"{name}.md")
    assert main([str(lesson), "--publish", str(path), "--with-answers"]) == 0
    assert path.stat().st_size < (12e6 if name == built_in.COURSE else 6e6)
    html = path.read_text("utf-8")
    for scene, pack in zip(scenes, packs_in(html), strict=True):
        presses = len(beats_of(scene, 1, is_presented=True)) - bool(scene.exercise)
        steps = len(pack["slides"])
        assert steps >= presses if scene.walks else steps == presses, scene.title
    parsed = Parsed(all_html_in(html))
    assert re.findall(r"\{\{\w+\}\}", parsed.text) == []
    assert re.findall(r"(?:fill|stroke):#\w+", html) == []  # which the dark theme could not change
    pictures = [given for _, given in parsed.elements if given.get("role") == "img"]
    assert pictures and all(given["aria-label"].strip() for given in pictures)
    ids = [given["id"] for _, given in Parsed(html).elements if "id" in given]
    links = {given["href"][1:] for _, given in parsed.elements if given.get("href", "")[:1] == "#"}
    assert len(ids) == len(set(ids)) and links <= set(ids)
    for size in SIZES:
        with reading(browser, path, size) as page:
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            for article in page.locator("main > article").all():
                page.goto(f"{path.as_uri()}#{article.get_attribute('id')}")
                article.wait_for()
                assert sideways(page) == 0, (size, page.url)


def blurred(png):
    colours = np.asarray(PIL.Image.open(BytesIO(png)).convert("RGB"), dtype=float)
    return gaussian_filter(colours, (2, 2, 0))


@pytest.mark.parametrize("lab", registry.LABS)
def test_a_browser_draws_each_figure_as_qt_does(user, browser, lab):
    view, page = user.open(lab), browser.new_page()
    for shown in view.model.pages:
        view.restore(None)
        view.open_page(shown)
        user.wait()
        for figure in view.figures:
            width, height, vectors = figure.size().width(), figure.size().height(), Vectors()
            drawn = vectors.rewritten(figures.as_svg(figure.size(), figure.paint_figure))
            page.set_content(
                f"<style>{pages.style_sheet(vectors)}</style>"
                f'<svg class="figure" viewBox="0 0 {width * UNITS} {height * UNITS}" '
                f'style="width:{width}px;max-width:none">{drawn}</svg>'
            )
            page.evaluate("document.fonts.ready")
            seen = blurred(page.locator(".figure").screenshot())[:height, :width]
            difference = abs(seen - blurred(figures.as_file(figure, ".png", width)))
            assert difference.max() < 40, (shown.title, figure.accessibleName())
