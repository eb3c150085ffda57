"""Words that follow the lab beside them, and formulas that wait for a press."""

from collections import Counter
from io import BytesIO
from itertools import product

import numpy as np
import PIL.Image
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from homework import save
from printed import handout, texts_of
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Exercise, Lesson, Named, Option, SavedLab, Scene
from statlearn_app.runtime import theme
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching import built_in
from statlearn_app.teaching.authoring.writing import Insertions, TextBox, a_line_at_a_time
from statlearn_app.text import notes
from statlearn_app.widgets.plot.plot import Plot
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_app.widgets.typeset.note import Note

SQUARE = PointSet.of([[-2, 2], [2, 2], [2, -2], [-2, -2]], [1, -1, 1, -1])


def view(lab, **fields):
    return SavedLab(replace(registry.model_of(lab).initial(), **fields))


FOUR = Scene(
    title="Four points",
    lab="shattering",
    note="[One diagonal](point:A,C), or [the other](point:B,D).\n\nA line makes {{count}}.",
    views=(view("shattering", points=SQUARE),),
)

SHOWING = {
    "shattering": [{}, {"page": "growth"}],
    "perceptron": [{"position": 3}, {"page": "bound"}],
    "pac": [{}, {"page": "interval"}],
    "margins": [{}, {"page": "compare", "show_hulls": True, "show_perceptron": True}],
    "kernels": [{"kernel": "linear"}, {"page": "network"}],
    "overfitting": [{}, {"page": "srm"}],
    "experiments": [{}, {"experiment": "coins"}],
}


def said(note):
    return " ".join(notes.plain_lines(note.shown_text))


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


@pytest.mark.sweep
def test_a_live_number_follows_a_drag(user):
    stage = user.present(FOUR)
    assert said(stage.shown.note).endswith("makes 14.")
    user.view.canvas.snap = True
    user.drag((2, 2), (-2, 2), release=False)
    user.wait()
    assert said(stage.shown.note).endswith("makes 8.")  # of three places
    user.drag((-2, 2))
    user.press("R")
    user.wait()
    assert said(stage.shown.note).endswith("makes 14.")


@pytest.mark.sweep
def test_a_number_is_never_stale_while_it_is_computed(user):
    stage = user.present(FOUR)
    seen = []
    user.view.lab.updated.connect(lambda: seen.append(said(stage.shown.note).split()[-1]))
    angles = np.linspace(0, 6, 40)
    user.place(np.column_stack([np.cos(angles), np.sin(angles)]).round(6))
    assert seen[-1] == "1,562." and set(seen) <= {"….", "1,562."}  # n(n − 1) + 2


@pytest.mark.sweep
def test_a_concealed_number_waits_for_the_press_and_a_given_one_does_not(user):
    scene = replace(FOUR, note="{{n}} points: {{count}}", question="Is it {{count}}?")
    stage = user.present(replace(scene, hidden=("answer",)))
    assert said(stage.shown.note) == "4 points: ?"
    assert said(user.view.frame.prompt) == "Is it ??"
    user.press("Right")
    assert said(stage.shown.note) == "4 points: 14"


@pytest.mark.sweep
def test_an_exercise_that_hides_the_verdict_keeps_its_number(user):
    asked = Exercise("choice", options=(Option("{{count}}", True), Option("None")))
    stage = user.present(replace(FOUR, id="a", hidden=("verdict",), exercise=asked))
    shown = [said(note) for note in stage.shown.findChildren(Note) if note.isVisible()]
    assert "?" in shown and not any("14" in words or "{{" in words for words in shown)


@pytest.mark.sweep
def test_the_scenes_own_number_wins_and_its_macros_apply(user):
    macros, own = (r"\newcommand{\twice}[1]{2 \cdot #1}",), (Named("count", ("5",)),)
    scene = replace(FOUR, note=r"{{count}} $\twice{{n}}$", macros=macros, numbers=own)
    assert said(user.present(scene).shown.note).replace(" ", "") in ("52·4", "52⋅4")


@pytest.mark.sweep
def test_a_phrase_has_its_colour_and_lights_its_points(user):
    stage = user.present(FOUR)
    note, glow = stage.shown.note, user.view.canvas.glow
    cursor = note.document.find("One diagonal")
    assert cursor.charFormat().foreground().color() == theme.colour("positive")
    QTest.mouseMove(note, QPoint(30, 10))
    assert [shape.xy.tolist() for shape in glow.shapes] == [[[-2, 2]], [[2, -2]]]
    QTest.mouseMove(note, QPoint(30, note.height() - 8))
    assert not glow.shapes


@pytest.mark.sweep
def test_tab_goes_through_the_phrases(user):
    stage = user.present(FOUR)
    lit = []
    for _ in range(8):
        user.press("Tab")
        lit.append([shape.colour for shape in user.view.canvas.glow.shapes])
    first = lit.index(["positive"] * 2)
    assert lit[first + 1] == ["negative"] * 2 and QApplication.focusWidget()
    stage.shown.note.clearFocus()
    assert not user.view.canvas.glow.shapes


@pytest.mark.sweep
def test_a_readers_column_has_the_numbers_of_every_section(user, tmp_path):
    run = Scene(
        title="A run",
        lab="perceptron",
        note="So far {{updates}} of {{total}}.",
        answer="Done.",
        walks=True,
        views=(view("perceptron"),),
    )
    three = replace(FOUR, note="{{count}}", views=(view("shattering"),))
    scenes = replace(FOUR, chapter="One"), run, three
    user.open_file(save(tmp_path / "own.statlearn", Lesson("shattering", {}, scenes)))
    user.window.workspace.study(2)
    user.wait()
    stage = user.window.workspace.stage

    def endings():
        user.wait()
        return [said(one.note).split()[-3:] for one in stage.reader.column.sections.values()]

    at_rest = endings()
    assert at_rest == [["line", "makes", "14."], ["4", "of", "4."], ["8"]]
    for number in (1, 0):
        stage.go_to(number)
        assert endings() == at_rest
    user.view.edit_points(lambda points: points.without([0]), "Erase")
    assert endings()[0][-1] == "8."
    stage.go_to(2)
    assert endings() == at_rest


@pytest.mark.sweep
def test_the_consoles_notes_follow_the_lab(user):
    user.present(replace(FOUR, speaker="Ask for the other {{impossible}}."))
    user.view.edit_points(lambda points: points.without([0]), "Erase")
    user.press("N")
    console = user.window.workspace.front.presenter.tools.console
    wait_while(lambda: console.busy, lambda: None)
    assert said(console.notes) == "Ask for the other 0."


def test_a_handout_has_the_numbers_and_keeps_replaced_words(user):
    pdf = handout(FOUR, Scene(title="Frames", note="Early\n\\next\nLate"))
    first, second = texts_of(pdf)
    assert "makes 14" in first and "Early Late" in second


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "formula",
    [
        r"\begin{align*} a &\le b \\ \pause -x + y &= \sum_i c_i \\ \pause &+ d \end{align*}",
        r"\begin{align} a &= b \tag{1} \\ \pause &= c + d + e \tag{22} \end{align}",
        r"\begin{eqnarray*} a &=& b \\ \pause &\longrightarrow& -c \end{eqnarray*}",
        r"\begin{align*} a &= b \\ \pause \intertext{so} c &= d + e \end{align*}",
        r"\[ f = \begin{cases} 1 & a \\ \pause -1 & \text{else} \end{cases} = g \]",
        r"\[ \left(a\right) \pause = b \pause + c \]",
    ],
    ids=range(6),
)
def test_a_reveal_inside_a_formula_moves_nothing(user, formula):
    stage = user.present(Scene(title="Proof", note=f"Then\n{formula}\nas claimed."))
    before = pixels(stage.shown.note)
    for _ in notes.breaks(formula):
        assert not stage.shown.note.problems
        user.press("Right")
        after, paper = pixels(stage.shown.note), before[-1, -1]
        assert (after == before)[before != paper].all() and (after != before).any()
        before = after


def test_each_overlay_fills_the_slide_in_turn(user):
    def plain(name):
        PIL.Image.new("RGB", (160, 90), name).save(saved := BytesIO(), "PNG")
        return Image(name, saved.getvalue())

    note, pictures = "![](red)\n\\next\n![](blue)", (plain("red"), plain("blue"))
    stage = user.present(Scene(title="", note=note, pictures=pictures, hidden=("title",)))
    for colour in (0xFFFF0000, 0xFF0000FF):
        assert (pixels(stage) == colour).mean() > 0.98
        user.press("Right")


def test_the_editor_offers_the_numbers_and_objects_of_the_page(qtbot):
    box = TextBox("Text", "", "")
    insertions = Insertions(box)
    qtbot.addWidget(insertions)
    insertions.offer(FOUR)
    for name in ("{{count}}", "object:boundary"):
        next(one for one in insertions.menu.actions() if one.text().endswith(name)).trigger()
    assert box.written == "{{count}}[boundary](object:boundary)"
    insertions.offer(Scene(title="Text alone"))
    assert insertions.from_lab.isHidden()


def test_pacing_leaves_an_alignment_whole():
    formula = "\\begin{align}\na\n\\end{align}"
    assert a_line_at_a_time(f"So\n{formula}\nb") == f"So\n\\pause\n{formula}\n\\pause\nb"


@pytest.mark.sweep
@pytest.mark.parametrize("lab", registry.LABS)
def test_each_declared_object_is_drawn_in_its_colour(user, lab):
    """Somewhere in the built-in lessons, or in the states below."""
    model, seen = registry.model_of(lab), set()
    scenes = (scene for name in built_in.TITLES for scene in built_in.scenes_of(name))
    states = [one.state for scene in scenes if scene.lab == lab for one in scene.views]
    states = dict.fromkeys([*(view(lab, **fields).state for fields in SHOWING[lab]), *states])
    shown = user.open(lab)
    for is_presented, state in product([False, True], states):
        objects = model.page_of(state).ties.objects_by_name
        if {(name, one.colour) for name, one in objects.items()} <= seen:
            continue
        if is_presented:  # some pictures show only in place of a page's own words
            user.press("Esc", "Esc")
            scene = Scene(title="", lab=lab, hidden=("verdict",), views=(SavedLab(state),))
            shown = user.present(scene).shown.view
        else:
            shown.restore(SavedLab(state))
        user.wait()
        plots = *shown.findChildren(Plot), *shown.findChildren(Sketch)
        for plot in (plot for plot in plots if plot.isVisible()):
            drawn = {(shape.name, shape.colour) for shape in plot.picture if shape.name in objects}
            colours = Counter(name for name, _ in drawn)  # a thing of many colours is named in ink
            seen |= drawn | {(name, "ink") for name, count in colours.items() if count > 2}
        shown.light(objects, [])
        shown.grab()
    declared = {(one.name, one.colour) for page in model.pages for one in page.ties.objects}
    assert not declared - seen, sorted(declared - seen)
