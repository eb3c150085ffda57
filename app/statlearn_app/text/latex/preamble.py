"""The macros and colours that a preamble defines. Everything else in it is passed over."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from statlearn_app.text.latex.conditions import Conditions
from statlearn_app.text.latex.macro import Macro
from statlearn_app.text.latex.tokens import Tokens, name_in
from statlearn_core import InputError

LONGEST = 500_000  # characters
ORIGINAL = "\0"  # after a command that \let has saved, which no later definition changes
_COMMENT = re.compile(r"%[^\n]*(?:\n[ \t]*)?|\\begin *\{comment\}(?s:.*?)(?:\\end *\{comment\}|\Z)")
_TOKEN = re.compile(rf"{_COMMENT.pattern}|\\[a-zA-Z@]+|\\.|\s+|.", re.DOTALL)
# Preambles redefine these only to change spacing or numbering, by means that need TeX itself.
_FIXED = {r"\left", r"\right", r"\begin", r"\end", "\\\\", r"\label", r"\tag", r"\pause"}


@dataclass
class Definitions:
    macros: dict[str, Macro] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)  # each as \color takes it
    conditions: Conditions = field(default_factory=Conditions)
    doubts: dict[str, str] = field(default_factory=dict)  # the conditional around a definition

    def read(self, preamble: str) -> list[tuple[int, str]]:
        """Adds its definitions, and returns the line and cause of each that cannot be read."""
        if len(preamble) > LONGEST:
            return [(0, f"the macros are longer than {LONGEST:,} characters")]
        written = _TOKEN.findall(preamble)
        lines = list(accumulate((token.count("\n") for token in written), initial=0))
        kept = [at for at, token in enumerate(written) if not _COMMENT.match(token)]
        tokens = Tokens(_closed([" " if written[at].isspace() else written[at] for at in kept]))
        faults = []
        self.conditions.close_all()
        while tokens:
            line = lines[kept[-len(tokens)]]
            try:
                self._read_one(tokens)
            except InputError as error:
                faults.append((line, str(error)))
        return faults

    def _read_one(self, tokens: Tokens) -> None:
        command = tokens.take()
        if command == "{":
            self.conditions.pass_over(tokens.until("}", "{"))
        elif command == r"\AtBeginDocument":
            tokens.takes("{")
        elif command == r"\endinput" and not self.conditions.doubt:
            while tokens.take():
                continue
        elif command in (r"\definecolor", r"\colorlet"):
            tokens.optional()
            name = name_in(tokens.argument(command))
            model = f"[{name_in(tokens.argument(command))}]" if command == r"\definecolor" else ""
            value = name_in(tokens.argument(command))
            self.colours[name] = self.colours.get(value, f"{model}{{{value}}}")
        elif command in DEFINING:
            self._define(command, tokens)
        elif command in self.macros:
            self.conditions.pass_over(self.macros[command].body)
        elif command.startswith("\\"):
            self.conditions.read(command, tokens)

    def _define(self, command: str, tokens: Tokens) -> None:
        is_starred = tokens.takes("*")
        if tokens.takes("<"):  # Beamer's mark of a macro that takes an overlay
            return
        name = name_in(tokens.argument(command))
        if not re.fullmatch(r"\\([a-zA-Z@]+|.)", name):
            if command in _PRIMITIVE or name.startswith((r"\csname", "#")):
                return
            raise InputError(f"{command} needs a name such as \\risk, and not {name[:20]}")
        if name in (r"\csname", r"\expandafter"):
            return
        if command == r"\let" and name.startswith(r"\if") and name != r"\iff":
            tokens.takes("=")
            self.conditions.let(name, tokens.next())
            return
        try:
            macro = self._saved(tokens) if command == r"\let" else _READERS[command](name, tokens)
        except InputError as error:
            self.macros[name] = Macro(fault=str(error))
            raise InputError(f"the definition of {name}: {error}") from None
        if command == r"\DeclareMathOperator":
            macro = Macro(
                (r"\operatorname" + ORIGINAL, *("*" if is_starred else ""), "{", *macro.body, "}")
            )
        if name not in _FIXED:
            self._keep(command.lower(), name, macro)

    def _keep(self, command: str, name: str, macro: Macro) -> None:
        """A definition that may not count is taken only if the name has no other meaning."""
        doubt, is_spare = self.conditions.doubt, command.startswith(r"\provide") and self._has(name)
        if is_spare and not (doubt := self.doubts.get(name, "")):
            return
        has_another = self._has(name) or command.startswith(r"\renew")
        if doubt and has_another and self.macros.get(name) != macro:
            macro = Macro(fault=f"its meaning depends on {doubt}, which only TeX can decide")
        if not (doubt and self.macros.get(name) == macro):
            self.macros[name], self.doubts[name] = macro, doubt

    def _has(self, name: str) -> bool:
        return name in self.macros and self.macros[name].body != (r"\relax" + ORIGINAL,)

    def _saved(self, tokens: Tokens) -> Macro:
        tokens.takes("=")
        meaning = name_in(tokens.argument(r"\let"))
        return self.macros.get(
            meaning, Macro((meaning + (ORIGINAL if meaning.startswith("\\") else ""),))
        )


def _closed(tokens: list[str]) -> list[str]:
    """A brace that is never closed is turned round, so that it swallows no later definition."""
    opened = []
    for at, token in enumerate(tokens):
        if token == "{":
            opened.append(at)
        elif token == "}" and opened:
            opened.pop()
    unclosed = set(opened)
    return ["}" if at in unclosed else token for at, token in enumerate(tokens)]


def _checked(body: list[str], arguments: int, default: list[str] | None = None) -> Macro:
    for number in re.findall("#(.?)", "".join(token[0] for token in body)):
        if number != "#" and number not in tuple("123456789"[:arguments]):
            raise InputError(f"it has no argument #{number}")
    return Macro(tuple(body), arguments, None if default is None else tuple(default))


def _count(tokens: Tokens) -> int:
    count = name_in(tokens.optional() or "0")
    if not re.fullmatch("[0-9]", count):
        raise InputError(f"[{count[:20]}] is not a number of arguments")
    return int(count)


def _body(name: str, tokens: Tokens) -> list[str]:
    if tokens.peek() == "}":
        raise InputError("{ has no matching }")
    if not tokens.peek() or tokens.peek() in DEFINING:
        raise InputError("it has no body")
    return tokens.argument(name)


def _command(name: str, tokens: Tokens) -> Macro:
    count, default = _count(tokens), tokens.optional()
    return _checked(_body(name, tokens), count, default)


def _def(name: str, tokens: Tokens) -> Macro:
    parameters = ""
    while tokens.peek() not in ("{", "}", ""):
        parameters += tokens.next()
    body = _body(name, tokens)
    if not "#1#2#3#4#5#6#7#8#9".startswith(parameters):
        return Macro(fault="its arguments are marked by delimiters")
    return _checked(body, len(parameters) // 2)


def _document_command(name: str, tokens: Tokens) -> Macro:
    kinds, body = Tokens(tokens.argument(name)), _body(name, tokens)
    default = kinds.argument(name) if kinds.takes("O") else None
    others = "".join(iter(kinds.next, ""))
    if others.strip("m"):
        return Macro(fault="only arguments of kind m, and a first of kind O, are read")
    return _checked(body, len(others) + (default is not None), default)


def _paired(name: str, tokens: Tokens, has_body: bool = False) -> Macro:
    count = _count(tokens) if has_body else 1
    opening, closing = (name_in(tokens.argument(name)) or "." for _ in range(2))
    macro = _checked(_body(name, tokens) if has_body else ["#", "1"], count)
    return Macro(macro.body, count, delimiters=(opening, closing))


_PRIMITIVE = (r"\def", r"\gdef", r"\edef", r"\xdef", r"\let")
_READERS: dict[str, Callable[[str, Tokens], Macro]] = {
    **dict.fromkeys([r"\def", r"\gdef", r"\edef", r"\xdef"], _def),
    **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], _command),
    **dict.fromkeys([r"\DeclareRobustCommand", r"\DeclareMathOperator"], _command),
    **{
        rf"\{verb}DocumentCommand": _document_command
        for verb in ("New", "Renew", "Provide", "Declare")
    },
    r"\DeclarePairedDelimiter": _paired,
    r"\DeclarePairedDelimiterX": lambda name, tokens: _paired(name, tokens, has_body=True),
}
DEFINING = frozenset({*_READERS, r"\let"})
