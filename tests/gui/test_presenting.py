"""The stage, with the lectures of version 1, which never change."""

import pytest
from msgspec.structs import replace
from pypdfium2 import PdfDocument
from PySide6.QtWidgets import QApplication, QWidget

from printed import save_handout
from statlearn_app.labs import registry
from statlearn_app.labs.shattering.plane.gallery.panel import Gallery
from statlearn_app.lesson.format import decode
from statlearn_app.runtime import theme
from statlearn_app.teaching import built_in
from statlearn_app.widgets.plot.chart import Chart
from support import VERSION_1


def old_scenes(lecture):
    return decode((VERSION_1 / f"{lecture}.statlearn").read_bytes(), registry).scenes


def present(user, lecture, title):
    scenes = old_scenes(lecture)
    user.window.workspace.document.show(scenes)
    user.window.workspace.study([scene.title for scene in scenes].index(title))
    user.press("F5")
    user.wait()
    return user.window.workspace.stage


def visible(widget, kind):
    return [child for child in widget.findChildren(kind) if child.isVisible()]


@pytest.mark.sweep
def test_a_long_run_takes_a_few_presses_and_then_plays_to_its_end(user):
    stage = present(user, "linear-classifiers", "One remedy: more layers")
    user.press(*["PgDown"] * 4)
    assert "After 4 epochs" in user.verdict
    user.press("PgDown")
    assert "After 150 epochs" in user.verdict and stage.scene.title == "One remedy: more layers"


def test_a_hidden_answer_is_nowhere_on_screen(user):
    stage = present(user, "pac-learning", "Four points")
    assert "shattered" not in user.verdict and not user.parts(Gallery)
    assert all(shape.legend == "" and not shape.xy.size for shape in user.view.canvas.picture)
    user.press("PgDown")
    assert "14 of 16" in user.verdict and not stage.shown.view.frame.prompt.isVisible()


def test_the_clicker_works_whichever_widget_has_the_focus(user):
    stage = present(user, "linear-classifiers", "The perceptron learns from its mistakes")
    focusable = [w for w in visible(stage, QWidget) if w.focusPolicy().value and w.isEnabled()]
    assert len(focusable) > 6
    for widget in focusable:
        widget.setFocus()
        user.press("PgDown")
        assert user.view.state.position == 1, widget
        user.press("PgUp")
        assert user.view.state.position == 0, widget
    user.view.playback.speed.showPopup()
    user.press("PgDown")
    assert user.view.state.position == 1 and not QApplication.activePopupWidget()


@pytest.mark.sweep
def test_a_scene_is_live_and_one_key_restores_it_and_the_labs_are_untouched(user):
    own = user.view.state
    stage = present(user, "pac-learning", "The VC dimension")
    user.press("PgDown")
    user.drag((0, 0), (0, 1))
    assert "8 of 8" in user.verdict
    user.press("R")
    assert "6 of 8" in user.verdict
    user.press("Ctrl+1")
    assert user.view.state == own and not user.window.isWindowModified() and stage.isHidden()


@pytest.mark.sweep
def test_blanking_scaling_and_leaving(user):
    user.window.menus.choose_theme("dark")
    stage = present(user, "linear-classifiers", "Learning any Boolean function")
    assert user.window.isFullScreen() and theme.current().name == "projector"
    user.field("k").setFocus()
    user.press("B")
    assert stage.grab().toImage().pixelColor(300, 300).lightness() == 0
    user.press("PgDown")
    assert stage.blank.isHidden() and user.view.presentation.concealed
    user.press("PgDown")
    user.wait()
    chart = user.part(Chart)
    before = chart.label_width([(0, "1,000")]), stage.shown.note.heightForWidth(300)
    user.press("Ctrl++", "Ctrl++")
    after = chart.label_width([(0, "1,000")]), stage.shown.note.heightForWidth(300)
    assert after[0] > before[0] and after[1] > before[1]
    user.window.notice.tell("Something")
    user.press("Esc")
    assert not user.window.isFullScreen() and theme.current() == theme.THEMES["dark"]


@pytest.mark.sweep
def test_presses_made_before_the_run_is_ready_are_kept(user):
    user.open("perceptron")
    user.example("1,000 points")
    user.window.workspace.present()
    user.press("PgDown", "PgDown", "PgDown")
    user.wait()
    assert "mistake 2" in user.view.playback._caption.markup


@pytest.mark.sweep
def test_a_handout_has_a_page_for_each_scene_with_its_answer(user, tmp_path):
    scenes = old_scenes("pac-learning")[11:14] + tuple(
        s for s in built_in.scenes_of("exercises") if s.title == "Examples for a perfect fit"
    )
    scenes = (replace(scenes[0], title="<b>R&D</b>"), *scenes[1:])
    user.window.workspace.document.show(scenes)
    with user.answering(tmp_path / "out.pdf"):
        save_handout(user)
    pages = [page.get_textpage().get_text_range() for page in PdfDocument(tmp_path / "out.pdf")]
    assert sum("continued" not in page for page in pages) == 4 and theme.current().name == "light"
    text = " ".join(pages)
    assert all(scene.question[:20] in text for scene in scenes)
    assert "<b>R&D</b>" in text and "6 of 8" in text and "217" not in text


@pytest.mark.sweep
def test_an_offer_of_recovered_work_waits_until_the_lecture_is_over(user):
    user.window.offer.ask("Restore?", {"Yes": print})
    user.press("F5")
    assert not user.window.offer.isVisible()
    user.press("Esc")
    assert user.window.offer.isVisible()


def test_the_lab_behind_a_lesson_is_captured_with_its_own_state(user):
    user.window.workspace.study_built_in("linear-classifiers")
    user.window.workspace.study()
    assert "8 of 8" in user.verdict
