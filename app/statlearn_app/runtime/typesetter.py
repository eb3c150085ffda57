"""LaTeX to SVG on a thread of its own: one long formula takes several frames."""

import re
import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from functools import partial
from xml.etree import ElementTree

from PySide6.QtCore import QObject, Qt, Signal

from statlearn_app.runtime import theme
from statlearn_app.runtime.workers import Worker
from statlearn_app.text.formula_text import MACRO
from statlearn_core import InputError

SIZE = 20  # of the text in the SVG
_REMEMBERED = 300
_REST = 0.03  # seconds, for the window to draw the frame that asked for the formula
_LONGEST = 2000  # characters
_MOST_CALLS = 1_500_000  # a second or two; a formula in the lectures takes a tenth of that
_LARGEST_SPACES = 500  # the sum of a formula's lengths, in whatever units
_LARGEST = 300 * SIZE  # across or up
_LENGTH = re.compile(r"[0-9.]+(?:e[+-]?[0-9]+)?|inf|nan", re.IGNORECASE)
_LENGTHS = ("width", "height", "depth", "voffset", "minsize", "linethickness")
_COLOUR = re.compile(r"\\color\{([^{}]*)\}")


class _Post(QObject):
    finished = Signal(object)  # a formula's future, from any thread
    delivered = Signal()  # on the window's thread, so that it is not idle before it has collected

    def __init__(self) -> None:
        super().__init__()
        self.awaited: set[Future[bytes]] = set()
        self.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, future: Future[bytes]) -> None:
        self.awaited.discard(future)
        self.delivered.emit()


post = _Post()
_worker: Worker | None = None
_recent: OrderedDict[tuple[str, str, bool], Future[bytes]] = OrderedDict()


def request(latex: str, inline: bool = False, own: bool = False) -> Future[bytes]:
    """The formula in the present theme, or an InputError. `\\color{token}{…}` is a theme colour.

    Limiting the effort slows the work, so it is left out for the app's `own` formulas.
    """
    global _worker
    colours = {str(name): value for name, value in theme.current().colours.items()}
    source = _COLOUR.sub(lambda found: rf"\color{{{colours.get(found[1], colours['ink'])}}}", latex)
    key = colours["ink"], source, inline
    if key not in _recent or _recent[key].cancelled():
        _worker = _worker or Worker("typesetter")
        work = partial(_render, source, colours["ink"], inline, own)
        _recent[key] = _worker.submit(_after, time.monotonic() + _REST, work)
        post.awaited.add(_recent[key])
        _recent[key].add_done_callback(post.finished.emit)
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    _recent.move_to_end(key)
    return _recent[key]


def busy() -> bool:
    return bool(post.awaited)


def failures() -> list[BaseException]:
    """Among the recent formulas."""
    finished = [future for future in _recent.values() if future.done() and not future.cancelled()]
    return [error for future in finished if (error := future.exception())]


def close() -> None:
    global _worker
    if _worker:
        _worker.close()
        _worker = None
        for key in [key for key, future in _recent.items() if not future.done()]:
            del _recent[key]  # it is being cut short


def _after(start: float, work: Callable[[], bytes]) -> bytes:
    time.sleep(max(0, start - time.monotonic()))
    return work()


def _render(latex: str, ink: str, inline: bool = False, own: bool = True) -> bytes:
    import ziamath

    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2 symbols
    if found := MACRO.search(latex):
        raise InputError(f"{found[0]} is not allowed")
    if len(latex) > _LONGEST and not own:
        raise InputError(f"formula longer than {_LONGEST:,} characters")
    try:
        with nullcontext() if own else _limited_effort():
            tree = ElementTree.fromstring(ziamath.zmath.tex2mml(latex, inline=inline))
            _check(tree)
            _colour_each_element(tree, ink)
            formula = ziamath.Math(ElementTree.tostring(tree, encoding="unicode"), size=SIZE)
        if not (own or all(abs(length) < _LARGEST for length in formula.getsize())):
            raise InputError("formula too large")
        svg: str = formula.svg()
    except InputError:
        raise
    except (_Exhausted, RecursionError):
        raise InputError("formula nested too deeply") from None
    except Exception:  # each slip has an exception of its own, some of them assertions
        raise InputError(f"incomplete formula: {latex[:20]}") from None
    # Without an invisible stroke of its own, each glyph is outlined in a PDF.
    return svg.replace(
        "<svg ", '<svg stroke="#000" stroke-opacity="0" stroke-width="0" ', 1
    ).encode()


class _Exhausted(BaseException):
    """No `except Exception` on the way up may swallow it."""


@contextmanager
def _limited_effort() -> Iterator[None]:
    """ziamath lays parts out again and again, so its time multiplies with each level of nesting."""
    calls, tracer = 0, sys.gettrace()

    def count(_frame: object, _event: str, _argument: object) -> None:
        nonlocal calls
        calls += 1
        if calls > _MOST_CALLS or _worker is None:
            raise _Exhausted

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _check(tree: ElementTree.Element) -> None:
    for text in tree.itertext():
        if re.match(r"\\[a-zA-Z]", text):
            raise InputError(f"unknown command {text[:20]}")
    # A brace or a root is stretched piece by piece, in one loop that makes no calls to count.
    lengths = " ".join(part.get(name, "") for part in tree.iter() for name in _LENGTHS)
    if not sum(map(float, _LENGTH.findall(lengths))) <= _LARGEST_SPACES:
        raise InputError("formula too large")


def _colour_each_element(element: ElementTree.Element, colour: str) -> None:
    # ziamath lets an inherited colour spill onto the symbols beside it.
    own = element.get("mathcolor", "")
    element.attrib.pop("mathbackground", None)
    colour = element.attrib["mathcolor"] = own if re.fullmatch("#[0-9a-f]{6}", own) else colour
    for child in element:
        _colour_each_element(child, colour)
