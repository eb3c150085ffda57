"""LaTeX to SVG on a thread of its own: one long formula takes several frames."""

import re
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from xml.etree import ElementTree

from statlearn_app.runtime import theme

SIZE = 20  # of the text in the SVG
_REMEMBERED = 300

_worker: ThreadPoolExecutor | None = None
_recent: OrderedDict[str, Future[bytes]] = OrderedDict()


def request(latex: str) -> Future[bytes]:
    """The formula in the present theme. `\\color{token}{…}` takes a theme colour."""
    global _worker
    colours = {str(name): value for name, value in theme.current().colours.items()}
    source = re.sub(r"\\color\{(\w+)\}", lambda found: rf"\color{{{colours[found[1]]}}}", latex)
    key = colours["ink"] + source
    if key not in _recent or _recent[key].cancelled():
        _worker = _worker or ThreadPoolExecutor(1, thread_name_prefix="statlearn-typesetter")
        _recent[key] = _worker.submit(_render, source, colours["ink"])
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    _recent.move_to_end(key)
    return _recent[key]


def close() -> None:
    global _worker
    if _worker:
        _worker.shutdown(cancel_futures=True)
        _worker = None


def _render(latex: str, ink: str) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2 symbols
    tree = ElementTree.fromstring(ziamath.zmath.tex2mml(latex))
    _colour_each_element(tree, ink)
    svg: str = ziamath.Math(ElementTree.tostring(tree, encoding="unicode"), size=SIZE).svg()
    return svg.encode()


def _colour_each_element(element: ElementTree.Element, colour: str) -> None:
    # ziamath lets an inherited colour spill onto the symbols beside it.
    colour = element.attrib.setdefault("mathcolor", colour)
    for child in element:
        _colour_each_element(child, colour)
