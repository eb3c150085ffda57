"""One macro, and what it is replaced by."""

import re
from dataclasses import dataclass

from statlearn_app.text.latex.tokens import LONGEST, Tokens, name_in, tokens_of
from statlearn_core import InputError


def runaway(name: str) -> InputError:
    return InputError(f"the macro {name} uses itself, or grows too long")


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...] = ()
    arguments: int = 0
    default: tuple[str, ...] | None = None  # of the first argument, if that is optional
    delimiters: tuple[str, str] | None = None  # as \DeclarePairedDelimiter gives them
    fault: str = ""  # why it cannot be used

    @classmethod
    def of(cls, body: str) -> "Macro":
        return cls(tuple(tokens_of(body)), max(map(int, re.findall(r"#(\d)", body)), default=0))

    def replacement(self, name: str, following: Tokens) -> list[str]:
        """Its arguments are read from the tokens that follow it."""
        if self.fault:
            raise InputError(f"the macro {name} cannot be used: {self.fault}")
        body = self._delimited(following, *self.delimiters) if self.delimiters else self.body
        values = []
        if self.default is not None:
            given = following.optional()
            values.append(list(self.default) if given is None else given)
        while len(values) < self.arguments:
            values.append(following.argument(name))
        tokens, replaced = iter(body), []
        for token in tokens:
            number = next(tokens, "#") if token == "#" else "#"
            replaced += [token] if number == "#" else values[int(number) - 1]
            if len(replaced) > LONGEST:
                raise runaway(name)
        return replaced

    def _delimited(self, following: Tokens, opening: str, closing: str) -> list[str]:
        if following.takes("*"):
            left, middle, right = [r"\left", opening], [r"\middle"], [r"\right", closing]
        elif size := name_in(following.optional() or ()):
            left, middle, right = [f"{size}l", opening], [size], [f"{size}r", closing]
        else:
            left, middle, right = [r"\mathopen", opening], [], [r"\mathclose", closing]
            left, right = left if opening != "." else [], right if closing != "." else []
        inside = (middle if token == r"\delimsize" else [token] for token in self.body)
        return [*left, *(token for part in inside for token in part), *right]
