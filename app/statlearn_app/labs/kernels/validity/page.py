"""The user's own K(x, z), with its Gram matrix on the points and any proof that it is no kernel."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Edit
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.settings import Menu
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.contract.ties import Found, Ties
from statlearn_app.drawing.gram import MOST_NUMBERED, GramBlock
from statlearn_app.drawing.shapes import Picture, Rings, marker_radius
from statlearn_app.labs.kernels.common import classifier, kernel
from statlearn_app.labs.kernels.common.sides import side
from statlearn_app.labs.kernels.examples import FOUR_POINTS
from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.typed import reasons
from statlearn_app.labs.kernels.typed.formula import formula_of
from statlearn_app.labs.kernels.typed.gram import MOST_POINTS, Entry, Gram, Undefined, examined
from statlearn_app.labs.kernels.validity import narration, working
from statlearn_app.text.markup import Cell, Markup, Verdict, for_the_mouse, tint
from statlearn_app.text.reals import exactly
from statlearn_core import InputError
from statlearn_core.theory.mercer import Refutation

_OPENING = "(x·z − 1)^2"
PRESETS = {
    "(1 + x·z)^2": "Polynomial",
    _OPENING: "Polynomial with a minus",
    "exp(−‖x − z‖²/2)": "Gaussian",
    "exp(‖x − z‖²/2)": "Gaussian with a plus",
    "1/(1 + ‖x − z‖²)": "Cauchy",
    "‖x − z‖": "Distance",
    "tanh(x·z − 1)": "Sigmoid",
    "x1·z2": "Crossed coordinates",
    "min(x, z)": "Minimum, on a line",
    "max(x, z)": "Maximum, on a line",
    "cos(x − z)": "Cosine of the difference",
    "cos(x + z)": "Cosine of the sum",
}

_PRESETS = Menu(PRESETS, placeholder="your own")
_MOST_SHOWN = 100
_CHOSEN = Unsaved[Entry | None](None)
_NO_POINTS = Verdict(Markup("Click to place points."), Markup("Their labels play no part here."))
_WORKING = Verdict(Markup("Working out the Gram matrix…"), is_pending=True)
_HOW = Markup(
    "Write x·z, ‖x − z‖ or norm(x-z), the coordinates x1, x2, z1 and z2, and exp, ln, sqrt, tanh, "
    "cos, sin, min and max. The labels play no part."
)
_ENTRY = Markup(f"<b>The framed entry</b> {for_the_mouse(tint('(click another)', 'muted'))}")


@dataclass(frozen=True, eq=False)
class Tested:
    verdict: Verdict
    gram: Gram | None = None
    argument: Markup | None = None
    ringed: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()  # the points whose part of the matrix is drawn
    block: GramBlock | None = None


Now = Showing[State, Tested]


def check(state: State) -> None:
    """A formula from a file must be such as could have been typed."""
    try:
        formula_of(state.typed_kernel)
    except InputError as error:
        raise InputError(f"typed_kernel cannot be used: {error}") from None


def _analyse(state: State, _previous: Tested | None) -> Iterator[Tested]:
    points, function = state.points, state.typed_function
    if not 0 < len(points) <= MOST_POINTS:
        yield Tested(reasons.TOO_MANY if len(points) else _NO_POINTS)
        return
    try:
        yield _tested(state, examined(function, points))
    except Undefined as failure:
        verdict = reasons.undefined(points, failure, function.formula.on_a_line)
        yield Tested(verdict, ringed=failure.entry)


def _tested(state: State, gram: Gram) -> Tested:
    ringed, count = gram.proof.points if gram.proof else (), len(state.points)
    shown = ringed if ringed and count > MOST_NUMBERED else tuple(range(min(count, _MOST_SHOWN)))
    argument = Markup("<br>".join(narration.argument(gram)))
    block = _block(state, gram, shown)
    return Tested(narration.verdict(gram), gram, argument, ringed, shown, block)


def _block(state: State, gram: Gram, shown: tuple[int, ...]) -> GramBlock:
    names, proof = [state.points.name(at) for at in shown], gram.proof
    is_first = shown[-1] == len(shown) - 1
    block = GramBlock(
        gram.matrix[np.ix_(shown, shown)],
        names,
        None,
        f"Gram matrix, {names[0]} to {names[-1]}" if is_first else "On the ringed points",
        state.typed_function,
        state.points.xy[list(shown)],
        marked=[(shown.index(row), shown.index(column)) for row, column in _marked(proof)],
    )
    if len(shown) > MOST_NUMBERED:
        return block
    texts = [[reasons.figure(gram.entries.value(i, j)) for j in shown] for i in shown]
    if not (proof and proof.weights):
        return replace(block, texts=texts)
    weights = dict(zip(proof.points, map(exactly, proof.weights), strict=True))
    above = [
        Cell(reasons.figure(weights[at]), "bad") if at in weights else Cell("0", "muted")
        for at in shown
    ]
    after = [Cell(reasons.figure(one)) for one in reasons.row_sums(gram.entries, proof, shown)]
    return replace(block, texts=texts, above={"c": above}, after={"Kc": after})


def _marked(proof: Refutation | None) -> list[Entry]:
    if not proof or proof.weights:
        return []
    first, last = proof.points[0], proof.points[-1]
    if proof.kind == "pair":
        return [(first, last), (first, first), (last, last)]
    return [(first, last), (last, first)]


def _entry(now: Now) -> Entry | None:
    """The chosen one while it is in the matrix, and otherwise, off the stage, a telling one."""
    if not (now.result and (shown := now.result.shown)):
        return None
    if (chosen := now[_CHOSEN]) and set(chosen) <= set(shown):
        return chosen
    pair = (now.result.ringed or shown)[:2]
    return None if now.on_stage else (pair[0], pair[-1])


def _step(now: Now, count: int) -> None:
    if now.result and (entry := _entry(now)):
        shown, size = now.result.shown, len(now.result.shown)
        at = shown.index(entry[0]) * size + shown.index(entry[1]) + count
        now[_CHOSEN] = shown[at // size % size], shown[at % size]


def _picture(now: Now) -> Canvas:
    state, points = now.state, now.state.points
    on_a_line = state.on_a_line or state.typed_function.formula.on_a_line
    ringed = list(now.result.ringed) if now.result else []
    xy = (points.on_the_line if on_a_line else points).xy[ringed]
    rings: Picture = [Rings(xy, marker_radius(len(points)) + 6.5, colour="bad")] if ringed else []
    named = [*ringed, *(_entry(now) or ())]
    return Canvas(rings, named, on_a_line=on_a_line, beside=_matrix(now), share_beside=0.58)


def _matrix(now: Now) -> ui.Part:
    tested, entry = now.result, _entry(now)
    block, shown = (tested.block, tested.shown) if tested else (None, ())
    if block and entry and now.presentation.shows_panel:
        block = replace(block, chosen=(shown.index(entry[0]), shown.index(entry[1])))

    def choose(row: int, column: int) -> None:
        now[_CHOSEN] = shown[row], shown[column]

    is_part = 0 < len(shown) < len(now.state.points)
    which = "ringed points" if tested and tested.ringed else f"first {len(shown)} points"
    pairs = f"each pair of the {which}" if is_part else "each pair"
    return ui.column(
        ui.Label(Markup(f"<b>Gram matrix:</b> K for {pairs}")),
        kernel.typed_formula(now.state),
        (ui.HeatMap("Gram matrix of your K", block, pick_entry=choose), 1),
        ui.Label(tested.argument if tested else None, lines=5),
        gap=0,
    )


def _side(now: Now) -> ui.Part:
    state, gram, entry = now.state, now.result.gram if now.result else None, _entry(now)
    lines = working.entry_lines(gram.entries, entry) if gram and entry else []
    presets = ui.line(ui.Field("typed_kernel", control=_PRESETS), caption="Presets")
    in_svm = msgspec.structs.replace(state, kernel="typed", page="svm", svm_detail="solution")
    use = ui.Button("Use it in the SVM", lambda: Edit(in_svm, "Use the typed kernel"))
    is_usable = gram and not (gram.proof or gram.is_in_doubt) and now.permits(in_svm)
    return side(
        state,
        ["typed_kernel", presets],
        ui.Paragraph(remark, "muted") if (remark := kernel.about_the_line(state)) else None,
        ui.Paragraph(Markup("<br>".join([_ENTRY, *lines]))) if lines else None,
        ui.off_stage(ui.row(use, ui.Spring())) if is_usable else None,
        ui.Spring(),
        ui.off_stage(ui.Paragraph(_HOW, "muted")),
        holds_out=False,
        offers_the_line=True,
    )


def _refuted(_state: State, tested: Tested) -> int | None:
    gram = tested.gram
    return None if gram is None or (gram.is_in_doubt and not gram.proof) else int(bool(gram.proof))


PAGE = Page[State, Tested](
    title="Your kernel",
    needs_labels=False,
    question=Markup("Can this K(x, z) be a kernel, judging by these points?"),
    keywords=(
        "valid kernel",
        "is it a kernel",
        "Mercer’s condition",
        "positive semidefinite",
        "PSD",
        "eigenvalues",
        "custom kernel",
        "Cauchy–Schwarz",
        "sigmoid kernel",
        "min kernel",
        "Gram matrix",
    ),
    taught_in="Not every formula is a kernel",
    where={"page": "validity"},
    example=lambda: {"points": FOUR_POINTS.points(), "held_out": 0.0, "typed_kernel": _OPENING},
    inputs=lambda state: (state.points, state.typed_function),
    analyse=_analyse,
    verdict=lambda now: now.result.verdict if now.result else _WORKING,
    picture=_picture,
    side=_side,
    step=_step,
    ties=Ties(
        (
            replace(classifier.SIZE, value=lambda state: len(state.points)),
            Found("refuted", "1 if these points prove that K is no kernel, and 0 if not", _refuted),
        ),
        has_points=True,
    ),
)
