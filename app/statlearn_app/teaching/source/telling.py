"""How to tell a source from other text. It imports little, since every opened file is asked."""

import re
from pathlib import Path

from statlearn_app.runtime.replacing import SOURCE_SUFFIX

SUFFIX = SOURCE_SUFFIX
MARKDOWN = SUFFIX, ".markdown", ".qmd"
SCENES = "application/x-statlearn-scenes"  # on the clipboard

_BLOCK = re.compile(rb"(?:^|[\r\n])(?:##[ \t]|\+\+\+|:::|```|\{\{<)")
_PASTED = re.compile(r"\s*(?:\+\+\+\s|```toml\s|(?:# [^\n]*\s+)?## )")
_TABLE_ROW = re.compile(r"^[\s|(]*[-+.]?\d", re.MULTILINE)


def is_source(path: Path, content: bytes) -> bool:
    """A Markdown file with a table and no scene holds points."""
    if path.suffix.lower() not in MARKDOWN:
        return bool(re.match(rb"\+\+\+\s+statlearn\s*=", _as_ascii(content[:200])))
    return b"|" not in content or bool(_BLOCK.search(_as_ascii(content)))


def is_pasted_source(text: str) -> bool:
    """Rows of numbers under a comment that begins with ## are points."""
    has_blocks = "```" in text or ":::" in text
    return bool(_PASTED.match(text)) and (has_blocks or len(_TABLE_ROW.findall(text[:9999])) < 2)


def _as_ascii(content: bytes) -> bytes:
    return content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
