"""What is around every page: the row of pages, the panel's width, and the links in its foot."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from driver import LEFT
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.runtime import theme

OWN = [[0, 0], [1, 2], [3, 1]], [1, -1, 1]


def page_at(view, **where):
    return next(page for page in view.model.pages if where.items() <= page.where.items())


def panel_width(view):
    return view.frame.grip.parentWidget().width()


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
    usual = view.model.opening(view.page).dimension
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
