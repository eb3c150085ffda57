"""What the Gram matrix says about K, and the argument behind that."""

from fractions import Fraction

import numpy as np

from statlearn_app.drawing.gram import MOST_NUMBERED
from statlearn_app.labs.kernels.typed import reasons
from statlearn_app.labs.kernels.typed.gram import Entries, Gram
from statlearn_app.labs.kernels.typed.reasons import FORM
from statlearn_app.text.digits import Fixed, within
from statlearn_app.text.exact_numbers import decimal
from statlearn_app.text.markup import Markup, Verdict, listing
from statlearn_app.text.numbers import rounded, short, shown_digits
from statlearn_core.arrays import Floats
from statlearn_core.theory.mercer import ROUNDING, Refutation

_IF_IT_WERE = "If K had a feature map φ,"
_LENGTH = "<nobr>‖Σ c<sub>i</sub> φ(x<sub>i</sub>)‖²</nobr>"
_IN_FULL = Fixed(7)  # digits of an eigenvalue that may be exact
_NEARLY_0 = 1e-4


def verdict(gram: Gram) -> Verdict:
    if gram.proof:
        return Verdict(reasons.fault(gram.proof), reasons.evidence(gram.entries, gram.proof), "bad")
    if gram.is_in_doubt:
        return reasons.IN_DOUBT
    count = len(gram.matrix)
    who = "This point does" if count == 1 else f"These {count:,} points do"
    return Verdict(
        Markup(f"{who} not refute K."),
        Markup(
            "The Gram matrix is symmetric, and has no negative eigenvalue beyond rounding. "
            "That is no proof that K is a kernel, which must pass this test on every set of points."
        ),
        "accent",
    )


def argument(gram: Gram) -> list[Markup]:
    """The lines under the matrix."""
    lines = _proof(gram.entries, gram.proof) if gram.proof else []
    if gram.eigenvalues is not None:
        lines.append(_about_eigenvalues(gram, gram.eigenvalues))
    return [*map(Markup, lines)]


def _proof(entries: Entries, proof: Refutation) -> list[str]:
    points = entries.points
    first, last = points.name(proof.points[0]), points.name(proof.points[-1])
    if proof.kind == "asymmetry":
        return [
            f"{_IF_IT_WERE} the two marked entries would be equal, because "
            f"φ({first})·φ({last}) = φ({last})·φ({first})."
        ]
    if proof.kind == "diagonal":
        return [f"{_IF_IT_WERE} the marked entry would be ‖φ({first})‖², which is never negative."]
    if proof.kind == "pair":
        between = entries.value(*proof.points)
        own = [entries.value(at, at) for at in proof.points]
        inequality = f"(φ({first})·φ({last}))² ≤ ‖φ({first})‖²·‖φ({last})‖²"
        broken = f"{reasons.factor(between)}² &gt; {'·'.join(map(reasons.factor, own))}"
        is_exact = reasons.relation(between, *own) == "="
        return [
            f"{_IF_IT_WERE} then <nobr>{inequality}</nobr>.",
            f"But the marked entries give {broken if is_exact else 'more on the left'}.",
        ]
    why = f"{_IF_IT_WERE} {FORM} would be {_LENGTH}, which is never negative."
    if len(proof.points) > MOST_NUMBERED:
        return [f"{why} But it is below 0 for {reasons.weights(points, proof)}."]
    total = reasons.sum_of_products(proof.weights, reasons.row_sums(entries, proof))
    return [why, f"But {FORM} = c·(Kc) {total} &lt; 0, so the matrix is not positive semidefinite."]


def _about_eigenvalues(gram: Gram, values: Floats) -> str:
    start = "The eigenvalue is" if len(values) == 1 else "The eigenvalues are"
    if len(values) <= MOST_NUMBERED and _are_exact(gram.entries, values):
        return f"{start} {listing([decimal(value, _IN_FULL).text for value in values])}."
    largest = float(np.abs(values).max())
    error = len(values) * np.finfo(float).eps * largest
    near = [decimal(v, shown_digits(v, known=within(v, error))).text for v in values.tolist()]
    if len(values) > MOST_NUMBERED:
        found = f"The {len(values)} eigenvalues run from about {near[-1]} to {near[0]}."
    else:
        found = f"{start} about {listing(near)}."
    if gram.proof and values[-1] >= 0:
        return f"{found} A negative one is lost in their rounding."
    if not values.all() and (lost := ROUNDING * largest) > _NEARLY_0:
        return f"{found} Here 0 is any size up to about {short(lost, Fixed(1))}."
    return found


def _are_exact(entries: Entries, values: Floats) -> bool:
    """n numbers are the eigenvalues just if their first n powers sum to the traces of K's."""
    size = len(values)
    rows = [[entries.value(row, column) for column in range(size)] for row in range(size)]
    if not all(reasons.in_full(one) for row in rows for one in row):
        return False
    matrix = power = np.array([[one.low for one in row] for row in rows])
    claimed = [Fraction(rounded(value, _IN_FULL)) for value in values.tolist()]
    for times in range(1, size + 1):
        if power.trace() != sum(value**times for value in claimed):
            return False
        power = power @ matrix
    return True
