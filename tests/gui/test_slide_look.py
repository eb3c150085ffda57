"""A presented scene is a slide, and no smaller copy of the app. The tests measure its pixels."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QToolButton

from printed import handout, texts_of
from statlearn_app.drawing.formulas import typeset
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Exercise, Option, Printed, SavedLab, Scene
from statlearn_app.runtime import theme
from statlearn_app.runtime.sans_formulas import in_sans
from statlearn_app.teaching.authoring.editor import SceneEditor
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel
from statlearn_app.widgets.typeset.note import Note

sweep = pytest.mark.sweep
both_sizes = pytest.mark.parametrize("size", [(1280, 720), pytest.param((1024, 768), marks=sweep)])

WORDS = Scene(title="Words", note="One\n\\pause\n\nTwo", question="Why?", answer="So.\n\nAnd so.")
DIVIDER = Scene(title="Margins", note="Why they matter", is_divider=True)
OPENING = Scene(title="A talk", note="# A talk", hidden=("title",))
OPTIONS = Option("Yes", True, "Since it is."), Option("No, " + "and no, " * 12), Option("$x^2$")
CHOICE = Scene(title="Q", id="q", question="Is it?", exercise=Exercise("choice", options=OPTIONS))


def lab(name="perceptron", state=(), **more):
    start = registry.model_of(name).initial()
    if hasattr(start, "points"):
        start = replace(start, points=PointSet.of([[-2, 2], [3, 4], [2, -2]], [1, 1, -1]))
    return Scene(title="Lab", lab=name, views=(SavedLab(replace(start, **dict(state))),), **more)


def present(user, *scenes, size=(1280, 720)):
    user.window.setFixedSize(*size)
    user.window.workspace.document.show(scenes)
    user.press("F5")
    user.wait()
    return user.window.workspace.stage


def pixels(stage, widget=None):
    """The stage's grey levels, row by row, or those where one of its widgets is."""
    QApplication.processEvents()
    place = QRect(widget.mapTo(stage, QPoint()), widget.size()) if widget else stage.rect()
    image = stage.grab(place).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return rows[:, : image.width()].copy()


def is_blank(stage, widget):
    return pixels(stage, widget).min() == 255


def size_of(part):
    """Of its text, in pixels."""
    if isinstance(part, Note):
        return part.document.defaultFont().pixelSize()
    return theme.font(part.scale * getattr(part, "shrunk", 1)).pixelSize()


def point_at(widget):
    place, nothing = QPointF(widget.rect().center()), Qt.MouseButton.NoButton
    move = QEvent.Type.MouseMove, place, widget.mapToGlobal(place), nothing, nothing
    QApplication.sendEvent(widget, QMouseEvent(*move, Qt.KeyboardModifier.NoModifier))


@both_sizes
def test_the_title_is_the_only_headline_and_words_beside_a_lab_are_as_on_a_slide(user, size):
    stage = present(user, WORDS, lab(note="Beside it", hidden=("evidence",)), size=size)
    on_slide = size_of(stage.shown.note)
    stage.go_to(1)
    user.wait()
    view, note = stage.shown.view, stage.shown.note
    assert size_of(note) == on_slide >= size[0] / 47
    assert size_of(stage.title) >= 1.45 * on_slide
    assert max(map(size_of, view.banner.findChildren(FittedLabel))) < on_slide
    assert view.banner.mapTo(view, QPoint()).y() > view.canvas.mapTo(view, QPoint()).y()
    grey = pixels(stage)
    assert grey[0].min() == grey[:, 0].min() == grey[:, -1].min() == 255  # one ground


@both_sizes
def test_text_ends_in_the_optical_centre_and_a_reveal_moves_nothing(user, size):
    stage = present(user, WORDS, size=size)
    steps = []
    for _ in range(3):
        steps.append(pixels(stage, stage.shown))
        user.press("Right")
    assert stage.shown.card.text == WORDS.answer
    rows = np.flatnonzero(steps[-1].min(axis=1) < 255)
    above, below = rows[0], len(steps[-1]) - rows[-1]
    assert 0.38 < above / (above + below) < 0.48
    for before, after in pairwise(steps):
        assert (after[before < 60] < 130).all() and (before != after).any()


def test_controls_show_only_near_the_mouse_or_with_the_keyboard_and_move_nothing(user):
    stage = present(user, lab(note="Words", controls=("eta",), hidden=("evidence",)))
    view = stage.shown.view
    turn = stage.trim.buttons.findChild(QToolButton)
    play, field = view.playback.findChildren(QToolButton)[2], view.controls["eta"]
    point_at(stage.title)
    at_rest = pixels(stage)
    assert all(is_blank(stage, one) for one in (play, view.playback.speed, stage.trim.buttons))
    value = pixels(stage, field)
    assert value.min() < 100 and value[0].min() == value[-1].min() == 255  # and no frame
    point_at(play)
    assert not is_blank(stage, play) and not is_blank(stage, view.playback.speed)
    assert (pixels(stage)[at_rest < 60] < 130).all()
    point_at(turn)
    assert not is_blank(stage, turn)
    point_at(stage.title)
    assert (pixels(stage) == at_rest).all()
    for _ in range(30):
        if not play.hasFocus():
            user.press("Tab")
    assert play.hasFocus() and not is_blank(stage, play)
    user.press("Esc")
    user.window.workspace.study()
    stage.setFocus()
    assert not is_blank(stage, play) and not stage.trim.buttons.isVisible()


@pytest.mark.parametrize(
    ("latex", "serif"),
    [
        (r"x_{i_k}2.5\alpha\Phi\mathbf{w}\boldsymbol{v}\text{if}", 0),
        (r"\mathcal{H}+\mathbb{E}x", 3),
    ],
)
def test_every_letter_and_digit_of_a_formula_can_have_the_face_of_the_text(qapp, latex, serif):
    formula = typeset(latex)
    sans = in_sans(formula)
    assert len(set(sans.marks) & set(formula.marks)) == serif and sans.box == formula.box


@pytest.mark.parametrize(
    ("latex", "pieces"), [(r"\text{a second sample}", 1), (r"\text{one}\quad\text{two}", 2)]
)
def test_the_words_of_a_phrase_are_set_together_so_that_their_spaces_are_even(qapp, latex, pieces):
    assert len(in_sans(typeset(latex)).marks) == pieces


@sweep
def test_a_number_in_a_formula_looks_like_the_same_number_in_words(user):
    def ink():
        grey = pixels(stage, stage.shown.note) < 128
        rows, columns = np.flatnonzero(grey.any(axis=1)), np.flatnonzero(grey.any(axis=0))
        return grey[rows[0] : rows[0] + 18, columns[0] : columns[0] + 14]

    def overlap():
        stage.go_to(0)
        words = ink()
        stage.go_to(1)
        return (words & ink()).sum() / (words | ink()).sum()

    stage = present(user, Scene(title="A", note="H"), Scene(title="B", note=r"$\mathrm{H}$"))
    presented = overlap()
    user.press("Esc")
    user.window.workspace.study()
    assert overlap() < 0.5 < presented


def test_the_footer_names_the_lesson_and_the_section_and_is_absent_from_full_slides(user):
    imported = Scene(title="PDF", note="A page", printed=Printed("deck", "7"))
    stage = present(user, OPENING, WORDS, DIVIDER, WORDS, imported)
    footers = []
    for number in range(5):
        stage.go_to(number)
        footers.append(stage.footer.isVisible() and (stage.footer.where, stage.footer.count))
    assert footers == [False, ("A talk", "2 / 5"), False, ("A talk   ·   Margins", "4 / 5"), False]
    stage.go_to(2)
    assert not stage.heading.isVisible() and size_of(stage.shown.title) > size_of(stage.title)
    stage.go_to(1)
    user.window.workspace.entitle("Its own title")
    assert stage.footer.where == "Its own title"


@sweep
def test_sections_structure_the_overview_and_the_menu(user):
    stage = present(user, OPENING, WORDS, DIVIDER, WORDS, WORDS, WORDS, WORDS, DIVIDER)
    user.press("O")
    overview = user.window.workspace.front.presenter.tools.overview
    places = [overview.visualItemRect(overview.item(at)).topLeft() for at in range(8)]
    assert [at for at, place in enumerate(places) if place.x() == places[0].x()] == [0, 2, 6, 7]
    assert places[3].y() == places[5].y() and places[0].y() == places[1].y()
    user.press("Right", "Down", "Down", "Return")
    assert stage.number == 6
    stage.heading.contents.aboutToShow.emit()
    items = [one for one in stage.heading.contents.actions() if not one.isSeparator()]
    assert [at for at, one in enumerate(items) if one.font().bold()] == [2, 7]


@sweep
def test_columns_stand_side_by_side_on_a_slide_and_stack_for_a_reader(user):
    def halves(note):
        grey = pixels(stage, note) < 128
        return [np.flatnonzero(half.any(axis=1)) for half in np.array_split(grey, 2, axis=1)]

    text = "Left " * 12 + "\n\\pause\n\\column\nLeft"
    stage = present(user, Scene(title="Two", chapter="One", note=text))
    left, right = halves(stage.shown.note)
    assert not len(right)
    user.press("Right")
    after, right = halves(stage.shown.note)
    assert list(after) == list(left) and right[0] == left[0]
    user.press("Esc")
    user.window.workspace.study(0)
    stage.go_to(0)
    user.press("PgDown")
    column = stage.reader.column.section.note
    assert not column.document.rootFrame().childFrames()
    assert column.document.toPlainText().splitlines()[-1] == "Left"


@sweep
def test_the_editor_makes_a_divider_and_a_column(user):
    scenes = (Scene(title="A", note="Left"),)
    editor = SceneEditor(user.window, scenes, 0, lambda _lab: lab())
    editor.divider.click()
    editor.insertions.buttons["Column"].click()
    editor.note.insertPlainText("Right")
    assert editor.scene.is_divider and editor.scene.note == "Left\n\\column\nRight"
    assert editor.confirm.isEnabled() and not editor.problem.describe()
    editor.beside.click()
    assert not editor.scene.is_divider
    editor.abandon()


@sweep
def test_a_handout_has_dividers_columns_and_running_heads(user):
    paused = replace(CHOICE, question="Is it?\n\\pause\nReally?")
    scenes = DIVIDER, Scene(title="Two", note="Left\n\\column\nRight"), paused
    first, second = texts_of(handout(*scenes, title="The lesson"))
    assert first.count("Margins") == 2 and "2 Two Left Right" in first
    assert second.startswith("The lesson Margins 2 ")
    assert "Really?" in second and "Yes" in second and "Since" not in second


@sweep
def test_a_question_waits_at_its_pauses_only_in_a_talk(user):
    paused = replace(CHOICE, note="One\n\\pause\nTwo", question="Is it?\n\\pause\nReally?")
    stage = present(user, paused, replace(WORDS, note="", question="Why?\n\\pause\nAnd how?"))

    def seen():
        shown = stage.shown
        said = [*shown.note.shown_text.split(), *shown.card.shown_text.split()]
        return said[-1], shown.exercise.isVisible(), bool(shown.exercise.remark.isVisible())

    steps = [seen()]
    for _ in range(6):
        user.press("Right")
        steps.append(seen())
    assert " ".join(words for words, _, _ in steps) == "One it? Really? Really? Why? how? so."
    assert [step[1:] for step in steps[1:4]] == [(False, False), (True, False), (True, True)]
    for step in reversed(steps[:-1]):
        user.press("Left")
        assert seen() == step
    user.press("Esc")
    user.window.workspace.study(0)
    assert seen() == ("Really?", True, False)
    user.press("F5")
    assert seen() == ("Really?", True, False) and stage.place == (0, 2)


@sweep
def test_an_answer_field_leaves_the_presenter_the_keys(user):
    exercise = Exercise("number", options=(Option("4", True),))
    stage = present(user, Scene(title="N", id="n", question="2 + 2?", exercise=exercise), WORDS)
    assert not isinstance(QApplication.focusWidget(), QLineEdit)
    user.press("2", "Return")
    assert stage.number == 1


@sweep
def test_crowded_words_shrink_alike_and_no_further_than_needed(user):
    crowded = replace(CHOICE, note="A line\n" * 8)
    stage = present(user, crowded, Scene(title="Long", note="A line\n" * 20))
    shown = stage.shown
    parts = shown.note, shown.card, *(one.note for one in shown.exercise.answers.options)
    for _ in range(2):
        pixels(stage)
        assert len({*map(size_of, parts)}) == 1 and 18 <= size_of(shown.note) < 28
        user.press("Right")
    rows = np.flatnonzero(pixels(stage, shown).min(axis=1) < 255)
    assert not shown.note.is_cut and rows[-1] - rows[0] > 0.88 * shown.height()


@sweep
def test_options_have_one_size_in_a_window_that_is_too_low_for_them(user):
    user.window.setFixedSize(1024, 600)
    options = (*OPTIONS, Option("Perhaps, " * 150))
    scene = replace(CHOICE, exercise=Exercise("choice", options=options))
    user.window.workspace.document.show((scene,))
    user.window.workspace.study()
    user.wait()
    notes = [one.note for one in user.window.workspace.stage.panel.answers.options]
    assert len({*map(size_of, notes)}) == 1 and notes[0].share < 1


@sweep
def test_long_words_beside_a_lab_get_a_wider_column_that_stays_still(user):
    long = lab(note="Some words. " * 20 + "\n\\pause\n" + "More words. " * 70, hidden=("evidence",))
    stage = present(user, long, replace(long, note="Short"))
    widths = []
    for _ in range(3):
        user.wait()
        pixels(stage)
        widths.append(stage.shown.note.width())
        assert not stage.shown.note.is_cut
        user.press("Right")
    assert widths[0] == widths[1] > 1.2 * widths[2]


@sweep
def test_words_that_fit_beside_a_lab_keep_their_size_whatever_came_before(user):
    scenes = [lab(note="Some words. " * count, hidden=("evidence",)) for count in (90, 24, 2, 26)]
    stage = present(user, replace(scenes[2], hidden=()), *scenes)
    sizes = []
    for number in range(1, 5):
        stage.go_to(number)
        user.wait()
        pixels(stage)
        sizes.append(size_of(stage.shown.note))
    assert sizes[0] < 28 and sizes[1:] == [28] * 3


@sweep
def test_a_wide_formula_beside_a_lab_shrinks_alone(user):
    wide = "+".join(rf"\frac{{a_{{{at}}}}}{{2}}" for at in range(20))
    stage = present(user, lab(note=f"Words\n$${wide}.$$\nMore words"))
    note = stage.shown.note
    assert size_of(note) == 28 and note.document.idealWidth() <= note.width() + 1


@sweep
def test_a_pages_own_proof_grows_on_a_slide(user):
    derivation = {"page": "bounds", "evidence": "derivation"}
    stage = present(user, lab("pac", derivation, hidden=("evidence",)))
    steps = [one for one in stage.shown.view.findChildren(RichLabel) if one.isVisible()]
    assert max(map(size_of, steps)) >= 25
