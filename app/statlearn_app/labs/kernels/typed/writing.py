"""A typed K written out, with its letters or with numbers in their place."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from statlearn_app.labs.kernels.typed.formula import Formula
from statlearn_app.text.exact_numbers import Written, decimal, symbols
from statlearn_app.text.expressions import Expression, Operation
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import subscript, superscript

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_RANKS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_DIGITS = 15
_FORMS = {  # as text, and as LaTeX
    "+": ("{} + {}", "{} + {}"),
    "-": ("{} − {}", "{} - {}"),
    "negated": ("−{}", "-{}"),
    "*": ("{}·{}", r"{}\cdot {}"),
    "/": ("{}/{}", "{}/{}"),
    "^": ("{}^{}", "{}^{{{}}}"),
    "brackets": ("({})", "({})"),
    "sqrt": ("√({})", r"\sqrt{{{}}}"),
    "norm": ("‖{}‖", r"\Vert {}\Vert"),
    "norm1": ("‖{}‖₁", r"\Vert {}\Vert_1"),
    "abs": ("|{}|", r"\lvert {}\rvert"),
    "pi": ("π", r"\pi"),
    "e": ("e", "e"),
}


def written(
    formula: Formula, part: Expression | None = None, known: Mapping[Expression, str] | None = None
) -> Written:
    """All of the formula, or a part. The `known` parts are replaced by these numbers."""
    return _Writer(formula, known or {}).of(formula.tree if part is None else part)[0]


@dataclass(frozen=True)
class _Writer:
    formula: Formula
    known: Mapping[Expression, str]

    def of(self, part: Expression) -> tuple[Written, int]:
        """With how tightly it binds."""
        if part in self.known:
            return symbols(text := self.known[part]), _rank_of_number(text)
        if isinstance(part, Decimal):
            return (number := decimal(part, _DIGITS)), _rank_of_number(number.text)
        if isinstance(part, str):
            return symbols(part[0] + subscript(int(part[1])) if part[1:] else part), _ATOM
        return self._operation(part), _RANKS.get(part.sign, _ATOM)

    def _operation(self, part: Operation) -> Written:
        sign, operands = part.sign, part.operands
        match sign, operands:
            case "-", (operand,):
                return _formed("negated", self._bound(operand, _PRODUCT))
            case "+" | "-", (left, right):
                return _formed(sign, self._bound(left, _SUM), self._later(right, _PRODUCT))
            case "*" | "/", (left, right):
                least = _SUM if _is_negated(left) else _PRODUCT
                return _formed(sign, self._bound(left, least), self._later(right, _POWER))
            case "^", (base, exponent):
                below, above = self._bound(base, _ATOM), self._bound(exponent, _ATOM)
                power = _formed(sign, below, self._bound(exponent, _SUM)).latex
                is_whole = above.text.isascii() and above.text.isdigit()
                raised = superscript(int(above.text)) if is_whole else f"^{above.text}"
                return Written(below.text + raised, power)
            case "norm" | "norm1", (operand,) if not self.formula.is_vector(operand):
                sign = "abs"
        inside = [self._bound(operand, _SUM) for operand in operands]
        if sign in _FORMS:
            return _formed(sign, *inside)
        text, latex = ", ".join(o.text for o in inside), ", ".join(o.latex for o in inside)
        return Written(f"{sign}({text})", Latex(rf"\{sign}({latex})"))

    def _bound(self, part: Expression, least: int) -> Written:
        found, rank = self.of(part)
        return found if rank >= least else _formed("brackets", found)

    def _later(self, part: Expression, least: int) -> Written:
        """After a sign, which no minus may follow."""
        found = self._bound(part, least)
        return _formed("brackets", found) if found.text.startswith("−") else found


def _is_negated(part: Expression) -> bool:
    return isinstance(part, Operation) and part.sign == "-" and len(part.operands) == 1


def _rank_of_number(text: str) -> int:
    if text.startswith("−"):
        return _SUM
    return _ATOM if text.isascii() and "/" not in text else _PRODUCT


def _formed(sign: str, *parts: Written) -> Written:
    text, latex = _FORMS[sign]
    return Written(
        text.format(*(part.text for part in parts)),
        Latex(latex.format(*(part.latex for part in parts))),
    )
