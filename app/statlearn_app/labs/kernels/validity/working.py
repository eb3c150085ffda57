"""One entry of the Gram matrix, worked out from the two points."""

from collections.abc import Iterator
from decimal import Decimal

from statlearn_app.labs.kernels.typed import reasons
from statlearn_app.labs.kernels.typed.arithmetics import as_on_paper
from statlearn_app.labs.kernels.typed.formula import Formula
from statlearn_app.labs.kernels.typed.gram import Entries, Entry, Undefined
from statlearn_app.labs.kernels.typed.writing import written
from statlearn_app.text.expressions import Expression, Operation
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.reals import Real

_MOST_STEPS = 3


def entry_lines(entries: Entries, entry: Entry) -> list[Markup]:
    formula, points = entries.formula, entries.points
    x, z = (
        f"{points.tinted_name(at)} = {reasons.place(points, at, formula.on_a_line)}" for at in entry
    )
    lines, name = [f"<nobr>x = {x}</nobr> and <nobr>z = {z}</nobr>"], reasons.k_of(points, entry)
    try:
        value = entries.value(*entry)
    except Undefined as failure:
        return [Markup(lines[0]), Markup(f"{name} cannot be worked out. {escape(failure.cause)}")]
    inputs = {
        part: as_on_paper(entries.part(part, entry)[0]) for part in _inputs(formula, formula.tree)
    }
    steps = [_step(entries, entry, p, v) for p, v in inputs.items() if isinstance(p, Operation)]
    filled = written(formula, known={part: reasons.figure(v) for part, v in inputs.items()}).text
    result = f"{reasons.relation(value, *inputs.values())} <b>{reasons.figure(value)}</b>"
    if filled != reasons.figure(value):
        result = f"{reasons.relation(*inputs.values())} {escape(filled)} {result}"
    return [*map(Markup, [*lines, *steps[:_MOST_STEPS], f"{name} {result}"])]


def _inputs(formula: Formula, part: Expression) -> Iterator[Expression]:
    """The smallest parts that turn the points into numbers, such as x·z, ‖x − z‖² or x₁."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Operation):
        if _squared_vector(formula, part) or any(map(formula.is_vector, part.operands)):
            yield part
        else:
            for operand in part.operands:
                yield from _inputs(formula, operand)


def _squared_vector(formula: Formula, part: Operation) -> Expression | None:
    match part:
        case Operation("^", (Operation("norm", (base,)), power)) | Operation("^", (base, power)):
            return base if power == Decimal(2) and formula.is_vector(base) else None
    return None


def _step(entries: Entries, entry: Entry, part: Operation, value: Real) -> str:
    """Such as x·z = 1·3 + 2·1 = 5."""
    formula, squared = entries.formula, _squared_vector(entries.formula, part)
    vectors = [entries.part(one, entry) for one in ([squared] if squared else part.operands)]
    first, last = ([*map(reasons.factor, vector)] for vector in (vectors[0], vectors[-1]))
    squares = " + ".join(f"{one}²" for one in first)
    if squared:
        terms = squares
    elif part.sign == "*":
        terms = " + ".join(map("·".join, zip(first, last, strict=True)))
    elif part.sign == "norm1":
        terms = " + ".join(f"|{reasons.figure(one)}|" for one in vectors[0])
    else:
        terms = f"√({squares})" if part.sign == "norm" else f"√({squares})^{last[0]}"
    used = [number for vector in vectors for number in vector]
    return (
        f"{escape(written(formula, part).text)} {reasons.relation(*used)} {terms} "
        f"{reasons.relation(*used, value)} {reasons.figure(value)}"
    )
