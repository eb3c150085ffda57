"""Typed features, their kernel, and the weights and curves among them, as they are written."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from statlearn_app.text import exact_numbers
from statlearn_app.text.equations import digits_for, linear
from statlearn_app.text.exact_numbers import Written, decimal, fraction, root, symbols
from statlearn_app.text.markup import listing
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import is_exact, superscript
from statlearn_core.arrays import Floats
from statlearn_core.exact.polynomials import Feature, Polynomial, Powers
from statlearn_core.exact.zeros import Zero
from statlearn_core.kernels import Features
from statlearn_core.learners.feature_space import Separator

_MOST_TERMS = 10
_LARGEST_SHORT_DENOMINATOR = 99


def _monomial(powers: Powers, on_a_line: bool, letter: str) -> str:
    names = (letter if on_a_line else f"{letter}₁"), f"{letter}₂"
    pairs = zip(names, powers, strict=True)
    return "".join(name + (superscript(n) if n > 1 else "") for name, n in pairs if n)


def _terms(given: Polynomial, on_a_line: bool, letter: str = "x") -> list[tuple[Fraction, str]]:
    return [(a, _monomial(powers, on_a_line, letter)) for powers, a in given.terms]


def _in_decimals(terms: Sequence[tuple[Fraction, str]], digits: int) -> str:
    named, constant = [term for term in terms if term[1]], sum(a for a, name in terms if not name)
    return linear([a for a, _ in named], constant, digits, [name for _, name in named])


def _in_full(terms: Sequence[tuple[Fraction, str]]) -> str:
    written = exact_numbers.polynomial(terms)
    return written.text if written else _in_decimals(terms, 30)


def feature_name(feature: Feature, on_a_line: bool) -> str:
    """Such as x₁², √2·x₁x₂ or √3·(x + 1)."""
    terms = _terms(feature.polynomial, on_a_line)
    if feature.under_root == 1:
        return _in_full(terms)
    if len(terms) == 1 and (size := root(terms[0][0] ** 2 * feature.under_root, terms[0][0] < 0)):
        return f"{size.text}·{terms[0][1]}" if terms[0][1] else size.text
    return f"√{feature.under_root}·({_in_full(terms)})"


def kernel_sum(kernel: Features, on_a_line: bool) -> str:
    """φ(x)·φ(z) with a term for each feature, such as 1 + 2xz + x²z²."""
    products = []
    for each in kernel.features:
        of_x, of_z = (_terms(each.polynomial, on_a_line, letter) for letter in "xz")
        if len(of_x) == 1:
            products.append((each.under_root * of_x[0][0] ** 2, of_x[0][1] + of_z[0][1]))
        elif of_x:
            products.append((Fraction(each.under_root), f"({_in_full(of_x)})({_in_full(of_z)})"))
    return _in_full(products)


def _tuple(parts: Sequence[Written]) -> Written:
    text, latex = (", ".join(getattr(part, form) for part in parts) for form in ("text", "latex"))
    return Written(f"({text})", Latex(rf"\left({latex}\right)"))


def _entry(share: Fraction, under_root: int) -> Written | None:
    if under_root == 1 or not share:
        return decimal(share, 6) if is_exact(share, 6) else fraction(share)
    is_short = share.denominator <= _LARGEST_SHORT_DENOMINATOR
    return root(share**2 * under_root, share < 0) if is_short else None


def _rounded(shares: Sequence[Fraction], kernel: Features, digits: int = 4) -> Written:
    values = np.array(shares, dtype=float) * np.sqrt(kernel.under_roots)
    return _tuple([decimal(value, digits) for value in values.tolist()])


def vector_cell(shares: Sequence[Fraction], kernel: Features) -> str:
    """A vector in the feature space, whose entries are these times the features' roots."""
    parts = [*map(_entry, shares, kernel.under_roots)]
    if all(parts):
        return _tuple([part for part in parts if part]).text
    return f"≈ {_rounded(shares, kernel).text}"


def is_weights(plane: Separator, digits: int = 4) -> Written:
    """Such as " = (0, √2/6, 1/3) ≈ (0, 0.2357, 0.3333)", to follow w."""
    pairs = [*zip(plane.shares, plane.kernel.under_roots, strict=True)]
    if not any(share and square > 1 for share, square in pairs):
        return exact_numbers.is_vector(plane.shares, plane.exact, digits)
    parts = [root(share**2 * square, share < 0) if plane.exact else None for share, square in pairs]
    near = symbols(" ≈ ") + _rounded(plane.shares, plane.kernel, digits)
    return symbols(" = ") + _tuple([part for part in parts if part]) + near if all(parts) else near


def score_sum(
    score: Polynomial, exact: bool, xy: Floats, on_a_line: bool
) -> tuple[str, Written] | None:
    """A score that is multiplied out, after "=" or "≈". None if it has many terms.

    Where it is rounded, it has the digits that it needs at the points `xy`.
    """
    terms = _terms(score, on_a_line)
    if len(terms) > _MOST_TERMS:
        return None
    if exact and (written := exact_numbers.polynomial(terms)):
        return "=", written
    sizes = np.array([[np.abs(xy**powers).prod(axis=1).max() for powers, _ in score.terms]])
    return "≈", symbols(_in_decimals(terms, digits_for([a for a, _ in terms], 0, sizes)))


def _place(zero: Zero, exact: bool, digits: int) -> str:
    near = f"≈ {decimal(zero.near, digits).text}"
    if not exact or zero.middle is None:
        return near
    if not zero.square:
        return exact_numbers.is_number(zero.middle, digits=digits).text.lstrip()
    middle, reach, is_left = fraction(zero.middle), root(zero.square), zero.near < zero.middle
    if not (middle and reach):
        return near
    if not zero.middle:
        return f"= {'−' if is_left else ''}{reach.text} {near}"
    return f"= {middle.text} {'−' if is_left else '+'} {reach.text} {near}"


def zero_places(zeros: Sequence[Zero], exact: bool) -> str:
    """Such as "x = −1 and x = √2 ≈ 1.414", with the digits that tell them apart."""
    enough = (
        n for n in range(4, 16) if len({decimal(z.near, n).text for z in zeros}) == len(zeros)
    )
    digits = next(enough, 16)
    return listing([f"x {_place(zero, exact, digits)}".replace(" ", "\xa0") for zero in zeros])
