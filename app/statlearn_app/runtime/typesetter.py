"""LaTeX to SVG on a thread of its own: one long formula takes several frames."""

import re
import time
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from xml.etree import ElementTree

from statlearn_app.runtime import theme
from statlearn_core import InputError

SIZE = 20  # of the text in the SVG
_REMEMBERED = 300
_REST = 0.03  # seconds, for the window to draw the frame that asked for the formula
_MOST_EFFORT = 6000
_COLOUR = re.compile(r"\\color\{([^{}]*)\}")
_MACRO = re.compile(r"\\(?:(?:re)?new[a-z]*|[egx]?def|let|Declare[a-zA-Z]*|href)(?![a-zA-Z])")

_worker: ThreadPoolExecutor | None = None
_recent: OrderedDict[tuple[str, str, bool], Future[bytes]] = OrderedDict()


def request(latex: str, inline: bool = False) -> Future[bytes]:
    """The formula in the present theme, or an InputError. `\\color{token}{…}` is a theme colour."""
    global _worker
    colours = {str(name): value for name, value in theme.current().colours.items()}
    source = _COLOUR.sub(lambda found: rf"\color{{{colours.get(found[1], colours['ink'])}}}", latex)
    key = colours["ink"], source, inline
    if key not in _recent or _recent[key].cancelled():
        _worker = _worker or ThreadPoolExecutor(1, thread_name_prefix="statlearn-typesetter")
        _recent[key] = _worker.submit(
            _render_after, time.monotonic() + _REST, source, colours["ink"], inline
        )
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    _recent.move_to_end(key)
    return _recent[key]


def close() -> None:
    global _worker
    if _worker:
        _worker.shutdown(cancel_futures=True)
        _worker = None


def _render_after(start: float, latex: str, ink: str, inline: bool) -> bytes:
    time.sleep(max(0, start - time.monotonic()))
    return _render(latex, ink, inline)


def _render(latex: str, ink: str, inline: bool = False) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2 symbols
    if found := _MACRO.search(latex):
        raise InputError(f"{found[0]} is not allowed")
    try:
        tree = ElementTree.fromstring(ziamath.zmath.tex2mml(latex, inline=inline))
        _check(tree)
        _colour_each_element(tree, ink)
        svg: str = ziamath.Math(ElementTree.tostring(tree, encoding="unicode"), size=SIZE).svg()
    except InputError:
        raise
    except Exception:  # each slip has an exception of its own, some of them assertions
        raise InputError(f"incomplete formula: {latex[:20]}") from None
    # Without an invisible stroke of its own, each glyph is outlined in a PDF.
    return svg.replace(
        "<svg ", '<svg stroke="#000" stroke-opacity="0" stroke-width="0" ', 1
    ).encode()


def _check(tree: ElementTree.Element) -> None:
    if _effort(tree) > _MOST_EFFORT:
        raise InputError("formula nested too deeply")
    for text in tree.itertext():
        if re.match(r"\\[a-zA-Z]", text):
            raise InputError(f"unknown command {text[:20]}")


def _effort(element: ElementTree.Element) -> int:
    """ziamath lays each row out twice, so its time doubles with every level."""
    return 1 + sum(map(_effort, element)) * (2 if element.tag.endswith("mrow") else 1)


def _colour_each_element(element: ElementTree.Element, colour: str) -> None:
    # ziamath lets an inherited colour spill onto the symbols beside it.
    own = element.get("mathcolor", "")
    element.attrib.pop("mathbackground", None)
    colour = element.attrib["mathcolor"] = own if re.fullmatch("#[0-9a-f]{6}", own) else colour
    for child in element:
        _colour_each_element(child, colour)
