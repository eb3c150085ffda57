"""What is refused changes nothing, and its error lasts no longer than its cause."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from statlearn_app.text.markup import plain
from statlearn_app.widgets.typeset.labels import RichLabel

START = [[-2, -2], [2, -2], [0, 2]]


@pytest.fixture
def table(user):
    view = user.open("perceptron")
    user.place(START, [1, 1, -1])
    return view.point_table


def enter(user, row, column, text):
    """Through the clipboard, so that it may hold tabs."""
    user.view.tools.table.setChecked(True)
    table = user.view.point_table.table
    table.setCurrentIndex(table.rows.index(row, column))
    table.edit(table.currentIndex())
    QApplication.clipboard().setText(text)
    QApplication.focusWidget().paste()
    user.press("Return")
    user.wait()


def words_on_view(user):
    labels = user.view.findChildren(RichLabel)
    return " ".join(plain(label.markup) for label in labels if label.isVisible())


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("cells", "column", "mended", "reason"),
    [
        (["3", "4", "?"], 3, "-1", "A label must be +1 or −1."),
        (["3", "four", "-1"], 2, "4", "Type a number"),
        (["1e13", "4", "-1"], 1, "3", "must be from"),
    ],
)
def test_a_row_with_a_refused_cell_is_no_point_until_it_is_mended(
    user, table, cells, column, mended, reason
):
    user.type_points([cells], first_row=3)
    assert user.points.xy.tolist() == START
    assert [table.table.rows.index(3, at).data() for at in (1, 2, 3)][column - 1] in cells
    assert reason in words_on_view(user) and "not added yet" in words_on_view(user)
    enter(user, 3, column, mended)
    assert (user.points.xy.tolist(), user.points.labels[3]) == ([*START, [3, 4]], -1)
    assert reason not in words_on_view(user)
    user.view.document.undo_stack.undo()
    assert user.points.xy.tolist() == START


def test_an_unfinished_row_gets_no_made_up_value(user, table):
    user.type_points([["3"]], first_row=3)
    assert user.points.xy.tolist() == START and "Fill in 2 more cells" in words_on_view(user)
    user.example("XOR")
    assert table.table.rows.index(4, 1).data() == "…" and "more cell" not in words_on_view(user)


@pytest.mark.sample(1)
@pytest.mark.parametrize("text", ["1 2", "1, 2", "1 -2", "1\t2\t1", "5 100"])
def test_a_row_that_is_pasted_into_one_cell_is_refused(user, table, text):
    enter(user, 0, 1, text)
    assert user.points.xy.tolist() == START
    assert "A cell takes one number. A is unchanged." in words_on_view(user)


def test_a_point_without_a_label_needs_only_its_coordinates(user):
    user.open("overfitting")
    user.place(START)
    user.type_points([["3", "4"], ["5", "?"]], first_row=3)
    assert user.points.xy.tolist() == [*START, [3, 4]]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("lab", "fields", "control", "text"),
    [
        ("shattering", {"family": "convex", "page": "dimension"}, "circle_size", "600"),
        ("shattering", {"family": "convex", "page": "dimension"}, "circle_size", "?"),
        ("shattering", {"page": "space", "moved": ((0, (1, 2, 3, 4, 5)),)}, "dimension", "300"),
        ("shattering", {"family": "intervals", "attempt": ((0, 0), (1, 1))}, "k", "2x"),
        ("experiments", {"experiment": "play", "trials": 2, "guess": (0, 0, 1, 1)}, "seed", "2x"),
        ("pac", {}, "epsilon", "1 1/20"),
        ("pac", {"family": "count"}, "size", "2^1 0"),
    ],
)
def test_refused_typing_takes_back_all_that_its_first_keys_did(user, lab, fields, control, text):
    view = user.open(lab, **fields)
    before, field = view.state, getattr(view.controls[control], "field", view.controls[control])
    user.type(field, text)
    assert field.problem and view.state == before


@pytest.mark.sample(1)
@pytest.mark.parametrize("page", ["table", "space"])
def test_the_features_and_their_error_go_where_they_do_not_apply(user, page):
    view = user.open("shattering", family="features")
    features, field = view.state.phi, user.control("phi")
    user.type(field, "x1, sin(x2)")
    error = field.problem
    assert error and error in words_on_view(user)
    user.turn_to("Finite classes" if page == "table" else "Cover's count")
    assert not field.isVisible() and error not in words_on_view(user)
    user.turn_to("Labellings")
    assert field.isVisible() and field.text() == features


def test_a_seeds_error_goes_with_its_field(user):
    user.open("perceptron", order="shuffled")
    user.push(user.button("More"))
    user.type(user.control("seed").field, "?")
    assert "Type a whole number" in words_on_view(user)
    user.choose(user.control("order"), "in order")
    assert "Type a whole number" not in words_on_view(user)
    user.example("Wide margin")
    user.type(user.control("points").field, "?")
    assert "Type a whole number" in words_on_view(user)
    user.example("XOR")
    assert "Type a whole number" not in words_on_view(user)


def test_folds_reads_what_leaving_one_out_uses(user):
    user.open("overfitting", page="validation")
    field = user.control("folds").field
    field.setFocus()
    QTest.keyClicks(field, "?")
    user.push(user.control("leave_one_out"))
    assert field.text() == "10" and "Type a whole number" not in words_on_view(user)
    user.push(user.control("leave_one_out"))
    assert field.text() == "5"


@pytest.mark.sample(1)
@pytest.mark.parametrize("end", ["Tab", "Return"])
@pytest.mark.parametrize("slip", ["", "?"])
def test_typing_on_after_a_slip_in_the_new_row_never_reaches_a_point(user, table, slip, end):
    user.type_points([], first_row=3)
    table.table.setFocus()
    for text, key in (("2", "Tab"), (slip, "Tab"), ("+", end), ("5", end), ("6", "Tab")):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        user.press(key)
    assert user.points.xy.tolist() == [*START, [2, 5]]
    assert user.points.labels.tolist() == [1, 1, -1, 1]
    assert table.table.rows.index(4, 1).data() == "6"


def test_esc_clears_a_half_filled_row(user, table):
    user.type_points([["3"]], first_row=3)
    table.table.setFocus()
    user.press("Escape")
    assert table.table.rows.index(3, 1).data() == "…" and "more cell" not in words_on_view(user)


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("row", "column", "line", "xy", "labels"),
    [
        (3, 1, "5\t6\t1\n", [*START, [5, 6]], [1, 1, -1, 1]),
        (3, 2, "5, 6, -1", [*START, [5, 6]], [1, 1, -1, -1]),
        (0, 1, "5\t6", [[5, 6], *START[1:]], [1, 1, -1]),
        (0, 3, "5;6,5;-", [[5, 6.5], *START[1:]], [-1, 1, -1]),
        (0, 1, "5\t6\t?", START, [1, 1, -1]),
        (0, 1, "5\t6\t1\t1", START, [1, 1, -1]),
        (0, 1, "5 6", START, [1, 1, -1]),
    ],
)
def test_a_pasted_line_fills_cells_whole_or_not_at_all(user, table, row, column, line, xy, labels):
    user.view.tools.table.setChecked(True)
    table.table.setCurrentIndex(table.table.rows.index(row, column))
    user.paste(line)
    assert (user.points.xy.tolist(), user.points.labels.tolist()) == (xy, labels)
    assert user.window.files.preview is None
    if xy == START:
        assert "A is unchanged" in words_on_view(user)
    else:
        user.view.document.undo_stack.undo()
        assert (user.points.xy.tolist(), user.points.labels.tolist()) == (START, [1, 1, -1])


@pytest.mark.sample(1)
@pytest.mark.parametrize("was_open", [False, True])
def test_a_table_that_opens_by_itself_does_not_take_the_keys(user, table, was_open):
    user.view.tools.table.setChecked(was_open)
    user.view.setFocus()
    user.place([[1, 2, 3], [3, 1, 0]], [1, -1])
    assert table.isVisible()
    user.press("End", "1", "Return")
    assert user.points.labels.tolist() == [1, -1] and user.view.state.position is None
    assert not table.isAncestorOf(QApplication.focusWidget())


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("text", "C"), [("1,000", None), ("2,500", None), ("0,125", 0.125), ("1,25", 1.25)]
)
def test_a_comma_that_may_part_thousands_is_not_guessed_at(user, text, C):
    view = user.open_initial("kernels", C=7.0)
    user.type(user.control("C").field, text)
    assert (C or 7) == view.state.C
    assert ("can be read in two ways" in words_on_view(user)) == (C is None)


def test_the_comma_of_a_function_parts_no_cells(user, table):
    enter(user, 0, 1, "max(1, 2.5)")
    assert user.points.xy[0, 0] == 2.5
