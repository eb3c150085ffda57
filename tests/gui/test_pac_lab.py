import pytest
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT, PLAIN
from statlearn_app.drawing.shapes import Rings
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import RichLabel


@pytest.fixture
def view(user):
    return user.open("pac")


def messages(view):
    return " ".join(label.markup for label in view.findChildren(RichLabel) if label.isVisible())


def test_five_boolean_variables_need_245_examples(user, view):
    assert user.verdict.startswith("245 examples suffice")
    assert user.field("n").text() == "245"
    (numbers,) = user.parts(Formula)
    assert numbers.latex.endswith(r"\approx 244.83")
    assert not any(shape.legend for shape in user.part(Chart).picture)
    user.control("rivals").click()
    _, tighter = user.parts(Formula)
    assert sum(bool(shape.legend) for shape in user.part(Chart).picture) == 3
    assert tighter.latex.endswith("= 233")  # ⌈24.483/−ln 0.9⌉


@pytest.mark.sample(1)
@pytest.mark.parametrize("locale", ["en_US", "de_DE"])
def test_fields_take_every_spelling_in_any_locale(user, view, locale):
    view.setLocale(QLocale(locale))
    for text in ("0.05", "0,05", "5%", "5e-2"):
        user.type(user.field("epsilon"), "0.3")
        user.type(user.field("epsilon"), text)
        assert user.verdict.startswith("490 examples")


def test_a_value_out_of_range_stays_with_a_message(user, view):
    user.type(user.field("delta"), "2")
    assert user.field("delta").text() == "2"
    assert "δ must be at least" in messages(view)
    assert view.state.delta == 0.1
    user.press("Esc")
    assert user.field("delta").text() == "0.1" and "δ must be" not in messages(view)


def test_typing_a_number_is_one_undo_step(user, view):
    user.field("k").setFocus()
    user.field("k").selectAll()
    QTest.keyClicks(user.field("k"), "1000")
    assert user.verdict.startswith("About 7.427×10³⁰¹ examples")
    user.press("Ctrl+Z")
    assert user.field("k").text() == "5"


def test_an_answer_can_be_substituted_back(user, view):
    user.choose(user.control("unknown"), "the error")
    assert user.verdict.startswith("With 245 examples, ε is at most 0.09994")  # 24.4833/245
    user.choose(user.control("unknown"), "the capacity")
    assert "up to 5 variables" in user.verdict


def test_a_vacuous_bound_is_called_vacuous(user):
    user.open("pac", unknown="epsilon", n=10)
    assert "Vacuous" in user.verdict and "ε ≈ 2.449" in user.verdict
    user.open("pac", bound="vapnik", vc_dim=100)
    assert "Vacuous" in user.verdict and "needs n ≥ d" in user.verdict


def test_the_boolean_table_has_its_rounded_columns_behind_a_switch(user):
    user.open("pac", page="table")
    assert user.part(Table).rows.columnCount() == 4
    assert "245 examples suffice for k = 5, and 7,121 for 10" in user.verdict
    user.control("rounded").click()
    table = user.part(Table)
    exact, rounded = (
        [int(table.rows.index(r, c).data().replace(",", "")) for r in range(8)] for c in (3, 4)
    )
    assert exact == [245, 268, 2449, 2679, 7121, 7144, 71209, 71439]
    assert rounded == [245, 268, 2450, 2680, 7123, 7146, 71230, 71460]
    QTest.mouseClick(
        table.viewport(), LEFT, PLAIN, table.visualRect(table.rows.index(6, 3)).center()
    )
    assert user.verdict.startswith("71,209 examples")


def test_the_interval_draws_two_tails_of_the_right_weight(user):
    view = user.open("pac", page="interval")
    assert "between 5.819% and 26.74%" in user.verdict
    tails = [bars for bars in user.part(Chart).picture if bars.name in ("low", "high")]
    assert [bars.heights.sum() for bars in tails] == pytest.approx([0.025] * 2, abs=1e-6)
    ends = [ring.xy[0][0] for ring in user.part(Chart).picture if isinstance(ring, Rings)]
    assert ends == pytest.approx([50 * 0.05819, 50 * 0.2674], abs=0.001)
    assert "has a chance below 2.5%" in user.verdict
    user.type(user.field("errors"), "51")
    assert "51 errors need more than 50 test examples" in messages(view)
    assert user.verdict.startswith("There is no such test")
    user.type(user.field("trials"), "200")
    assert "as 51 errors in 200" in user.verdict and "51 errors need" not in messages(view)


def test_a_refused_number_does_not_leave_its_first_digits_in_force(user, view):
    user.type(user.field("k"), "2000")
    assert (user.field("k").text(), view.state.k) == ("2000", 5)
    assert not view.document.undo_stack.canUndo()


def test_dragging_in_the_chart_sets_epsilon(user, view):
    chart = user.part(Chart)
    user.drag_pixels(chart, *(chart.widget_position((2.5, y)).toPoint() for y in (-1, -1.3)))
    assert view.state.epsilon == pytest.approx(0.05, abs=0.002)


def test_it_opens_on_a_question_and_says_where_its_logarithm_comes_from(user, view):
    user.press("Ctrl+C")
    copied = QApplication.clipboard().text().splitlines()
    assert copied[:2] == ["How many examples are enough?", "245 examples suffice."]
    assert "ln 2^(2^5)" in copied[3]
    assert not any("Type" in line for line in copied)
    user.turn_to("Derivation")
    user.press("Ctrl+C")
    copied = QApplication.clipboard().text().splitlines()
    assert copied[1] == "245 examples suffice, by the union bound."
    assert "all Boolean functions of 5 variables" in copied[2]
    assert any("2^32" in line and "32 ln 2 ≈ 22.1807" in line for line in copied)


@pytest.mark.sweep
def test_a_huge_size_stays_a_power_through_undo_and_a_saved_lesson(user, tmp_path):
    user.open("pac", family="count")
    for text in ("2^128", "3^10+1"):
        user.type(user.field("size"), text)
    user.press("Ctrl+Z")
    user.save_as(tmp_path / "work.statlearn")
    assert '"size": "2^128"' in (tmp_path / "work.statlearn").read_text("utf-8")
    user.press("Ctrl+N")
    user.open_file(tmp_path / "work.statlearn")
    assert user.field("size").text() == "2^128"
    assert r"2^{128}" in user.part(Formula).latex
    assert user.verdict.startswith("911 examples")  # (88.7228 + 2.3026)/0.1
    user.turn_to("Derivation")
    assert "2¹²⁸ hypotheses" in user.verdict


@pytest.mark.sweep
def test_a_bad_expression_stays_with_its_cause(user):
    view = user.open("pac", family="count", size="2^10")
    for text, cause in (("9^9^9^9", "too large"), ("1/0", "divides by 0"), ("7/2", "whole")):
        user.type(user.field("size"), text)
        assert (user.field("size").text(), view.state.size) == (text, "2^10")
        assert cause in messages(view) and not user.control("size").note.isVisible()
    user.press("Esc")
    assert user.control("size").note.isVisible()


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("page", "field", "typed", "meant"),
    [("bounds", "epsilon", "90%", 0.1), ("interval", "confidence", "0.05", 0.95)],
)
def test_a_value_that_seems_the_wrong_way_round_is_queried(user, page, field, typed, meant):
    view = user.open("pac", page=page)
    assert "Did you mean" not in messages(view)
    user.type(user.field(field), typed)
    assert f"= {meant:.0%}?" in messages(view)
    user.push(user.button("Yes"))
    assert getattr(view.state, field) == meant and "Did you mean" not in messages(view)


def test_any_field_keeps_a_fraction_that_has_no_short_decimal(user):
    user.open("pac", page="interval")
    for typed, shown in (("2/3", "2/3"), ("3/4", "0.75")):
        user.type(user.field("confidence"), typed)
        assert user.field("confidence").text() == shown


def test_the_legend_can_add_each_bounds_n(user):
    user.open("pac", unknown="epsilon", n=245, rivals=True)
    assert "n = " not in " ".join(user.part(Chart).describe())
    QTest.keyClick(user.control("sizes_too"), " ")
    # √(25.1764/490), and 25.1764/(2·0.099932²).
    assert "Hoeffding: ε ≤ 0.2267 (n = 1,261" in " ".join(user.part(Chart).describe())


def test_the_arrow_keys_walk_through_the_derivation(user):
    view = user.open("pac", evidence="derivation")
    view.setFocus()
    user.press("Left", "Left")
    assert "5. A truth table" in user.words and "6. Put in" not in user.words
    user.press("Right", "Right")
    assert "7. Round up" in user.words and view.state.lines_shown is None


def test_dragging_in_the_tails_sets_the_errors(user):
    view = user.open("pac", page="interval")
    chart = user.part(Chart)
    user.drag_pixels(chart, *(chart.widget_position((x, 0.05)).toPoint() for x in (9, 12)))
    assert "as 12 errors in 50" in user.verdict
    user.press("Ctrl+Z")
    assert view.state.errors == 7


def test_a_field_that_comes_back_stands_where_it_stood(user, view):
    before = user.control("k").mapTo(view, QPoint())
    for family in ("any class", "Boolean"):
        user.choose(user.control("family"), family)
    assert user.control("k").mapTo(view, QPoint()) == before
