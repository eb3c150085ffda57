"""K(x, z) as problem sheets write it, read into a tree. The text is never run as code.

The tree's names are x, z, x1, x2, z1 and z2. A product of two vectors is their scalar product,
and `norm` is a vector's length or a number's size.
"""

import re
import unicodedata
from decimal import Decimal

from statlearn_app.text.expressions import DEEPEST, LONGEST, NUMBER, Expression, Operation
from statlearn_core import InputError

FUNCTIONS = "exp", "ln", "sqrt", "tanh", "cos", "sin", "min", "max", "abs", "norm", "dot"

_LARGEST_EXPONENT = 150  # of ten, in a typed number
_SPELLINGS = str.maketrans("−–×·⋅•∙÷{}[]‖∥⟨⟩′’", "--*****/()()||<>''", "$")
_LATEX = {"cdot": "*", "times": "*", "langle": "<", "rangle": ">", "top": "T", "|": "|"}
_LATEX |= dict.fromkeys(["Vert", "lVert", "rVert", "lvert", "rvert"], "|")
_LATEX |= dict.fromkeys(["left", "right", ",", " "], " ")
_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<function>{'|'.join(FUNCTIONS)})|(?P<name>[xz][0-9]*)"
    r"|pi|_[12]|[-+*/^(),<>|√.e]"
)
_WORDS = re.compile(rf"(?:{'|'.join(FUNCTIONS)}|pi|[exz])+")
_CLOSING = {"(": ")", "<": ">", "|": "|"}
_TWO_OR_MORE = "min", "max"
_EMPTY = "Type a formula in x and z, such as (1 + x·z)^2."


def read(text: str) -> Expression:
    if len(text) > LONGEST:
        raise InputError(f"A formula may have up to {LONGEST} characters.")
    if not (tokens := _tokens(_in_x_and_z(_plain(text)))):
        raise InputError(_EMPTY)
    return _Reader(tokens).whole()


def _plain(text: str) -> str:
    """In ASCII signs and small letters, with ^t for a transposition."""
    text = re.sub(r"\\([A-Za-z]+|[|, ])", lambda found: _LATEX.get(found[1], found[1]), text)
    text = re.sub("[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^(\g<0>)", re.sub("[₀-₉]+", r"_\g<0>", text))
    text = unicodedata.normalize("NFKC", re.sub(r"\^?[ᵀ⊤]", "^T", text))
    text = text.translate(_SPELLINGS).lower().replace("**", "^").replace("π", " pi ")
    text = re.sub(r"^\s*k\s*(?:\([^()]*\))?\s*=", "", text)
    return re.sub(r"\^\s*(?:\(t\)|t(?!anh))", "^t", re.sub(r"_\(([0-9])\)", r"_\1", text))


def _in_x_and_z(text: str) -> str:
    """Some books call the second point y or x′. Beside a z or a y, x′ is x transposed."""
    text = re.sub(r"([xyz]'?)_([0-9])", r"\1\2", text)
    if "z" not in text:
        text = text.replace("y", "z")
    if "z" not in text:
        text = re.sub(r"x([0-9]*)'", r"z\1", text)
    return re.sub(r"(?<=[xz)])\s*(?:\^t|')\s*[*.]?", "*", text)


def _tokens(text: str) -> list[str]:
    for word in re.findall(r"[^\W\d_]+", text):
        if word == "log":
            raise InputError("log could have any base. Write ln, or ln(…)/ln(2).")
        if len(word) > 1 and not _WORDS.fullmatch(word) and word.isascii():
            raise InputError(f"“{word}” is not known. The functions are {', '.join(FUNCTIONS)}.")
        if not _WORDS.fullmatch(word):
            letter = re.sub("[xz]", "", word)
            raise InputError(f"The points are x and z. Type a number in the place of {letter}.")
    tokens = []
    while text := text.lstrip():
        if not (found := _TOKEN.match(text)):
            raise InputError(f"The sign {text[0]} cannot be used here.")
        if found["name"] and found[0][1:] not in ("", "1", "2"):
            raise InputError(f"There is no {found[0]}: a point has the coordinates 1 and 2.")
        tokens.append("*" if found[0] == "." else found[0])
        text = text[found.end() :]
    return tokens


class _Reader:
    """Each method reads one level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self._ahead = tokens[::-1]
        self._open: list[str] = []  # the brackets and bars that are not yet closed

    def whole(self) -> Expression:
        tree = self._sum()
        if self._next == ",":
            raise InputError("A comma parts two arguments. Write a decimal with a point, as 0.5.")
        if self._next in (")", ">"):
            raise InputError(f"The bracket {self._next} closes nothing.")
        if self._next:
            raise InputError(f"{self._next} cannot be used here.")
        return tree

    @property
    def _next(self) -> str:
        return self._ahead[-1] if self._ahead else ""

    def _take(self, *wanted: str) -> str:
        return self._ahead.pop() if self._next in wanted else ""

    def _sum(self) -> Expression:
        tree = self._product()
        while sign := self._take("+", "-"):
            tree = Operation(sign, (tree, self._product()))
        return tree

    def _product(self) -> Expression:
        tree, sign = self._signed(), ""
        while True:
            if self._starts_a_factor():
                if sign == "/":
                    raise InputError("Write brackets after /: 1/2x could be (1/2)x or 1/(2x).")
                if _is_number(self._next):
                    raise InputError(f"Write a sign before {self._next}.")
                sign = "*"
            elif not (sign := self._take("*", "/")):
                return tree
            tree = Operation(sign, (tree, self._signed()))

    def _starts_a_factor(self) -> bool:
        if self._next == "|":
            return self._open[-1:] != ["|"]
        return self._next[:1].isalnum() or self._next[:1] in ("(", "<", "√", ".")

    def _signed(self) -> Expression:
        is_negated = False
        while sign := self._take("+", "-"):
            is_negated ^= sign == "-"
        tree = self._atom()
        if self._take("^"):
            exponent = self._signed()
            is_e = tree == Operation("e", ())
            tree = Operation("exp", (exponent,)) if is_e else Operation("^", (tree, exponent))
        return Operation("-", (tree,)) if is_negated else tree

    def _atom(self) -> Expression:
        if not self._ahead:
            raise InputError("Something is missing at the end.")
        token = self._ahead.pop()
        if _is_number(token):
            if abs(Decimal(token).adjusted()) > _LARGEST_EXPONENT:
                raise InputError("A typed number must be 0, or from 10⁻¹⁵⁰ to 10¹⁵⁰.")
            return Decimal(token)
        if token in FUNCTIONS:
            if not self._take("("):
                raise InputError(f"Write brackets after {token}.")
            return _called(token, self._inside("("))
        if token in _CLOSING:
            return self._bracketed(token)
        if token == "√":
            return Operation("sqrt", (self._atom(),))
        if token in ("pi", "e"):
            return Operation(token, ())
        if token[0] in "xz":
            return token
        raise InputError(f"Something is missing before {token}.")

    def _bracketed(self, opening: str) -> Expression:
        inside = self._inside(opening)
        if opening == "<":
            return _called("dot", inside)
        if len(inside) > 1:
            raise InputError("A comma parts two arguments. Write a decimal with a point, as 0.5.")
        if opening == "(":
            return inside[0]
        match inside[0]:
            case Operation("norm", (within,)):  # two bars on each side
                inside = [within]
        return Operation("norm1" if self._take("_1", "_2") == "_1" else "norm", (inside[0],))

    def _inside(self, opening: str) -> list[Expression]:
        self._open.append(opening)
        if len(self._open) > DEEPEST:
            raise InputError(f"Brackets may be nested up to {DEEPEST} deep.")
        parts = [self._sum()]
        while self._take(","):
            parts.append(self._sum())
        if not self._take(closing := _CLOSING[self._open.pop()]):
            raise InputError(f"A closing {closing} is missing.")
        return parts


def _is_number(token: str) -> bool:
    return bool(re.fullmatch(NUMBER, token))


def _called(name: str, arguments: list[Expression]) -> Expression:
    if name == "dot":
        if len(arguments) != 2:
            raise InputError("A scalar product takes two points, as in <x, z>.")
        return Operation("*", tuple(arguments))
    if name in _TWO_OR_MORE and len(arguments) < 2:
        raise InputError(f"{name} takes two numbers or more, as in {name}(x, z).")
    if name not in _TWO_OR_MORE and len(arguments) > 1:
        raise InputError(f"{name} takes one argument, as in {name}(x − z).")
    return Operation("norm" if name == "abs" else name, tuple(arguments))
