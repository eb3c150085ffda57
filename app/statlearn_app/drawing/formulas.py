"""LaTeX as SVG, by ziamath, within limits of size and effort."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from types import FrameType
from xml.etree import ElementTree

from statlearn_app.text.formula_source import LATEX_COLOURS, mended
from statlearn_app.text.formula_text import MACRO
from statlearn_core import InputError

SIZE = 20  # of the text in the SVG
IN_TEXT = 1.14  # times the text's size, since the formulas' typeface looks smaller
_LONGEST = 2000  # characters
_MOST_CALLS = 1_500_000  # a second or two; a formula in the lectures takes a tenth of that
_LARGEST_SPACES = 500  # the sum of a formula's lengths, in whatever units
_LARGEST = 300 * SIZE  # across or up
_LENGTH = re.compile(r"[0-9.]+(?:e[+-]?[0-9]+)?|inf|nan", re.IGNORECASE)
_LENGTHS = ("width", "height", "depth", "voffset", "minsize", "linethickness")
_COLOUR = re.compile(r"(\\(?:text)?color)\s*\{([^{}]*)\}")
_SIGNS, _CLOSING = {*"+−-±∓"}, {*")]}⟩⌉⌋|‖!′"}
_UNSTRETCHED = {*"‖⌈⌉⌊⌋∑∏∫⋃⋂⋀⋁"}  # left to ziamath, ∑ makes the brackets around it 100 ems tall
_OPERATORS = {*"{([⟨⌈⌊±∓·×∪∩⊂⊆∖≠∉≰≱⊈⊄≁≉≢≮≯"}  # which come back as letters


def as_svg(
    latex: str,
    colours: Mapping[str, str],
    inline: bool = False,
    unwanted: Callable[[], bool] | None = None,
) -> bytes:
    """Or an InputError. With `unwanted` it is a user's formula, whose effort is limited."""
    import ziamath

    own, ink = unwanted is None, colours["ink"]
    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2 symbols
    if found := MACRO.search(latex):
        raise InputError(f"{found[0]} is not allowed")
    if len(latex) > _LONGEST and not own:
        raise InputError(f"formula longer than {_LONGEST:,} characters")
    try:
        source = _with_codes(mended(latex), colours)
        with _limited_effort(unwanted) if unwanted else nullcontext():
            tree = ElementTree.fromstring(ziamath.zmath.tex2mml(source, inline=inline))
            _check(tree)
            _space_signs(tree)
            _colour_each_element(tree, ink)
            formula = ziamath.Math(ElementTree.tostring(tree, encoding="unicode"), size=SIZE)
        for character in {*"".join(tree.itertext())}:
            if not (character.isspace() or formula.font.glyphindex(character)):
                raise InputError(f"the formulas' typeface has no {character}")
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
    svg = re.sub(' stroke="#', ' stroke-opacity="1" stroke="#', svg)
    return svg.replace(
        "<svg ", '<svg stroke="#000" stroke-opacity="0" stroke-width="0" ', 1
    ).encode()


class _Exhausted(BaseException):
    """No `except Exception` on the way up may swallow it."""


@contextmanager
def _limited_effort(unwanted: Callable[[], bool]) -> Iterator[None]:
    """ziamath lays parts out again and again, so its time multiplies with each level of nesting."""
    calls, tracer = 0, sys.gettrace()

    def count(frame: FrameType, _event: str, _argument: object) -> None:
        nonlocal calls
        calls += 1
        # A generator that is being closed would swallow the error, and tracing would end.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if (calls > _MOST_CALLS or unwanted()) and not is_generator:
            raise _Exhausted

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _with_codes(latex: str, colours: Mapping[str, str]) -> str:
    def coded(found: re.Match[str]) -> str:
        name = found[2].strip().lower()
        code = colours.get(LATEX_COLOURS.get(name, name), name)
        if not re.fullmatch("#[0-9a-f]{6}", code):
            raise InputError(f"unknown colour {found[2][:20]}")
        return f"{found[1]}{{{code}}}"

    return _COLOUR.sub(coded, latex)


def _space_signs(tree: ElementTree.Element) -> None:
    """A sign with nothing to its left to add to clings to its number, as in {−1, +1}."""
    for parent in tree.iter():
        after_term = False
        for part in parent:
            text, kind = (part.text or "").strip(), part.tag.rpartition("}")[2]
            if text in _OPERATORS and kind == "mi":
                part.tag, kind = part.tag.replace("}mi", "}mo"), "mo"
            if text in _SIGNS and not after_term:
                part.attrib |= {"lspace": "0", "rspace": "0"}
            if text in _UNSTRETCHED and not {"fence", "minsize"} & part.attrib.keys():
                part.set("stretchy", "false")
            if kind != "mspace":
                after_term = kind != "mo" or text in _CLOSING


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
