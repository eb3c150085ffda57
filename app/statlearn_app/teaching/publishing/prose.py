"""A scene's texts as HTML, with their live numbers, formulas, pictures and phrases. No Qt."""

import re
from collections.abc import Sequence
from html import escape, unescape

from statlearn_app.drawing.image import Image
from statlearn_app.drawing.web import picture_url
from statlearn_app.runtime import glossary
from statlearn_app.teaching.publishing.formulas import Formulas
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown
from statlearn_app.text.notes import Tied

# The parser escapes every <, so these can only match what it wrote itself.
_LINK = re.compile(r'<a href="([^"]*)">(.*?)</a>', re.DOTALL)
_BOX = re.compile(r'<table class="box"[^>]*><tr><td class="(\w+)">')
_HEADING = re.compile(r"<(/?)h([1-6])>")
_WITH_STOP = re.compile(rf"{notes.PLACE}[.,;:)?!]+")
_TIES = "point:", "object:", "place:"


def term_anchor(term: str) -> str:
    return f"term-{[*glossary.entries()].index(term) + 1}"


class Prose:
    """It collects what the texts share: glyphs, pictures and the targets of phrases."""

    def __init__(self) -> None:
        self.formulas = Formulas()
        self._targets: dict[str, int] = {}
        self._pictures: dict[str, int] = {}  # by their data
        self._in_page: set[int] = set()

    @property
    def other_pictures(self) -> str:
        """Those that only slides show, such as the overlays of a PDF's page."""
        others = ((url, at) for url, at in self._pictures.items() if at not in self._in_page)
        return "".join(f'<img data-picture="{at}" src="{url}" alt="">' for url, at in others)

    def tie(self, target: str) -> int:
        """Give the number by which a phrase finds its halo."""
        return self._targets.setdefault(target, len(self._targets))

    def html(
        self, text: Markdown, tied: Tied, pictures: Sequence[Image] = (), is_packed: bool = False
    ) -> str:
        """A text that `is_packed` holds no picture's data, which the script copies into it."""
        is_lost = tied.is_lost_in(text)
        parsed = notes.parse(notes.filled(text, tied.example if is_lost else tied.values))
        objects = iter(parsed.objects)

        def placed(_place: re.Match[str]) -> str:
            if isinstance(found := next(objects), notes.Formula):
                return self.formulas.html(*found)
            return self._picture(found, pictures, is_packed)

        html = _LINK.sub(lambda link: self._link(unescape(link[1]), link[2], tied), parsed.html)
        html = re.sub(notes.PLACE, placed, _for_a_browser(html))
        if not is_lost:
            return html
        return f'<div class="muted">{html}<p><i>{escape(tied.caveat_on(text))}</i></p></div>'

    def _link(self, target: str, shown: str, tied: Tied) -> str:
        if not target.startswith(_TIES):
            term = glossary.find(target)
            return f'<a class="term" href="#{term_anchor(term)}">{shown}</a>' if term else shown
        if (colour := tied.colours.get(target)) is None:
            return shown
        return (
            f'<span class="tie {colour}" data-tie="{self.tie(target)}" tabindex="0">{shown}</span>'
        )

    def _picture(self, shown: notes.Illustration, pictures: Sequence[Image], packed: bool) -> str:
        described = escape(shown.description or shown.name)
        if not (url := picture_url(shown.name, pictures)):
            return f"[{described}]"
        number = self._pictures.setdefault(url, len(self._pictures))
        if not packed:
            self._in_page.add(number)
        source = "" if packed else f' src="{url}"'
        return f'<img data-picture="{number}"{source} alt="{described}">'


def _for_a_browser(html: str) -> str:
    """Qt draws a box as a table. A note's headings come under those of chapters and scenes."""
    html = _BOX.sub(r'<div class="box \1">', html).replace("</td></tr></table>", "</div>")
    html = re.sub('<table class="grid"[^>]*>', '<div class="wide"><table>', html)
    html = html.replace("</table>", "</table></div>")
    html = _HEADING.sub(lambda found: f"<{found[1]}h{min(int(found[2]) + 3, 6)}>", html)
    html = _WITH_STOP.sub(r'<span class="whole">\g<0></span>', html)
    left, has_two, right = html.partition(notes.COLUMN)
    return f'<div class="columns"><div>{left}</div><div>{right}</div></div>' if has_two else html
