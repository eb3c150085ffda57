"""TOML blocks: read with the line of each key, written, and changed without losing comments."""

import json
import math
import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from statlearn_app.teaching.source.faults import LineError
from statlearn_app.teaching.source.outline import Line, Piece
from statlearn_core import InputError

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_KEY = re.compile(r"""\s*\[*\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))\s*[=.\]]""")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_WIDEST = 100
_ADVICE = {
    "Invalid value": 'Words and expressions need straight quotation marks, as in "1/20"',
    "Unclosed array": 'An expression in a list needs quotation marks, as in ["1/2", 2]',
    "Expected newline": 'An expression needs quotation marks, as in "1/20"',
    "Unescaped": 'In "…" a backslash is written twice',
    "Cannot overwrite": "A name may be given only once",
}


class Written(float):
    """A number that remembers its digits."""

    digits: str


def read(piece: Piece) -> dict[str, Any]:
    try:
        return tomllib.loads(piece.text, parse_float=_finite)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        at = int(place[1]) - 1 if place and place[1] else -1
        line = piece.body[min(at, len(piece.body) - 1)]
        said = _PLACE.sub("", str(error))
        advice = next((text for start, text in _ADVICE.items() if said.startswith(start)), "")
        if re.match(r"\s*\w*[^\x00-\x7f]\w*\s*=", line.text):
            advice = 'A name with other letters than a to z needs quotation marks, as in "ε" = 0.1'
        raise LineError(line.number, f"This is no valid TOML: {said}. {advice}") from None
    except (RecursionError, ValueError) as error:
        cause = (
            error if isinstance(error, InputError) else "A value is too long or nested too deeply"
        )
        raise LineError(piece.line, str(cause)) from None


def _finite(digits: str) -> Written:
    number = Written(digits)
    if not math.isfinite(number):
        raise InputError(f"{digits[:20]} is no number that a lesson can hold")
    number.digits = digits.replace("_", "")
    return number


def key_lines(piece: Piece) -> dict[str, int]:
    found = ((_key_of(line), line.number) for line in reversed(piece.body))
    return {key: number for key, number in found if key}


def _key_of(line: Line) -> str:
    found = _KEY.match(line.text)
    return "".join(filter(None, found.groups())) if found else ""


def written(values: Mapping[str, Any]) -> str:
    return "\n".join(_entry(key, value) for key, value in values.items())


def _entry(key: str, value: Any) -> str:
    text = f"{_key(key)} = {_value(value)}"
    if len(text) > _WIDEST and isinstance(value, list | tuple):
        items = "".join(f"  {_value(item)},\n" for item in value)
        return f"{_key(key)} = [\n{items}]"
    is_plain = isinstance(value, str) and not re.search(r"""[^\n -\U0010ffff]|["\\`<\x7f]""", value)
    return f'{_key(key)} = """\n{value}"""' if is_plain and "\n" in value else text


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    """JSON's strings and numbers are TOML's too."""
    if isinstance(value, Mapping):
        inner = ", ".join(f"{_key(key)} = {_value(one)}" for key, one in value.items())
        return f"{{ {inner} }}" if inner else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, Written):
        return value.digits
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    text = json.dumps(value, ensure_ascii=False)
    return text.replace("<!--", "\\u003c!--").replace("\x7f", "\\u007f")


def changed(piece: Piece, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """The block with `new` in place of `old`. Entries that stay are left as they were typed."""
    lines: list[str] = []
    seen = set()
    for key, text in _entries(piece.body):
        seen.add(key)
        if not key or old.get(key) == new.get(key):
            lines.append(text)
        elif key in new:
            lines.append(_entry(key, new[key]) + _comment_on(text))
        elif comment := _comment_on(text):
            lines.append(comment.strip())
    added = {key: value for key, value in new.items() if key not in seen and value != old.get(key)}
    return "\n".join([*lines, *filter(None, [written(added)])])


def _entries(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """Each key with its lines. A comment or an empty line has no key."""
    entries: list[tuple[str, list[str]]] = []
    for line in lines:
        may_begin = _key_of(line) or line.text.strip()[:1] in ("", "#")
        if not entries or (may_begin and _is_valid("\n".join(entries[-1][1]))):
            entries.append((_key_of(line), []))
        entries[-1][1].append(line.text)
    return [(key, "\n".join(own)) for key, own in entries]


def _comment_on(entry: str) -> str:
    starts = (found.start() for found in re.finditer(r"[ \t]*#[^\n#]*", entry))
    return next((entry[at:] for at in starts if _is_valid(entry[:at])), "")


def _is_valid(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True
