"""A lesson's macros, pasted from a preamble as it is, and their expansion in a formula."""

import re
from functools import lru_cache

from statlearn_app.text.latex.macro import runaway
from statlearn_app.text.latex.preamble import ORIGINAL, Definitions
from statlearn_app.text.latex.respelling import argument_count, respelled
from statlearn_app.text.latex.tokens import LONGEST, Tokens, joined, name_in, tokens_of
from statlearn_app.text.notations import Latex
from statlearn_core import InputError

_MOST_STEPS = 2000  # macros that one formula may expand
_MOST_TOKENS = 5 * LONGEST  # that they may give in all


@lru_cache(4000)
def expanded(latex: Latex, preambles: tuple[str, ...]) -> Latex:
    """A formula that needs no macros, or an InputError that names the macro at fault."""
    definitions, tokens = _definitions(preambles), tokens_of(latex)
    has_colours = definitions.colours and "color" in latex
    if not has_colours and definitions.macros.keys().isdisjoint(tokens):
        return latex
    return Latex(_Expansion(definitions, tokens).whole())


def faults(preamble: str) -> list[tuple[int, str]]:
    """The line, from 0, and the cause of each definition that LaTeX could not read either."""
    return Definitions().read(preamble)


@lru_cache(32)
def _definitions(preambles: tuple[str, ...]) -> Definitions:
    definitions = Definitions()
    for preamble in preambles:
        definitions.read(preamble)
    return definitions


def _fault(latex: str) -> str:
    try:
        respelled(latex)
    except InputError as error:
        return str(error)
    return ""


class _Expansion:
    def __init__(self, definitions: Definitions, tokens: list[str]) -> None:
        self._definitions, self._tokens = definitions, Tokens(tokens)
        self._typed = set(tokens)
        self._used: dict[str, None] = {}  # in order
        self._outermost = ""  # the last macro that the formula itself used
        self._steps = self._given = 0
        self._awaited = [0]  # arguments that a command still needs, in each open group
        self._closers = [""]  # of those groups

    def whole(self) -> str:
        finished, previous = [], ""
        while token := self._tokens.take():
            if token in self._definitions.macros:
                self._expand(token)
            elif token == r"\@ifstar":
                starred, plain = self._tokens.argument(token), self._tokens.argument(token)
                self._tokens.put_back(starred if self._tokens.takes("*") else plain)
            elif "@" in token and len(token.removesuffix(ORIGINAL)) > 2:
                cause = f"unknown command {token.removesuffix(ORIGINAL)}"
                raise InputError(f"the macro {self._outermost}: {cause}")
            elif (token := token.removesuffix(ORIGINAL)) != r"\xspace":
                finished += [token, *self._colour(token)]
                if not token.isspace():
                    self._count(token, previous)
                    previous = token
        if len(formula := joined(finished)) > LONGEST:
            raise runaway(self._outermost)
        self._blame(_fault(joined(token for token in finished if token != r"\pause")))
        return formula

    def _expand(self, name: str) -> None:
        macro = self._definitions.macros[name]
        self._outermost = name if name in self._typed else self._outermost
        body = self._definitions.conditions.decided(macro.replacement(name, self._tokens))
        self._steps, self._given = self._steps + 1, self._given + len(body)
        if self._steps > _MOST_STEPS or self._given > _MOST_TOKENS:
            raise runaway(self._outermost)
        self._used[name] = None
        # As the bare argument of \frac, all that it gives is the argument.
        is_argument = self._awaited[-1] and len(body) > 1
        self._tokens.put_back(["{", *body, "}"] if is_argument else body)

    def _blame(self, cause: str) -> None:
        """Names the macro that a formula's fault comes from, if there is one."""
        unknown = re.match(r"unknown command (\S+)", cause)
        for name in self._used if cause else ():
            body = [token.removesuffix(ORIGINAL) for token in self._definitions.macros[name].body]
            if unknown[1] in body if unknown else _fault(joined(body)) == cause:
                raise InputError(f"the macro {name}: {cause}")

    def _colour(self, token: str) -> list[str]:
        """The value of a colour that the preamble defines, in place of its name."""
        if token in (r"\color", r"\textcolor") and self._tokens.peek() == "{":
            name = self._tokens.argument(token)
            if value := self._definitions.colours.get(name_in(name).partition("!")[0]):
                return [value]
            self._tokens.put_back(["{", *name, "}"])
        return []

    def _count(self, token: str, previous: str) -> None:
        if token == self._closers[-1]:
            self._closers.pop()
            self._awaited.pop()
        elif (previous, token) != (r"\operatorname", "*"):
            is_option = (previous, token) == (r"\sqrt", "[")
            self._awaited[-1] = max(0, self._awaited[-1] - (not is_option)) + argument_count(token)
            if token == "{" or is_option:
                self._closers.append("]" if is_option else "}")
                self._awaited.append(0)
