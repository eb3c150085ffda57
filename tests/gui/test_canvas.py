import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import ALT, LEFT, PLAIN, RIGHT, SHIFT

START = [[-2, -2], [2, -2], [0, 2]]


@pytest.fixture(autouse=True)
def canvas(user):
    user.open("perceptron", hidden=("radius",))
    user.place(START, [1, 1, -1])
    user.view.browse(position=None)
    return user.view.canvas


def scroll(user, at, notches):
    at = QPointF(user.pixel(at))
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(user.view.canvas, event)


def test_a_click_adds_a_point_with_digits_that_suit_the_zoom(user):
    user.click((0.4321, 0.1234))
    x, y = user.points.xy[-1]
    assert (x, y) == (round(x, 2), round(y, 2)) == pytest.approx((0.43, 0.12), abs=0.021)
    scroll(user, (1, 1), 26)
    user.click((1.00432, 1.00123))
    x, y = user.points.xy[-1]
    assert (x, y) == (round(x, 4), round(y, 4)) == pytest.approx((1.0043, 1.0012), abs=2.1e-4)


def test_the_other_label_by_tool_by_alt_and_by_the_right_button(user):
    user.click((1, 0), modifier=ALT)
    user.click((-1, 0), RIGHT)
    user.press("2")
    user.click((0, 0))
    user.click((0, 1), RIGHT)
    assert user.points.labels.tolist()[3:] == [-1, -1, -1, 1]


def test_a_whole_drag_is_one_undo_step(user):
    user.press("G")
    user.drag((0, 2), (1, 0), (1.03, 0.98))
    assert user.points.xy.tolist() == [[-2, -2], [2, -2], [1, 1]]
    user.press("Ctrl+Z")
    assert user.points.xy.tolist() == START
    user.press("Ctrl+Y")
    assert user.points.xy[2].tolist() == [1, 1]


def test_the_result_follows_before_the_button_is_released(user):
    user.press("G")
    user.drag((0, 2), (0, -2), release=False)
    assert "C (−) lies between A and B" in user.verdict
    QTest.mouseRelease(user.view.canvas, LEFT)


def test_undo_in_the_middle_of_a_drag_ends_it(user, canvas):
    user.click((1, 1))
    user.drag((1, 1), (1, 0), release=False)
    user.press("Ctrl+Z", "Ctrl+Z")
    QTest.mouseMove(canvas, user.pixel((-1, 0)))
    QTest.mouseRelease(canvas, LEFT)
    assert user.points.xy.tolist() == START


def test_flipping_by_double_click_and_by_sweep(user, canvas):
    QTest.mouseDClick(canvas, LEFT, PLAIN, user.pixel((0, 2)))
    assert user.points.labels.tolist() == [1, 1, 1]
    user.press("3")
    user.drag((-2, -2), (2.5, -2), (-2, -2))
    assert user.points.labels.tolist() == [-1, -1, 1]


def test_erasing_by_sweep(user):
    user.press("4")
    user.drag((-2.5, -2), (2.5, -2))
    assert user.points.xy.tolist() == [[0, 2]]
    user.press("Ctrl+Z")
    assert user.points.xy.tolist() == START


def test_the_brush_sprays_along_its_stroke_in_one_step(user):
    user.press("2", "5")
    user.drag((-1, 0), (1, 0))
    cloud = user.points.xy[3:]
    assert len(cloud) > 15 and (user.points.labels[3:] == -1).all()
    assert np.abs(cloud[:, 1]).max() < 0.6 < np.ptp(cloud[:, 0])
    user.press("Ctrl+Z")
    assert len(user.points) == 3


def test_selected_points_move_together_and_stay_in_a_row(user):
    user.place([[0.1, 0.3], [0.2, 0.4], [0.3, 0.5]], [1, -1, 1])
    user.press("End")
    user.drag((0.07, 0.28), (0.33, 0.52), modifier=SHIFT)
    user.drag((0.2, 0.4), (0.217, 0.389))
    assert user.points.xy[0] == pytest.approx([0.117, 0.289], abs=0.0011)
    assert "lies between" in user.verdict
    user.press("F")
    assert user.points.labels.tolist() == [-1, 1, -1]
    user.press("Del")
    assert len(user.points) == 0


def test_points_can_be_edited_by_keyboard_alone(user):
    user.press("G", "A", "Alt+Right", "Alt+Up", "F", ".", "Del")
    assert user.points.xy.tolist() == [[2, -2], [0, 2], [0.5, 0.5]]
    assert user.points.labels.tolist() == [1, -1, -1]


def test_pan_zoom_and_fit_keep_equal_scales_and_edit_nothing(user, canvas):
    fitted = canvas.frame
    user.drag((1, 0), (2, 1))
    assert canvas.frame.window[0] == pytest.approx(fitted.window[0] - 1, abs=0.03)
    anchor = user.pixel((1, 1))
    scroll(user, (1, 1), 5)
    assert (user.pixel((1, 1)) - anchor).manhattanLength() <= 3
    assert canvas.frame.scale[0] == pytest.approx(-canvas.frame.scale[1])
    assert canvas.frame.scale[0] > 2 * fitted.scale[0]
    user.press("0")
    assert canvas.frame.window == pytest.approx(fitted.window)
    assert user.points.xy.tolist() == START


@pytest.mark.sample(1)
@pytest.mark.parametrize("notches", [-400, 400])
def test_the_ends_of_the_zoom_still_draw_and_take_clicks(user, canvas, notches):
    scroll(user, (1, 1), notches)
    user.wait()
    QTest.mouseClick(canvas, LEFT, PLAIN, QPoint(200, 200))
    user.window.grab()
    assert len(user.points) == 4


def type_in_table(user, row, column, text):
    table = user.view.point_table.table
    table.setCurrentIndex(table.rows.index(row, column))
    QTest.keyClick(table, text[0])
    QTest.keyClicks(QApplication.focusWidget(), text[1:])
    user.press("Return")
    user.wait()


def test_typing_exact_coordinates(user):
    user.press("T")
    type_in_table(user, 0, 1, "0,123456789")
    type_in_table(user, 3, 2, "1e6")
    type_in_table(user, 3, 3, "-")
    type_in_table(user, 3, 1, "0")
    assert user.points.xy.tolist() == [[0.123456789, -2], [2, -2], [0, 2], [0, 1e6]]
    assert user.points.labels.tolist() == [1, 1, -1, -1]


def test_a_bad_coordinate_stays_in_its_cell_with_the_reason(user):
    user.press("T")
    type_in_table(user, 0, 1, "1e13")
    assert user.points.xy.tolist() == START
    assert user.view.point_table.table.rows.index(0, 1).data() == "1e13"
    assert "must be from −10¹² to 10¹²" in user.view.point_table.message.markup


def test_a_random_example_follows_its_seed(user):
    user.example("Wide margin")
    first = user.points
    user.control("points").seed.roll.trigger()
    assert user.points != first
    user.type(user.control("points").seed.field, "1")
    assert user.points == first


def test_the_table_opens_in_the_side_and_the_picture_stays_as_it_is(user, canvas):
    user.wait()
    frame, table, button = canvas.frame, user.view.point_table, user.button("Type points")
    user.push(button)
    assert table.isVisible() and button.isChecked() and button.isVisible()
    assert canvas.frame == frame
    user.push(user.button("Close"))
    assert not (table.isVisible() or button.isChecked())
    assert canvas.frame == frame and canvas.hasFocus()


def test_a_sheets_points_are_typed_into_the_empty_table_by_keyboard_alone(user):
    user.press("Ctrl+Backspace", "T")
    for line in ["(1,2) +", "3 1 -", "(-1, 1/2), +1", "(2,-2)-", "7", "8", "-"]:
        for key in line:
            QTest.keyClicks(QApplication.focusWidget(), key)
        user.press("Return")
    assert user.points.xy.tolist() == [[1, 2], [3, 1], [-1, 0.5], [2, -2], [7, 8]]
    assert user.points.labels.tolist() == [1, -1, 1, -1, -1]


def test_the_table_keeps_the_keys_when_a_third_feature_moves_it(user):
    user.press("T")
    table = user.view.point_table
    for action, dimension in ((table.further, 3), (table.fewer, 2)):
        action.trigger()
        user.wait()
        assert user.points.dimension == dimension and table.table.hasFocus()
