"""No number loses digits for want of room, and no hint speaks of what is not on view."""

import numpy as np
import pytest

from statlearn_app.text.markup import plain
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import Hint


def cut_cells(table):
    cells = [
        (table.rows.index(row, column).data(), table.columnWidth(column))
        for row in range(min(table.rows.rowCount(), 8))
        for column in range(table.rows.columnCount())
    ]
    assert cells
    return [text for text, room in cells if table.fontMetrics().horizontalAdvance(text) > room - 6]


@pytest.mark.sample(1)
@pytest.mark.parametrize("theme", ["light", "projector"])
@pytest.mark.parametrize(("features", "scale"), [(3, 1), (2, 1e-7), (6, 1)])
def test_the_perceptrons_tables_show_every_digit(user, theme, features, scale):
    view = user.open("perceptron", position=None, bias="unit")
    user.window.menus.choose_theme(theme)
    drawn = np.random.default_rng(1).normal(size=(8, features)) * scale
    xy = [[float(f"{value:.4g}") for value in point] for point in drawn]
    user.place(xy, np.sign(drawn[:, 0]))
    for page in ("The algorithm", "Table of updates", "Be the perceptron"):
        is_typed = page != "Be the perceptron"  # which lists the points unless their table is open
        view.tools.table.setChecked(is_typed)
        view.browse(position=None)
        user.turn_to(page)
        user.window.grab()
        tables = [table for table in view.findChildren(Table) if table.isVisible()]
        assert len(tables) == 1 + is_typed
        for table in tables:
            assert cut_cells(table) == []
            fits = table.horizontalHeader().length() <= table.viewport().width()
            assert fits or (features > 3 and table.horizontalScrollBar().isVisible())


def test_a_tiny_delta_keeps_its_exponent(user):
    user.open("pac", unknown="delta", n=50_000, epsilon=0.01)
    user.window.menus.choose_theme("projector")
    user.wait()
    user.window.grab()
    field = user.field("delta")
    assert field.text() == "3.06×10⁻²⁰⁸"  # 2³² e⁻⁵⁰⁰
    assert field.fontMetrics().horizontalAdvance(field.text()) < field.width() - 8


def test_every_bounds_title_fits_its_list(user):
    user.open("pac")
    user.window.menus.choose_theme("projector")
    user.window.grab()
    menu = user.control("bound")
    titles = map(menu.itemText, range(menu.count()))
    assert max(map(menu.fontMetrics().horizontalAdvance, titles)) <= menu.width() - 28


@pytest.mark.sample(1)
@pytest.mark.parametrize("evidence", ["comparison", "derivation"])
def test_the_calculators_hint_speaks_of_the_chart_only_beside_it(user, evidence):
    view = user.open("pac", evidence=evidence)
    (hint,) = (plain(one.markup) for one in view.findChildren(Hint) if one.isVisible())
    assert ("chart" in hint) == bool(user.parts(Chart))
