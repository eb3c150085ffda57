"""The two halves of the proof: some d points are shattered, and no d + 1 are."""

from dataclasses import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import LoadPoints
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.classes.base import ShownClass
from statlearn_app.labs.shattering.common.sides import use_in_pac_bound
from statlearn_app.labs.shattering.plane import narration, picture, whole_class
from statlearn_app.labs.shattering.plane.dimension import cases
from statlearn_app.labs.shattering.plane.dimension.cases import Case, CountWithCases
from statlearn_app.labs.shattering.plane.dimension.shattered import drawn_labellings
from statlearn_app.labs.shattering.state import State, shattered_example
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted

Now = Showing[State, CountWithCases]


def _answer(now: Now) -> Verdict:
    shown, vc_dim = now.state.shown, now.state.shown.maths.vc_dim
    whose = "this class" if shown.typed else shown.title
    headline = Markup(f"The VC dimension of {whose} is {vc_dim or 'infinite'}.")
    if vc_dim is None:
        detail = "However large the number, some set of that many points is shattered."
    else:
        detail = (
            f"Some set of {counted(vc_dim, 'point')} is shattered, which means that it gets "
            f"every labelling, but no set of {vc_dim + 1} is."
        )
    return Verdict(headline, Markup(detail), "accent")


def _heading(claim: str, reason: str) -> ui.Part:
    return ui.Label(Markup(f"{tint(claim, 'accent')} {reason}"), scale=1.1, bold=True)


def _at_least(state: State) -> ui.Part:
    shown, vc_dim = state.shown, state.shown.maths.vc_dim
    size = vc_dim or state.circle_size
    drawn, total = drawn_labellings(shown, size), narration.all_labellings(size)
    count = len(drawn.possible)
    tiles = f"Here are all {total}." if count == 2**size else f"Here are {count} of the {total}."
    if vc_dim is None:
        heading, words = _heading("No limit:", f"{size} points, for example"), shown.argument
    else:
        these = f"these {size} points are" if size > 1 else "this point is"
        heading = _heading(f"At least {size}:", f"{these} shattered")
        words = Markup(f"Each labelling is given by some {shown.noun}.")
    return ui.column(
        heading,
        ui.Paragraph(Markup(f"{words} {tiles}")),
        (ui.Panel(f"{__package__}.panel.ShatteredSet", (drawn,)), 1),
        gap=4,
        is_elastic=True,
    )


def _sketch(shown: ShownClass, case: Case) -> ui.Part:
    points = shown.seen(case.points)
    proof = [*picture.ground(shown), *picture.proof(points, case.explanation, shown)]
    return ui.Sketch("An impossible labelling", proof, shown.worth_seeing(points.xy), points)


def _caption(state: State, case: Case, claim: str = "Impossible") -> Markup:
    assert case.explanation.witness
    if case.own:
        size = len(case.points)
        claim += " on your points" if size == len(state.points) else f" on your first {size} points"
    reason = state.shown.reason(case.points, case.explanation.witness)
    return Markup(f"<b>{claim}</b>, because {reason}.")


def _at_most(vc_dim: int, *items: ui.Item) -> ui.Part:
    heading = _heading(f"At most {vc_dim}:", f"no {vc_dim + 1} points are shattered")
    return ui.column(heading, *items, gap=4, is_elastic=True)


def _every_case(now: Now, vc_dim: int) -> ui.Part:
    """The argument above a picture for each of its cases."""
    state, found = now.state, now.result.cases if now.result else ()
    drawn: list[ui.Item] = []
    for case, claim in zip(found, ("Impossible", "Also impossible"), strict=False):
        sketch, caption = _sketch(state.shown, case), ui.Paragraph(_caption(state, case, claim))
        if found[1:]:
            drawn.append((ui.row((sketch, 4), (ui.column(caption, is_elastic=True), 3), gap=10), 1))
        else:
            drawn.append((ui.column((sketch, 1), caption), 1))
    return _at_most(vc_dim, ui.Paragraph(state.shown.argument), (ui.column(*drawn), 1))


def _first_case(now: Now, vc_dim: int) -> ui.Part:
    """The argument with one picture, which holds still while the user drags their points."""
    shown, case = now.state.shown, now.result.cases[0] if now.result else None
    caption = _caption(now.state, case) if case else None
    sketch = _sketch(shown, case) if case else ui.Blank()
    if shown.on_a_line or now.on_stage:
        return _at_most(vc_dim, ui.Label(shown.argument, 4), (sketch, 1), ui.Label(caption, 3))
    words = ui.column(ui.Paragraph(shown.argument), (ui.Paragraph(caption), 1), is_elastic=True)
    return _at_most(vc_dim, (ui.row((words, 6), (sketch, 5), gap=10), 1))


def _picture(now: Now) -> Canvas | ui.Part:
    vc_dim, lower = now.state.shown.maths.vc_dim, _at_least(now.state)
    if not whole_class.has_canvas(now):
        upper = _every_case(now, vc_dim) if vc_dim else None
        return ui.row((lower, 5), (upper, 6), margins=(20, 4, 16, 10), gap=24)
    if now.on_stage:
        return picture.canvas(now)
    upper = _first_case(now, vc_dim) if vc_dim else None
    return whole_class.beside_the_points(now, ui.column((lower, 5), (upper, 6), gap=8))


def _side(now: Now) -> ui.Part:
    state, vc_dim = now.state, now.state.shown.maths.vc_dim
    load = ui.Button(
        f"Load the {counted(vc_dim or state.circle_size, 'shattered point')}",
        lambda: LoadPoints(shattered_example(state), "Load example"),
        tip="They take the place of your own points",
    )
    circle = ui.line(ui.Field("circle_size"), caption="Points") if vc_dim is None else None
    buttons = (ui.row(button, ui.Spring()) for button in (load, use_in_pac_bound(vc_dim)))
    controls = whole_class.controls(now, circle)
    if now.on_stage and whole_class.has_canvas(now):
        # A scene's words leave room for only one half beside the points, and it joins the words.
        return ui.column(controls, (_first_case(now, vc_dim) if vc_dim else _at_least(state), 1))
    return ui.column(controls, ui.off_stage(ui.column(*buttons)), ui.Spring(), gap=14)


PAGE: Page[State, CountWithCases] = replace(
    whole_class.page(
        Markup("How many points, at most, can this class label in every way?"), _answer
    ),
    title="VC dimension",
    keywords=(
        "Vapnik–Chervonenkis dimension",
        "VCdim",
        "VC-dim",
        "capacity of a class",
        "largest shattered set",
        "model complexity",
        "expressive power",
        "infinite VC dimension",
    ),
    taught_in="The VC dimension",
    where={"page": "dimension"},
    inputs=cases.inputs,
    analyse=cases.analyse,
    picture=_picture,
    side=_side,
)
