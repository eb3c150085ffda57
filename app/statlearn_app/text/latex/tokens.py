"""LaTeX as a list of tokens: commands, runs of white space, and single characters."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from statlearn_core import InputError

LONGEST = 20_000  # characters of a formula, with its macros expanded
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_BARE_BRACE = re.compile(r"\\left(?=\{)|\\right(?=\})")  # a slip with only one meaning
_PER_CENT = re.compile(r"(?:(?<=\d)|(?<=\\,))(%)|(\\.)|%[^\n]*", re.DOTALL)


def tokens_of(formula: str) -> list[str]:
    """Only a formula of several lines has comments, and even there 5% is five per cent."""
    if len(formula) > LONGEST:
        raise InputError(f"formula longer than {LONGEST:,} characters")
    if "\n" in formula:
        formula = _PER_CENT.sub(lambda found: found[1] or found[2] or "", formula)
    formula = _BARE_BRACE.sub(r"\g<0>\\", formula)
    return [r"\%" if token == "%" else token for token in _TOKEN.findall(formula)]


def is_word(token: str) -> bool:
    """Whether it is a command whose name is letters, and so would run into a letter after it."""
    return token[0] == "\\" and token[1:2].isascii() and token[1:2].isalpha()


def joined(tokens: Iterable[str]) -> str:
    return "".join(
        f"{token} " if is_word(token) and following[0].isalpha() else token
        for token, following in pairwise([*tokens, " "])
    )


def name_in(tokens: Iterable[str]) -> str:
    return "".join(tokens).strip()


class Tokens:
    """Tokens that are read from the front, where a macro's body can be put back."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self._rest = list(reversed(tokens))

    def __len__(self) -> int:
        return len(self._rest)

    def take(self) -> str:
        return self._rest.pop() if self._rest else ""

    def put_back(self, tokens: Sequence[str]) -> None:
        self._rest += reversed(tokens)

    def peek(self) -> str:
        """The next token that is not white space, or "" at the end."""
        for token in reversed(self._rest):
            if not token.isspace():
                return token
        return ""

    def skip_spaces(self) -> None:
        while self._rest and self._rest[-1].isspace():
            self._rest.pop()

    def next(self) -> str:
        self.skip_spaces()
        return self.take()

    def takes(self, token: str) -> bool:
        """Whether this comes next, in which case it is read."""
        return self.peek() == token and bool(self.next())

    def argument(self, owner: str) -> list[str]:
        """A group without its braces, or one token."""
        if self.peek() in ("", "}", "&", "^", "_", "\\\\", r"\right", r"\end"):
            raise InputError(f"{owner} is missing an argument")
        token = self.next()
        return self.until("}", "{") if token == "{" else [token]

    def optional(self) -> list[str] | None:
        return self.until("]", "[") if self.takes("[") else None

    def until(self, closing: str, opening: str) -> list[str]:
        """All before the next `closing` that is outside braces."""
        found: list[str] = []
        depth = 0
        while (token := self.take()) != closing or depth:
            depth += (token == "{") - (token == "}")
            if not token or depth < 0:
                raise InputError(f"{opening} has no matching {closing}")
            found.append(token)
        return found
