"""An expression written out, in a sentence or in a formula, with just the brackets it needs."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from statlearn_app.text.expressions import Expression, Operation
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import short, superscript, tex

_SUM, _PRODUCT, _POWER, _POSTFIX, _ATOM = range(5)
_RANKS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_RANKS |= dict.fromkeys(["!", "%", "ln", "log", "exp"], _POSTFIX)  # ln(2)² could be ln(2²)
_TEXT = {"+": "{} + {}", "-": "{} − {}", "*": "{}·{}", "/": "{}/{}", "^": "{}^{}", "!": "{}!"}
_TEXT |= {"%": "{}%", "negated": "−{}", "pi": "π", "e": "e", "sqrt": "√({})"}
_LATEX = _TEXT | {"-": "{} - {}", "*": r"{}\cdot {}", "^": "{}^{{{}}}", "%": r"{}\%"}
_LATEX |= {"negated": "-{}", "pi": r"\pi", "sqrt": r"\sqrt{{{}}}", "log": r"\log_{{{1}}}({0})"}
_LATEX |= {"ceil": r"\lceil {}\rceil", "floor": r"\lfloor {}\rfloor", "abs": r"\lvert {}\rvert"}
_LATEX_CALLS = {name: f"\\{name}" for name in ("ln", "exp", "min", "max")}
_LATEX_CALLS |= {"round": r"\operatorname{round}"}
_DIGITS = 15


def as_text(expression: Expression) -> str:
    """Such as (11·12/2)³ or 2^(2⁵)."""
    text = _written(expression, _TEXT, lambda number: short(number, _DIGITS).replace(",", ""))
    return re.sub(
        r"\^(?:([0-9]+)(?![0-9.])|\(−([0-9]+)\))",
        lambda found: superscript(int(found[1] or f"-{found[2]}")),
        text,
    )


def as_latex(expression: Expression) -> Latex:
    """Of an expression without names."""
    return Latex(
        _written(expression, _LATEX, lambda number: tex(number, _DIGITS).replace(r"\text{,}", ""))
    )


def _rank(expression: Expression) -> int:
    if isinstance(expression, Operation):
        return _RANKS.get(expression.sign, _ATOM)
    return (
        _PRODUCT if isinstance(expression, Decimal) and "^" in tex(expression, _DIGITS) else _ATOM
    )


def _written(
    expression: Expression, forms: Mapping[str, str], number: Callable[[Decimal], str]
) -> str:
    if not isinstance(expression, Operation):
        return expression if isinstance(expression, str) else number(expression)
    sign, operands = expression.sign, expression.operands
    if sign == "-" and len(operands) == 1:
        sign = "negated"
    least_ranks = {
        "+": (_SUM, _PRODUCT),
        "-": (_SUM, _PRODUCT),
        "*": (_PRODUCT, _POWER),
        "/": (_PRODUCT, _POWER),
        "^": (_ATOM, _SUM if forms is _LATEX else _ATOM),
        "!": (_ATOM,),
        "%": (_ATOM,),
        "negated": (_PRODUCT,),
    }.get(sign, (_SUM,) * len(operands))
    parts = [
        ("{}" if _rank(operand) >= least else "({})").format(_written(operand, forms, number))
        for operand, least in zip(operands, least_ranks, strict=True)
    ]
    if sign in forms:
        return forms[sign].format(*parts)
    return f"{_LATEX_CALLS.get(sign, sign) if forms is _LATEX else sign}({', '.join(parts)})"
