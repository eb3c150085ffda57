"""Which branches of a preamble's conditionals count, as far as its own switches tell."""

import re
from collections.abc import Iterable

from statlearn_app.text.latex.tokens import Tokens, name_in

_PRIMITIVE = re.compile(r"\\if(?:x|num|dim|odd|case|cat|defined|csname|true|false)?")
_WITH_ARGUMENTS = re.compile(r"\\(?:if(?:def|undef|cs|str).*|@if.+|If[A-Z].*|not(?:toggle|bool))")
_DECLARING = re.compile(r"\\(?:new|provide)(?:toggle|bool|boolean)")
_SETTING = re.compile(r"\\(?:(?:toggle|bool)(true|false)|set(?:toggle|bool|boolean))")
_FLIPPING = re.compile(r"\\(.+)(true|false)")
_TESTING = re.compile(r"\\(if|not)(?:toggle|bool)")
_BOOLEAN = re.compile(r"(\\not|\\NOT)?\s*\\boolean\s*\{([^{}]*)\}")


class Conditions:
    """A switch is None when its value cannot be told."""

    def __init__(self) -> None:
        self._switches: dict[str, bool | None] = {"true": True, "false": False}
        self._open: list[str] = []  # the command of each that cannot be told, or else ""

    @property
    def doubt(self) -> str:
        """The conditional that decides whether the present line counts, if that cannot be told."""
        return next(filter(None, self._open), "")

    def close_all(self) -> None:
        self._open.clear()

    def read(self, command: str, tokens: Tokens) -> None:
        """A command that has nothing to do with conditions is passed over."""
        if is_negated := command == r"\unless":
            command = tokens.next()
        if command == r"\newif":
            self._set(tokens.next().removeprefix(r"\if"), False)
        elif _DECLARING.fullmatch(command):
            self._switches.setdefault(name_in(tokens.argument(command)), False)
        elif setting := _SETTING.fullmatch(command):
            name = name_in(tokens.argument(command))
            value = (setting[1] or name_in(tokens.argument(command))).lower()
            self._set(name, {"true": True, "false": False}.get(value))
        elif self._opens(command, tokens):
            holds = self._switches.get(command[3:])
            self._enter(command, None if holds is None else holds != is_negated, tokens)
        elif (flip := _FLIPPING.fullmatch(command)) and flip[1] in self._switches:
            self._set(flip[1], flip[2] == "true")
        elif command == r"\else" and self._open[-1:] == [""]:
            self._skip(tokens)
        elif command == r"\fi":
            del self._open[-1:]
        elif _WITH_ARGUMENTS.fullmatch(command) or re.match(r"\\if(?!f$)", command):
            self._branch(command, tokens)

    def let(self, name: str, meaning: str) -> None:
        self._set(name[3:], self._switches.get(meaning[3:]))

    def pass_over(self, tokens: Iterable[str]) -> None:
        """Code that may or may not be run leaves the switches that it sets unknown."""
        code = " ".join(tokens)
        flipped = re.findall(r"\\([a-zA-Z@]+)(?:true|false)\b", code)
        named = re.findall(rf"{_SETTING.pattern} +\{{([^{{}}]*)\}}", code)
        for name in {*flipped, *(name.replace(" ", "") for _, name in named)} & {*self._switches}:
            self._switches[name] = None

    def decided(self, body: list[str]) -> list[str]:
        """A macro's body with only the branches that count, if it tests only known switches."""
        tests = [token for token in body if token.startswith(r"\if") and token != r"\iff"]
        if not tests or any(self._switches.get(test[3:]) is None for test in tests):
            return body
        kept: list[str] = []
        holding: list[bool] = []
        for token in body:
            if token.startswith(r"\if") and token != r"\iff":
                holding.append(bool(self._switches[token[3:]]))
            elif holding and token in (r"\else", r"\fi"):
                holding[-1:] = [not holding[-1]] if token == r"\else" else []
            elif False not in holding:
                kept.append(token)
        return body if holding else kept

    def _set(self, name: str, value: bool | None) -> None:
        is_sure = not self.doubt or self._switches.get(name) == value
        self._switches[name] = value if is_sure else None

    def _opens(self, command: str, tokens: Tokens) -> bool:
        r"""Whether it is a conditional that ends with \fi."""
        if not command.startswith(r"\if") or command == r"\iff":
            return False
        if command[3:] in self._switches or _PRIMITIVE.fullmatch(command):
            return True
        return tokens.peek() != "{" and not _WITH_ARGUMENTS.fullmatch(command)

    def _enter(self, command: str, holds: bool | None, tokens: Tokens) -> None:
        self._open.append(command if holds is None else "")
        if holds is False:
            self._skip(tokens)

    def _skip(self, tokens: Tokens) -> None:
        depth = 0
        while (token := tokens.take()) and (depth or token not in (r"\else", r"\fi")):
            if token == r"\newif":
                tokens.next()
            depth += self._opens(token, tokens) - (token == r"\fi")
        if token != r"\else":
            self._open.pop()

    def _branch(self, command: str, tokens: Tokens) -> None:
        """A test whose last two arguments are its branches."""
        if re.fullmatch(r"\\if(?:un)?def", command) and tokens.peek() != "{":
            tokens.next()
        groups = []
        while tokens.peek() == "{":
            groups.append(tokens.argument(command))
        if len(groups) < 2:
            return
        holds, test = None, name_in(groups[0])
        if testing := _TESTING.fullmatch(command):
            holds, is_negated = self._switches.get(test), testing[1] == "not"
        elif command == r"\ifthenelse" and (boolean := _BOOLEAN.fullmatch(test)):
            holds, is_negated = self._switches.get(boolean[2]), bool(boolean[1])
        tokens.put_back([*groups[-2], r"\else", *groups[-1], r"\fi"])
        self._enter(command, None if holds is None else holds != is_negated, tokens)
