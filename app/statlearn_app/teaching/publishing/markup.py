"""A lab's sentence as HTML that can hold nothing but text, emphasis and colour. No Qt."""

from html import escape
from html.parser import HTMLParser

from statlearn_app.drawing.palettes import LIGHT
from statlearn_app.text.markup import Markup, on_paper

_KEPT = {"b", "i", "s", "u", "sub", "sup", "span", "p", "div", "code", "small", "table", "tr", "td"}


class _Sieve(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.written: list[str] = []
        self.open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag == "br":
            self.written.append("<br>")
        elif tag in _KEPT:
            tint = f' class="{given["class"]}"' if given.get("class") in (*LIGHT, "lit") else ""
            side = ' align="right"' if given.get("align") == "right" else ""
            self.written.append(f"<{tag}{tint}{side}>")
            self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self.open:
            self.written.append(f"</{(closed := self.open.pop())}>")
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        self.written.append(escape(data, quote=False))


def markup_html(markup: Markup) -> str:
    """Labs escape a user's words already. A page that others will open does not rely on that."""
    sieve = _Sieve()
    sieve.feed(on_paper(markup))  # nor can a reader of the page follow advice for the mouse
    sieve.close()
    return "".join([*sieve.written, *(f"</{tag}>" for tag in reversed(sieve.open))])
