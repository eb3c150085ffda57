"""An expression written out, in a sentence or in a formula, with just the brackets it needs."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from statlearn_app.text.expressions import Expression, Operation
from statlearn_app.text.numbers import short, superscript, tex

_SUM, _PRODUCT, _POWER, _POSTFIX, _ATOM = range(5)
_RANKS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER, "!": _POSTFIX}
_RANKS |= {"%": _POSTFIX, "C": _ATOM}
_TEXT = {"+": "{} + {}", "-": "{} − {}", "*": "{}·{}", "/": "{}/{}", "^": "{}^{}", "!": "{}!"}
_TEXT |= {"%": "{}%", "C": "C({}, {})", "negated": "−{}"}
_LATEX = _TEXT | {"-": "{} - {}", "*": r"{}\cdot {}", "^": "{}^{{{}}}", "%": r"{}\%"}
_LATEX |= {"negated": "-{}"}
_DIGITS = 15


def as_text(expression: Expression) -> str:
    """Such as (11·12/2)³ or 2^(2⁵)."""
    text = _written(expression, _TEXT, lambda number: short(number, _DIGITS).replace(",", ""))
    return re.sub(
        r"\^(?:([0-9]+)(?![0-9.])|\(−([0-9]+)\))",
        lambda found: superscript(int(found[1] or f"-{found[2]}")),
        text,
    )


def as_latex(expression: Expression) -> str:
    return _written(
        expression, _LATEX, lambda number: tex(number, _DIGITS).replace(r"\text{,}", "")
    )


def _rank(expression: Expression) -> int:
    if isinstance(expression, Operation):
        return _RANKS[expression.sign]
    return _PRODUCT if "^" in tex(expression, _DIGITS) else _ATOM


def _written(
    expression: Expression, forms: Mapping[str, str], number: Callable[[Decimal], str]
) -> str:
    if isinstance(expression, Decimal):
        return number(expression)
    sign, operands = expression.sign, expression.operands
    if sign == "-" and len(operands) == 1:
        sign = "negated"
    least_ranks = {
        "+": (_SUM, _PRODUCT),
        "-": (_SUM, _PRODUCT),
        "*": (_PRODUCT, _POWER),
        "/": (_PRODUCT, _POWER),
        "^": (_ATOM, _SUM if forms is _LATEX else _ATOM),
        "C": (_SUM, _SUM),
        "negated": (_PRODUCT,),
    }.get(sign, (_ATOM,))
    parts = (
        ("{}" if _rank(operand) >= least else "({})").format(_written(operand, forms, number))
        for operand, least in zip(operands, least_ranks, strict=True)
    )
    return forms[sign].format(*parts)
