"""Hides the end of a formula, and keeps its room, so that showing it moves nothing."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(
    r"(?P<opening>\{|\\begin\s*\{(?P<name>[^{}]*)\}|\\left(?![A-Za-z]))"
    r"|(?P<closing>\}|\\end\s*\{[^{}]*\}|\\right(?![A-Za-z])\s*(?:\\[A-Za-z]+|\\?.))"
    r"|(?P<row>\\\\\*?(?:\[[^\[\]]*\])?)|(?P<cell>&)"
    r"|(?P<kept>\\(?:hline|nonumber|notag)(?![A-Za-z])|\\label\{[^{}]*\})"
    r"|(?P<tag>\\(?:tag\*?|(?:short)?intertext)\s*\{(?:[^{}]|\{[^{}]*\})*\})"
    r"|(?<![\d,])%[^\n]*\n|\\[A-Za-z]+|\\?.",
    re.DOTALL,
)
_ALIGNS = re.compile(r".*align.*|split|eqnarray.?")
_ENDS_IN_OPERATOR = re.compile(r"(?:[-+=<>,(\[]|\\(?:[lg]eq?|neq?|approx|cdot|times|to|in))\s*$")


@dataclass
class _Level:
    name: str = ""  # of its environment
    cell: int = 0


def unseen_from(shown: str, hidden: str) -> str:
    """A formula as large as `shown + hidden`, in which only the first part is drawn."""
    levels, cell = [_Level("align")], ""
    for token in _TOKEN.finditer(shown):
        if token["opening"]:
            levels.append(_Level(token["name"] or ""))
        elif token["closing"] and levels[1:]:
            levels.pop()
        elif token[0][1:] and token[0][0] == "%":
            continue
        _move(levels[-1], token)
        cell = "" if token["opening"] or token["row"] or token["cell"] else cell + token[0]
    # A relation or a sign is spaced by what stands to its left, which \phantom cannot see.
    goes_on = not _ENDS_IN_OPERATOR.search(cell[-20:]) if cell.strip() else _is_joined(levels[-1])
    written, run, depth, hides = [shown], "", 0, True
    for token in _TOKEN.finditer(hidden):
        if depth or token.lastgroup in (None, "opening"):
            depth += bool(token["opening"]) - bool(token["closing"])
            run += token[0]
            continue
        written += [_phantom(run, goes_on, levels[-1]) if hides else run, _unseen_tag(token)]
        if token["closing"] and levels[1:]:
            levels.pop()
        _move(levels[-1], token)
        # What follows a brace may be a command's next argument, or a power.
        hides = not token["closing"] or token[0].startswith(r"\end")
        run, goes_on = "", bool(token["closing"]) or _is_joined(levels[-1])
    return "".join([*written, _phantom(run, goes_on, levels[-1]) if hides else run])


def _unseen_tag(token: re.Match[str]) -> str:
    """A row's number, or the words between two rows, cannot stand inside braces."""
    if not token["tag"]:
        return token[0]
    command, _, label = token[0][:-1].partition("{")
    if command.strip() == r"\tag":
        command, label = r"\tag*", f"({label})"
    return f"{command}{{$\\phantom{{\\text{{{label}}}}}$}}"


def _move(level: _Level, token: re.Match[str]) -> None:
    level.cell = 0 if token["row"] else level.cell + bool(token["cell"])


def _is_joined(level: _Level) -> bool:
    """Whether its present cell goes on from the one before it."""
    return bool(_ALIGNS.fullmatch(level.name)) and level.cell % 2 == 1


def _phantom(latex: str, goes_on: bool, level: _Level) -> str:
    if not latex.strip():
        return latex
    if not goes_on:
        return rf"\phantom{{{latex}}}"
    after = "{}" if level.name.startswith("eqnarray") and level.cell == 1 else ""
    # Without \mathclose, a thin space would be added after a stretched bracket.
    return rf"\mathclose{{}}\phantom{{{{}}{latex}{after}}}"
