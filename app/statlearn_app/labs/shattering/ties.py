"""The numbers and objects that a scene's words can name."""

from statlearn_app.contract.old_ties import Drawn, Found, Given, Shown, Ties, Value, setting
from statlearn_app.labs.shattering.model import (
    CONTROLS,
    DIMENSION_PAGE,
    GALLERY_PAGE,
    GROWTH_PAGE,
    PAGES,
    SPACE_PAGE,
    TABLE_PAGE,
    Result,
    State,
)
from statlearn_app.labs.shattering.table.study import TableStudy
from statlearn_app.text.notations import Latex
from statlearn_core.theory.growth import sauer_sum

_PLANE = GALLERY_PAGE, DIMENSION_PAGE, GROWTH_PAGE
_COUNTED = *_PLANE, TABLE_PAGE


def _count(state: State, result: Result) -> int | None:
    if state.page == TABLE_PAGE:
        return result.table.found.growth[-1] if isinstance(result.table, TableStudy) else None
    if result.labellings:
        return len(result.labellings.possible)
    return 1 << len(state.points) if result.shattered else None


def _impossible(state: State, result: Result) -> int | None:
    count = _count(state, result)
    return None if count is None else (1 << len(state.points)) - count


def _vc_dim(state: State, result: Result) -> Value:
    if state.page == TABLE_PAGE:
        return result.table.found.dimension if isinstance(result.table, TableStudy) else None
    vc_dim = state.dimension + 1 if state.page == SPACE_PAGE else state.shown.maths.vc_dim
    return Shown("∞", Latex(r"\infty")) if vc_dim is None else vc_dim


def _sauer(state: State, _result: Result) -> int | None:
    vc_dim = state.shown.maths.vc_dim
    return None if vc_dim is None else sauer_sum(len(state.points), vc_dim)


TIES: Ties[State, Result] = Ties(
    PAGES,
    lambda state: state.page,
    numbers=(
        Given("n", "The number of points", _PLANE, lambda state: len(state.points)),
        Given("total", "2ⁿ, the number of labellings", _PLANE, lambda s: 1 << len(s.points)),
        Found("count", "How many labellings the class can make", _COUNTED, _count),
        Found("impossible", "How many it cannot make", _PLANE, _impossible),
        Found("vc_dim", "The VC dimension of the class", PAGES, _vc_dim),
        Found("sauer", "Sauer's bound for n points", _PLANE, _sauer),
        setting("k", CONTROLS, _PLANE, lambda state: state.shown.field == "k"),
        setting("dimension", CONTROLS, [SPACE_PAGE]),
    ),
    objects=(
        Drawn("boundary", "The edge of the hypothesis that is drawn", _PLANE, "weight"),
        Drawn("total", "The curve 2ⁿ", [GROWTH_PAGE], "ink"),
        Drawn("sauer", "The curve of Sauer's sum", [GROWTH_PAGE], "best"),
        Drawn("growth", "The growth function of the class", [GROWTH_PAGE], "weight"),
    ),
    with_points=_PLANE,
)
