"""A scene's named numbers as lines to type, such as H = [200, 500] and n = ceil(ln(H)). No Qt."""

import re
from collections.abc import Iterator

from statlearn_app.lesson.named_numbers import Numbers
from statlearn_app.lesson.scene import Named
from statlearn_core import InputError


def as_lines(numbers: Numbers) -> str:
    return "\n".join(f"{named.name} = {_definition(named)}" for named in numbers)


def _definition(named: Named) -> str:
    if not named.choices:
        return " ".join(named.expression.split())
    choices = (" ".join(choice.split()) for choice in named.choices)
    return "[" + ", ".join(f'"{text}"' if "," in text else text for text in choices) + "]"


def from_lines(text: str) -> Numbers:
    """Quotes and comments are allowed, so lines can be pasted from a lesson's source."""
    lines = (line.partition("#")[0].strip() for line in text.split("\n"))
    return tuple(_named(line) for line in lines if line)


def _named(line: str) -> Named:
    name, _, definition = (part.strip() for part in line.partition("="))
    is_list = definition.startswith("[")
    if not (name and definition) or is_list != definition.endswith("]"):
        raise InputError(f"Write “{line[:40]}” as name = [1, 2, 3], or as name = an expression.")
    if not is_list:
        return Named(name.strip('"'), expression=definition.strip('"'))
    return Named(name.strip('"'), tuple(filter(None, _choices(definition[1:-1]))))


def _choices(text: str) -> Iterator[str]:
    """A comma within brackets or quotes parts no choices."""
    depth = start = 0
    for sign in re.finditer(r'"[^"]*"|[(),]', text):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if sign[0] == "," and not depth:
            yield text[start : sign.start()].strip().strip('"')
            start = sign.end()
    yield text[start:].strip().strip('"')
