"""The terms that a note can link to."""

import re
from functools import cache

from statlearn_app.runtime.resources import resource
from statlearn_app.text.notations import Markdown


@cache
def entries() -> dict[str, Markdown]:
    """Each term with its note, in the order of the file."""
    text = resource("help", "glossary.md").read_text("utf-8")
    _, *parts = re.split(r"^## (.+)$", text, flags=re.MULTILINE)
    return {
        term.strip(): Markdown(note.strip())
        for term, note in zip(parts[::2], parts[1::2], strict=True)
    }


def find(term: str) -> str | None:
    """The term as the glossary writes it."""
    wanted = " ".join(term.casefold().split())
    return next((known for known in entries() if known.casefold() == wanted), None)
