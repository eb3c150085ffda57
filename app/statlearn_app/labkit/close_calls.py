"""Finds out whether the rounding of a typed number, such as √2, decides what a page answers.

The page is worked out again with those numbers nudged either way. If it then answers otherwise,
the numbers on paper are at a tie, and the rounded ones have fallen to one side of it.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.parts import Statements
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Found, written
from statlearn_app.drawing.rounded import dust_in, nudged, rounded_in
from statlearn_app.text import digits
from statlearn_app.text.markup import Markup, listing
from statlearn_app.text.numbers import short
from statlearn_app.text.typed_forms import form_of
from statlearn_core import InputError

_MOST_NAMED = 3
_TIE = "On paper there seems to be an exact tie here, such as a score of 0."


def caution(model: LabModel[S], state: S) -> Markup:
    """What to tell the user, or nothing if the rounding does not matter."""
    if not rounded_in(state) or model.settles_ties(state):
        return Markup("")
    tie = model.missed_tie(state) or (_TIE if _is_decided_by_rounding(model, state) else "")
    if not tie:
        return Markup("")
    return Markup(f"<b>Too close to call.</b> {tie} {_cause(state)}, so this answer may differ.")


def _cause(state: Any) -> str:
    names = [form_of(size) or f"{short(size)}…" for size in rounded_in(state)]
    if len(names) > _MOST_NAMED:
        return f"But {names[0]} and other numbers are kept to about 16 digits"
    return f"But {listing(names)} {'are' if names[1:] else 'is'} kept to about 16 digits"


def _is_decided_by_rounding(model: LabModel[S], state: S) -> bool:
    others = [*nudged(state)]
    if model.inputs(others[0]) == model.inputs(state) and not model.page_of(state).ties.has_points:
        return False
    with digits.following(digits.Precision(dust=dust_in(state), is_rough=True)):
        usual = _answers(model, state)
        return any(_answers(model, other) != usual for other in others)


def _answers(model: LabModel[S], state: S) -> list[object]:
    """What the pages that share this result say, now and at the end of a run."""
    page, answers = model.page_of(state), list[object]()
    try:
        result = [None, *page.analyse(state, None)][-1]
        sharing = (one for one in model.pages if one.analyse is page.analyse)
        ends = [one.walked(msgspec.structs.replace(state, **one.where)) for one in sharing]
        for moment in (state, *ends):
            if model.inputs(moment) == model.inputs(state):
                answers += _said(model, Showing(moment, result))
    except InputError as error:
        answers.append(type(error))
    return answers


def _said(model: LabModel[S], now: Showing[S, Any]) -> Iterator[object]:
    page = model.page_of(now.state)
    if now.result is None:
        return
    if job := page.second_job:
        for output in job.work(replace(now, unsaved={})):
            now[job.output] = output
    yield page.verdict(now)
    yield [part.statements for part in page.side(now).within() if isinstance(part, Statements)]
    for number in page.ties.numbers:
        if isinstance(number, Found):
            shown = written(number.value(now.state, now.result))
            yield shown and shown.text
