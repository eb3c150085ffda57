"""Figures are laid out anew for export, and the window is left as it was."""

from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering.plane.gallery.panel import Gallery
from statlearn_app.shell.window.figure_dialog import FigureDialog
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.export.arrangement import arranged
from support import AND


def dialog_with(user, **choices):
    dialog = FigureDialog(user.window.workspace.view)
    dialog.open()
    for name, value in choices.items():
        getattr(dialog, name).show_value(value)
        getattr(dialog, name).chosen.emit(value, None)
    return dialog


@pytest.fixture
def view(user):
    view = user.open("perceptron")
    view.load(PointSet.of(*AND), "Set up")
    user.wait()
    return view


def test_what_is_saved_or_copied_is_the_preview_though_the_lab_moves_on(user, view, tmp_path):
    dialog = dialog_with(user, ratio=(16, 9), text_size=26)
    shown = dialog.preview.image.copy()
    view.step(3)
    user.wait()
    with user.answering(tmp_path / "slide.png"):
        dialog.save.click()
    assert shown.size().toTuple() == (1920, 1080) and QImage(tmp_path / "slide.png") == shown
    dialog_with(user, ratio=(1, 1)).copy.click()
    assert QApplication.clipboard().image().size().toTuple() == (1920, 1920)


def test_vectors_have_the_ratio_and_the_text_size(user, view, tmp_path):
    def saved(name, **choices):
        with user.answering(tmp_path / name):
            dialog_with(user, ratio=(4, 3), format=name[-4:], **choices).save.click()
        return (tmp_path / name).read_bytes()

    width, height = pypdfium2.PdfDocument(saved("a.pdf"))[0].get_size()
    assert width / height == pytest.approx(4 / 3)
    shares = []
    for ems in (60, 26):
        svg = ElementTree.fromstring(saved(f"{ems}.svg", text_size=ems))
        width, height = map(float, svg.get("viewBox").split()[2:])
        assert width / height == pytest.approx(4 / 3)
        shares.append(max(float(t.get("font-size")) for t in svg.iterfind(".//{*}text")) / width)
    assert shares[1] / shares[0] == pytest.approx(60 / 26, rel=0.02)


def test_a_plane_keeps_equal_scales_and_all_that_was_in_view(user, view):
    view.canvas.zoom(1.7)
    user.wait()
    before, saved = view.canvas.frame, view.canvas.saved_window
    for ratio in ((16, 9), (3, 4)):
        with arranged(view.canvas, ratio, 26):
            frame = view.canvas.frame
            assert abs(frame.scale[0]) == pytest.approx(abs(frame.scale[1]))
            assert (np.subtract(frame.window, before.window) * (-1, 1, -1, 1) > -1e-9).all()
            assert frame.width < view.canvas.width() < before.width
    user.wait()
    assert (view.canvas.frame, view.canvas.saved_window) == (before, saved)


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", ["shattering", "pac", "kernels"])
def test_the_window_is_left_as_it_was(user, lab):
    view = user.open(lab)
    before, state = user.window.grab().toImage(), view.state
    assert view.figures
    for figure in view.figures:
        with arranged(figure, (3, 4), 26, lambda: view.busy) as laid:
            assert figures.as_image(laid, 300).height() == 400
    user.wait()
    assert user.window.grab().toImage() == before and view.state is state


def test_a_long_gallery_gives_whole_rows_and_keeps_its_place(user):
    view = user.open("shattering")
    view.load(PointSet.of([(k, k * k) for k in range(6)], [1] * 6), "Set up")
    user.wait()
    (gallery,) = (figure for figure in view.figures if isinstance(figure, Gallery))
    gallery.verticalScrollBar().setValue(333)
    with arranged(gallery, (16, 9), 45, lambda: view.busy):
        page = gallery.rect().toRectF()
        cells = [gallery.cell(at) for at in range(64) if gallery.cell(at).intersects(page)]
        assert cells and all(map(page.contains, cells))
    assert gallery.verticalScrollBar().value() == 333
