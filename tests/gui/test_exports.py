import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_svmlight_file

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.points import Caption, PointSet
from statlearn_app.runtime import theme
from statlearn_app.shell.window.figure_dialog import FigureDialog
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.plot.chart import Chart
from support import AND

AWKWARD = Caption(
    r"50% \input{x}_&", None, ("=1+1", "<b>b</b> & c"), ("@no", "<i>yes"), "<img src=x>"
)


@pytest.fixture
def view(user):
    view = user.open("perceptron")
    view.load(PointSet.of(*AND, AWKWARD), "Set up")
    user.wait()
    return view


def rows(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def corners(path):
    return np.array(re.findall(r"([-\d.]+),([-\d.]+)", path), dtype=float)


def test_names_stay_text_on_screen_and_in_svg(view):
    assert view.note.describe() == ["<img src=x>"] and "<img" not in view.note.markup
    drawing = ElementTree.fromstring(figures.as_file(view.canvas, ".svg"))
    texts = {text.strip() for text in drawing.itertext()}
    assert {"=1+1", "<b>b</b> & c", "<i>yes"} <= texts


def test_a_figure_leaves_out_the_selection_and_the_screen_keeps_it(user, view):
    plain, unselected = figures.as_file(view.canvas, ".svg"), view.canvas.grab().toImage()
    user.press("Ctrl+A")
    assert figures.as_file(view.canvas, ".svg") == plain
    assert view.canvas.grab().toImage() != unselected


def test_no_grid_line_of_an_svg_is_clipped_away(user):
    svg = ElementTree.fromstring(figures.as_file(user.open("pac").figures[0], ".svg"))
    clips = {f"url(#{clip.get('id')})": clip[0] for clip in svg.iterfind(".//{*}clipPath")}
    grid, directions = f"*[@stroke='{theme.colour('grid').name()}']", set()
    for group in svg.iterfind(".//*[@clip-path]"):
        room = np.ptp(corners(clips[group.get("clip-path")].get("d")), axis=0)
        for line in group.iterfind(grid + "/{*}polyline"):
            extent = np.ptp(corners(line.get("points")), axis=0)
            assert (extent <= room).all()
            directions.add(extent.argmax())
    assert directions == {0, 1}


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis("", -0.3, 0.3), {"−0.2", "0", "0.2"}),
        (Axis("", 1e12 - 4, 1e12), {"999,999,999,998"}),
        (Axis("", -330, 330, "log"), {"10⁻²⁰⁰", "1", "10²⁰⁰"}),
    ],
)
def test_axes_are_labelled_in_our_numbers_at_any_size(qtbot, axis, labels):
    chart = Chart("Chart")
    qtbot.addWidget(chart)
    chart.resize(700, 400)
    chart.show_chart(ChartSpec(axis, axis))
    chart.show()
    QApplication.processEvents()
    texts = list(ElementTree.fromstring(figures.as_file(chart, ".svg")).itertext())
    assert all(texts.count(label) == 2 for label in labels)


def test_points_as_csv_are_safe_in_a_spreadsheet_and_open_again(user, view, tmp_path):
    path = user.export("Points as CSV", tmp_path / "points.csv")
    assert rows(path)[:2] == [
        ["'=1+1", "<b>b</b> & c", "label", "name"],
        ["0.0", "0.0", "-1", "'@no"],
    ]
    user.window.files.open(path)
    user.wait()
    assert (user.points.xy.tolist(), user.points.labels.tolist()) == AND
    assert user.points.caption.source == "points.csv"


def test_points_as_svmlight(user, view, tmp_path):
    X, y = load_svmlight_file(user.export("SVMlight", tmp_path / "points.svm"))
    assert (X.toarray().tolist(), y.tolist()) == AND


def test_the_update_table(user, view, tmp_path):
    table = rows(user.export("updates as CSV", tmp_path / "updates.csv"))
    assert len(table) == 18 and table[-1] == ["17", "8", "B", "0", "1", "-1", "0", "4", "3", "-6"]
    latex = user.export("LaTeX", tmp_path / "updates.tex").read_text("utf-8")
    assert r"50\% \textbackslash{}input\{x\}\_\&" in latex and latex.count("$ & $") == 18 * 6


@pytest.mark.sweep
def test_a_run_as_a_gif_leaves_the_position_alone(user, view, tmp_path):
    user.press("Right")
    with Image.open(user.export("GIF", tmp_path / "run.gif")) as gif:
        assert (gif.n_frames, gif.width) == (19, 900)
    assert view.state.position == 1


def test_a_derivation_as_latex(user, tmp_path):
    user.open("pac")
    latex = user.export("LaTeX", tmp_path / "steps.tex").read_text("utf-8")
    assert latex.isascii() and r"\color" not in latex and r"\approx 244.83" in latex


def test_the_dialog_saves_at_a_chosen_size_and_copies(user, view, tmp_path):
    user.press("Ctrl+E")
    dialog = user.window.findChild(FigureDialog)
    dialog.width_field.chosen.emit(777, None)
    with user.answering(tmp_path / "slide.png"):
        dialog.save.click()
    with Image.open(tmp_path / "slide.png") as image:
        assert image.width == 777
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() == 1920


def test_an_svg_stays_sans_serif_on_a_computer_without_our_fonts(user):
    drawn = figures.as_file(user.view.figures[0], ".svg").decode()
    asked = re.findall(r'<text[^>]*font-family="([^"]*)"', drawn)
    assert asked and all(fonts.endswith(", sans-serif") for fonts in asked)
