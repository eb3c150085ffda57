"""How to tell a source from other text. It imports little, since every opened file is asked."""

import re
from pathlib import Path

from statlearn_app.runtime.replacing import SOURCE_SUFFIX

SUFFIX = SOURCE_SUFFIX
MARKDOWN = SUFFIX, ".markdown", ".qmd"
SCENES = "application/x-statlearn-scenes"  # on the clipboard

_BLOCK = re.compile(rb"(?:^|[\r\n])(?:##[ \t]|\+\+\+|:::|```|\{\{<)")
_PASTED = re.compile(r"\s*(?:\+\+\+\s|```toml\s|(?:# [^\n]*\s+)?## )")
_ROW_OF_NUMBERS = re.compile(r"^(?!\d+\. )(?:[^\n|]*+\|){0,2}?[ \t(]*+[-+.]?\d", re.MULTILINE)
_OPENING = 10_000  # characters, in which rows are looked for


def is_source(path: Path, content: bytes) -> bool:
    """A Markdown file with a table and no scene holds points."""
    if path.suffix.lower() not in MARKDOWN:
        return bool(re.match(rb"\+\+\+\s+statlearn\s*=", _as_ascii(content[:200])))
    plain = _as_ascii(content)
    return bool(_BLOCK.search(plain)) or not _has_rows(plain[:_OPENING].decode("latin-1"))


def is_pasted_source(text: str) -> bool:
    """Rows of numbers under a comment that begins with ## are points."""
    has_blocks = "```" in text or ":::" in text
    return bool(_PASTED.match(text)) and (has_blocks or not _has_rows(text[:_OPENING]))


def _has_rows(text: str) -> bool:
    return len(_ROW_OF_NUMBERS.findall(text)) > 1


def _as_ascii(content: bytes) -> bytes:
    return content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
