"""What is around every page: the row of pages, the panel's width, and the links in its foot."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.teaching import built_in
from statlearn_app.teaching.reading.column import Column

OWN = [[0, 0], [1, 2], [3, 1]], [1, -1, 1]


def page_at(view, **where):
    return next(page for page in view.model.pages if where.items() <= page.where.items())


def panel_width(view):
    return view.frame.grip.parentWidget().width()


@pytest.mark.sample(2)
@pytest.mark.parametrize("lab", registry.LABS)
def test_every_title_is_in_sight_on_an_old_projector(user, lab):
    user.window.setFixedSize(1024, 768)
    theme.choose("projector")
    tabs = user.open(lab).page_row.tabs
    assert tabs.count() == len(user.view.model.pages)
    assert tabs.tabRect(0).left() >= 0 and tabs.tabRect(tabs.count() - 1).right() <= tabs.width()
    assert tabs.width() <= 1024


def test_the_row_follows_undo_to_the_page_of_the_edit(user):
    view = user.open("margins")
    user.place(*OWN)
    user.turn_to(view.model.pages[2].title)
    assert view.page_row.tabs.currentIndex() == 2
    user.press("Ctrl+Z")
    assert view.page_row.tabs.currentIndex() == 0 and view.page is view.model.pages[0]


def test_the_panel_is_dragged_for_one_page_and_a_double_click_fits_it_again(user):
    view = user.open("margins")
    grip, usual, first = view.frame.grip, panel_width(view), view.page
    start = grip.mapTo(user.window, QPoint(3, 100))
    QTest.mousePress(grip, LEFT, pos=QPoint(3, 100))
    for by in (40, 120):
        QTest.mouseMove(grip, grip.mapFrom(user.window, start - QPoint(by, 0)))
        user.wait()
    QTest.mouseRelease(grip, LEFT)
    assert panel_width(view) == usual + 120
    view.open_page(view.model.pages[1])
    assert panel_width(view) < usual + 120
    view.open_page(first)
    assert panel_width(view) == usual + 120
    QTest.mouseDClick(grip, LEFT)
    assert panel_width(view) == usual


def test_a_drag_of_the_panel_leaves_both_it_and_the_picture_usable(user):
    view = user.open("perceptron")
    view.frame.grip.dragged.emit(5000)
    user.wait()
    assert view.canvas.width() > 250 and user.window.width() == 1280
    view.frame.grip.dragged.emit(-50)
    user.wait()
    more = user.button("More")
    assert more.visibleRegion().boundingRect().width() == more.sizeHint().width()


def test_clear_and_reset_are_each_one_step_of_undo(user):
    view = user.open("perceptron")
    opening = view.state
    view.document.edit(replace(opening, points=PointSet.of(*OWN), eta=0.5), "Edit")
    own = view.state
    user.push(view.links.reset)
    assert view.state == opening
    user.press("Ctrl+Z")
    assert view.state == own
    user.push(user.button("Clear"))
    assert len(user.points) == 0
    user.press("Ctrl+Z")
    assert view.state == own


def test_a_reset_spares_what_only_other_pages_work_on(user):
    view = user.open("shattering")
    user.place(*OWN)
    view.open_page(page_at(view, page="space"))
    usual = view.state.dimension
    view.document.edit(replace(view.state, dimension=usual + 2), "Edit")
    user.push(view.links.reset)
    assert (view.state.dimension, view.state.points.xy.tolist()) == (usual, OWN[0])


def test_read_about_it_opens_the_course_and_close_comes_back_to_the_work(user):
    view, workspace = user.open("margins"), user.window.workspace
    user.place(*OWN)
    before = view.state
    user.push(view.links.read)
    assert workspace.situation.front_built_in == "course"
    assert workspace.situation.scene.title == view.page.taught_in
    workspace.commands.closing.trigger()
    assert user.view is view and view.state == before


def test_a_lesson_that_waits_is_not_lost_by_reading_about_a_page(user):
    workspace = user.window.workspace
    workspace.study_built_in("linear-classifiers")
    workspace.stage.go_to(5)
    user.push(user.open("margins").links.read)
    back = workspace.commands.to_exercise
    assert back.isVisible() and back.text() == "Back to the lesson"
    back.trigger()
    assert (workspace.situation.built_in, workspace.stage.number) == ("linear-classifiers", 5)


def test_a_reset_says_so_when_it_takes_the_users_points(user):
    view = user.open("overfitting")
    notes = []
    view.notified.connect(lambda text, _is_problem: notes.append(text))
    user.push(view.links.reset)
    assert notes == []
    user.place(OWN[0])
    user.push(view.links.reset)
    assert len(notes) == 1 and "your points" in notes[0]


def test_an_example_does_not_replace_the_points_of_a_run_that_was_begun_by_hand(user):
    view = user.open("perceptron")
    points = view.state.points
    view.open_page(page_at(view, page="practice"))
    view.browse(position=1)
    view.open_page(page_at(view, bound_view="proof"))
    assert view.state.points == points


def test_a_pages_own_setting_does_not_depend_on_the_way_to_it(user):
    view = user.open("shattering")
    first, space = view.page, page_at(view, page="space")
    user.place(*OWN)
    view.open_page(space)
    assert view.state.dimension == 3
    view.document.edit(replace(view.state, dimension=5), "Edit")  # which is the saved default
    view.open_page(first)
    view.open_page(space)
    assert view.state.dimension == 5


def test_the_soft_margin_is_soft_on_the_users_own_points(user):
    view = user.open("kernels")
    user.place(*OWN)
    assert view.state.hard
    view.open_page(page_at(view, svm_detail="slacks"))
    assert not view.state.hard and view.state.points.xy.tolist() == OWN[0]
    assert "Hard margin" in user.window.notice.label.text()
    user.press("Ctrl+Z")
    assert view.state.hard and view.state.points.xy.tolist() == OWN[0]


def test_a_page_that_shows_less_is_fitted_again_unless_the_user_has_zoomed(user):
    view = user.open("perceptron")
    first, usual = view.page, view.canvas.saved_window
    for page in (page_at(view, bound_view="bound"), first):
        view.open_page(page)
        user.wait()
    assert view.canvas.saved_window == pytest.approx(usual)
    view.canvas.zoom(0.25)
    scale = view.canvas.frame.scale.tolist()
    view.open_page(page_at(view, bound_view="bound"))
    assert view.canvas.frame.scale.tolist() == pytest.approx(scale)


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("lab", "texts", "xy"),
    [
        ("overfitting", ["(5,10)"], [[5, 10]]),
        ("overfitting", ["(1, 2)", "(sqrt(4), -1/2)"], [[1, 2], [2, -0.5]]),
        ("overfitting", ["5,1", "2"], [[5.1, 2]]),
        ("margins", ["(5,10)", "-"], [[5, 10]]),
        ("margins", ["2,1,-1", "(3,4) +"], [[2, 1], [3, 4]]),
        ("margins", ["((-1,-2),-1)", "[3, 4], +1"], [[-1, -2], [3, 4]]),
        ("margins", ["1", "(2,3)", "+"], []),
        ("margins", ["(1,2,3) +"], []),
        ("margins", ["1 2 3 4", "(1, 2) +"], [[1, 2]]),
        ("perceptron", ["(1,0,1,0) +", "(0,1,1,0) -", "(1, 2) +"], [[1, 0, 1, 0], [0, 1, 1, 0]]),
        ("shattering", ["(0,0)", "(1,0) -"], [[0, 0], [1, 0]]),
    ],
)
def test_a_point_in_brackets_is_never_read_as_one_number(user, lab, texts, xy):
    user.open(lab)
    for button in ("Clear", "Type points"):
        user.push(user.button(button))
    for text in texts:
        for letter in text:
            QTest.keyClick(user.window.focusWidget(), letter)
        user.press("Return")
        user.wait()
    assert user.points.xy.tolist() == xy


def test_read_about_it_shows_its_section_at_once(user, monkeypatch):
    monkeypatch.setattr(Move, "reduced", False)
    built_in.scenes_of(built_in.COURSE)  # or it would be read in the background first
    user.open("kernels", page="words").links.read.click()
    column = user.window.findChild(Column)
    for _ in range(5):
        QApplication.processEvents()
    top = column.section.mapTo(column.viewport(), QPoint()).y()
    assert 0 <= top < column.viewport().height() / 4


def test_try_it_does_not_follow_to_a_page_about_the_whole_class(user):
    view = user.open("shattering")
    user.place(*OWN)
    user.control("attempt").click()
    assert view.state.is_trying
    view.open_page(next(page for page in view.model.pages if page.title == "Growth function"))
    user.wait()
    assert "grow" in view.question.markup and not view.state.is_trying
