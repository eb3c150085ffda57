"""Reads a typed list of polynomials, such as "1, x1^2, √2x₁x₂". Nothing typed is ever run."""

import ast
import math
import re
import reprlib
import unicodedata
from fractions import Fraction

from statlearn_core.arrays import InputError
from statlearn_core.exact.polynomials import Feature, Polynomial

MOST_FEATURES, HIGHEST_DEGREE, LONGEST_TEXT = 30, 16, 1000
_MOST_SYMBOLS, _MOST_DIGITS, _LARGEST_UNDER_ROOT = 200, 30, 10**6
_ROOT_OF_A_NUMBER = "may have a root only of a plain number that is not negative, such as sqrt(2)"
_LONG_ROOT = f"has a root that needs a whole number above {_LARGEST_UNDER_ROOT:,} under it"

_X1, _X2 = Polynomial.of([((1, 0), 1)]), Polynomial.of([((0, 1), 1)])
_VARIABLES = {"x1": _X1, "x2": _X2, "x": _X1, "y": _X2}
_SPELLINGS = str.maketrans("−–×·⋅∗{}[];\n", "--****()(),,")
_TRANSPOSED_OR_NOT = re.compile(r"\s*(?:\^?\s*(?:t|⊤|\\top|\((?:t|⊤|\\top)\))|['′’])?")
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)"
    r"|(?P<variable>[xy][0-9]*(?![a-wz]))|(?P<sign>\*\*|[-+*/^()√])|(?P<other>[^\W\d]+|\S)"
)


class _Unreadable(Exception):
    """Its words follow the feature's own text."""


def read_features(text: object) -> tuple[Polynomial, ...]:
    """For where only the signs of the scores matter, so that a root would be of no use."""
    features = read_feature_map(text)
    if any(each.under_root > 1 for each in features):
        raise InputError("Leave out a factor such as √2: it changes no labelling.")
    return tuple(each.polynomial for each in features)


def read_feature_map(text: object) -> tuple[Feature, ...]:
    if not isinstance(text, str):
        raise InputError(f"features must be text such as '1, x1, x1*x2', got {reprlib.repr(text)}")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"The features can have at most {LONGEST_TEXT:,} characters in all.")
    plain = _plainly_spelled(text)
    parts = [part.strip() for part in plain.split(",") if part.strip()]
    if not parts:
        raise InputError("Type features with commas between them, such as 1, x1^2, x2^2.")
    if len(parts) > MOST_FEATURES:
        raise InputError(f"There can be at most {MOST_FEATURES} features, not {len(parts)}.")
    if re.search(r"(?<![\w.^])0,[0-9]", plain):
        raise InputError("A comma starts a new feature. Write decimals with a point, as in 0.5.")
    features = tuple(map(_feature, parts))
    names = {found["variable"] for found in _TOKEN.finditer(plain)}
    if names & {"x", "y"} and names & {"x1", "x2"}:  # beside x, x2 may well mean its square
        raise InputError("Use either x1 and x2, or x and y. A square is written x^2.")
    return features


def _plainly_spelled(text: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0> ", text)
    text = unicodedata.normalize("NFKC", text).lower().replace("\\cdot", "*").translate(_SPELLINGS)
    text = re.sub(r"\\?sqrt", "√", text)
    text = re.sub(r"_(?:\(([0-9]+)\)|([0-9]+))", r"\1\2", text)
    text = re.sub(r"^\s*(?:φ|phi|z)\s*(?:\([^()]*\))?\s*=", "", text).strip()
    depth = 0
    for at, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if depth <= 0:  # brackets around the whole list belong to no feature
            is_list = text[0] == "(" and _TRANSPOSED_OR_NOT.fullmatch(text[at + 1 :])
            return text[1:at] if is_list else text
    return text


def _feature(text: str) -> Feature:
    try:
        source, values = _as_python(text)
        return _value(ast.parse(source, mode="eval").body, values)
    except SyntaxError:
        unpaired = text.count("(") != text.count(")")
        problem = "has a bracket with no partner" if unpaired else "lacks a term beside a sign"
    except _Unreadable as error:
        problem = str(error)
    shown = "".join(filter(str.isprintable, text if len(text) <= 24 else f"{text[:23]}…"))
    raise InputError(f"The feature “{shown}” {problem}.")


def _as_python(text: str) -> tuple[str, dict[str, Feature]]:
    """With every product written out, and a name for each number, so that none is rounded."""
    source: list[str] = []
    values: dict[str, Feature] = {}
    if re.search(r"√(?!\s*[0-9.(])", text):
        raise _Unreadable(_ROOT_OF_A_NUMBER)
    for count, found in enumerate(_TOKEN.finditer(text)):
        token, after_factor = found[0], bool(source) and source[-1] in (")", *values)
        if count == _MOST_SYMBOLS:
            raise _Unreadable(f"has more than {_MOST_SYMBOLS} symbols")
        if found["number"] and after_factor:
            raise _Unreadable(f"needs a comma, * or ^ before {token[:12]}")
        if not found["sign"]:
            values[name := f"v{count}"] = _number(token) if found["number"] else _variable(token)
            token = name
        if after_factor and (token in ("(", "√") or token in values):
            source.append("*")
        if source[-1:] == ["root"] and token != "(":
            source += ["(", token, ")"]
        else:
            source.append({"^": "**", "√": "root"}.get(token, token))
    return " ".join(source), values


def _constant(value: Fraction | int) -> Feature:
    return Feature(Polynomial.number(value))


def _number(token: str) -> Feature:
    if len(token.partition("e")[2].lstrip("+-")) > 2:
        raise _Unreadable(f"has a number of more than {_MOST_DIGITS} digits")
    return _checked(_constant(Fraction(token)))


def _variable(token: str) -> Feature:
    if token not in _VARIABLES:
        name = f"“{token[:12]}”" if token.isprintable() else "an invisible character"
        raise _Unreadable(f"has {name}. Use only x1, x2, numbers, brackets and + − * / ^")
    return Feature(_VARIABLES[token])


def _value(node: ast.expr, values: dict[str, Feature]) -> Feature:
    match node:
        case ast.Name():
            return values[node.id]
        case ast.Call(args=[inside]):
            return _root(_value(inside, values))
        case ast.UnaryOp():
            sign = -1 if isinstance(node.op, ast.USub) else 1
            return _constant(sign) * _value(node.operand, values)
        case ast.BinOp():
            return _checked(_joined(_value(node.left, values), node.op, _value(node.right, values)))
    raise _Unreadable("has empty brackets")


def _root(inside: Feature) -> Feature:
    square = inside.polynomial.constant
    if inside.polynomial.degree or inside.under_root > 1 or square < 0:
        raise _Unreadable(_ROOT_OF_A_NUMBER)
    whole = square.numerator * square.denominator
    if whole > _LARGEST_UNDER_ROOT:
        raise _Unreadable(_LONG_ROOT)
    if not whole:
        return inside
    outside = next(n for n in range(math.isqrt(whole), 0, -1) if whole % n**2 == 0)
    return Feature(Polynomial.number(Fraction(outside, square.denominator)), whole // outside**2)


def _sum(left: Feature, right: Feature) -> Feature:
    roots = {each.under_root for each in (left, right) if each.polynomial.terms}
    if len(roots) > 1:
        raise _Unreadable("has a root in only some of its terms. A root must multiply all of it")
    total = left.polynomial + right.polynomial
    return Feature(total, roots.pop() if total.terms else 1)


def _joined(left: Feature, sign: ast.operator, right: Feature) -> Feature:
    is_number, number = not right.polynomial.degree, right.polynomial.constant
    match sign:
        case ast.Add():
            return _sum(left, right)
        case ast.Sub():
            return _sum(left, _constant(-1) * right)
        case ast.Mult():
            return left * right
        case ast.Div():
            if not (is_number and number):
                raise _Unreadable("is no polynomial: divide only by a number other than 0")
            return left * right * _constant(1 / (number**2 * right.under_root))
    if not is_number or right.under_root > 1 or number not in range(HIGHEST_DEGREE + 1):
        raise _Unreadable(f"needs powers that are whole numbers from 0 to {HIGHEST_DEGREE}")
    power = _constant(1)
    for _ in range(int(number)):
        power = _checked(power * left)
    return power


def _checked(feature: Feature) -> Feature:
    polynomial = feature.polynomial
    if polynomial.degree > HIGHEST_DEGREE:
        raise _Unreadable(f"has a degree above {HIGHEST_DEGREE}")
    if any(max(abs(a.numerator), a.denominator) >= 10**_MOST_DIGITS for _, a in polynomial.terms):
        raise _Unreadable(f"has a number of more than {_MOST_DIGITS} digits")
    if feature.under_root > _LARGEST_UNDER_ROOT:
        raise _Unreadable(_LONG_ROOT)
    return feature
