"""What a number needs beside it, so that it does not run into its neighbours: 2·10, 1/(2/3)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from statlearn_app.text.latex.respelling import argument_count

_PLAIN_NUMBER = re.compile(r"(?:[\d.]|\{,\}|\\,)+")
_FRACTION = re.compile(r"\\(?:[dtc]|nice|s)?frac")
_STYLE = re.compile(r"\\(?:math(?:bf|rm|it|sf|tt)|bm|boldsymbol|textcolor|alert)")
_DIVIDES = re.compile(r"[/÷]|\\(?:div|ln|log|lg|exp|sin|cos|tan)")
_BEFORE_NO_SIGN = re.compile(
    r"[^\W_]|[-+−±×·*)\]]|\\(?:cdot|times|pm|mp|ell|sqrt|binom|rVert|rvert|rangle|(?:var)?(?:alpha"
    r"|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi"
    r"|omega))"
)
_WITH_COLOUR = {r"\color": 1, r"\textcolor": 2}  # their arguments
_UNSEEN = {r"\,", r"\!", r"\pause", r"\left", r"\right"}
_DIGIT, _NUMBER = "0", "{number}"  # what a formula so far ends in, if not in a token


@dataclass
class _Group:
    last: str = ""
    is_index: bool = False  # where 1 and 2 side by side are no product
    owner: str = ""  # a command that still needs arguments
    awaited: int = 0

    def take_argument(self, ending: str) -> None:
        self.awaited -= 1
        if self.awaited or self.owner in ("^", "_", r"\color"):
            return
        if _FRACTION.fullmatch(self.owner) or self.owner == r"\sqrt":
            self.last = _DIGIT
        else:
            self.last = ending if _STYLE.fullmatch(self.owner) else self.owner


def set_apart(tokens: list[str], numbers: Mapping[int, str]) -> tuple[set[int], set[int]]:
    """The tokens that need a dot before them, and the numbers that need brackets.

    `numbers` has the LaTeX that will stand in the place of some of the tokens.
    """
    solid = [at for at in range(len(tokens)) if _is_seen(tokens, at)]
    seen = [tokens[at] for at in solid]
    dotted, bracketed, groups, in_order = set(), set(), [_Group()], False
    for place, (at, token) in enumerate(zip(solid, seen, strict=True)):
        group = groups[-1]
        if token == "{":
            goes_on = not group.awaited or _STYLE.fullmatch(group.owner)
            is_index = group.is_index or bool(group.awaited and group.owner == "_")
            groups.append(_Group(group.last if goes_on else "", is_index))
        elif token == "}" and groups[1:]:
            groups.pop()
            if groups[-1].awaited:
                groups[-1].take_argument(group.last)
            else:
                groups[-1].last = group.last
        elif in_order or (token == "[" and group.awaited and group.owner == r"\sqrt"):
            in_order = token != "]"
        elif group.awaited and not (at in numbers and _STYLE.fullmatch(group.owner)):
            group.take_argument(_DIGIT if token.isdigit() else "")
        else:
            is_numeral = token.isdigit() or _FRACTION.fullmatch(token)
            joins = (_DIGIT, _NUMBER) if at in numbers else (_NUMBER,) if is_numeral else ()
            if group.last in joins and not group.is_index:
                dotted.add(at)
            if at in numbers and _needs_brackets(group.last, numbers[at], _after(seen, place)):
                bracketed.add(at)
            if group.awaited:
                group.take_argument(_NUMBER)
            elif count := _WITH_COLOUR.get(token) or argument_count(token):
                group.owner, group.awaited = token, count
            else:
                group.last = _NUMBER if at in numbers else _DIGIT if token.isdigit() else token
    return dotted, bracketed


def _is_seen(tokens: list[str], at: int) -> bool:
    if tokens[at] == ">":  # unless it is the sign of a box
        return not "".join(tokens[max(at - 24, 0) : at]).rstrip("> \t").endswith("\n")
    return bool(tokens[at].strip()) and tokens[at] not in _UNSEEN


def _after(seen: list[str], place: int) -> str:
    """The next token, beyond any braces that hold only this one."""
    reach = 1
    while place >= reach and seen[place - reach] + _at(seen, place + reach) == "{}":
        reach += 1
    return _at(seen, place + reach)


def _at(seen: list[str], place: int) -> str:
    return seen[place] if place < len(seen) else ""


def _needs_brackets(before: str, latex: str, after: str) -> bool:
    if _PLAIN_NUMBER.fullmatch(latex) or latex.startswith("("):
        return False
    is_negative = latex.startswith(("-", "−"))
    if _DIVIDES.fullmatch(before) and (is_negative or re.search(r"\\times|\\frac", latex)):
        return True
    follows = before == _NUMBER or _BEFORE_NO_SIGN.fullmatch(before)
    return after in ("^", "!") or bool(is_negative and follows)


def in_words(before: str, text: str, after: str) -> str:
    """A number's text, to stand between these words."""
    is_negative, has_parts = text.startswith(("-", "−")), bool(re.search("[/×]", text))
    is_bound = re.search(r"[/÷^] ?$", before) or re.match(r"[\^²³]| ?[/÷]", after)
    follows = re.search(r"(?:[^\W_]|\))(?: ?[-+−×·/÷] ?)?$", before)
    needs_brackets = (has_parts and is_bound) or (
        is_negative and (follows or after.startswith(("^", "²", "³")))
    )
    if needs_brackets and not text.startswith("("):
        text = f"({text})"
    return text
