"""Leaves only still, plain SVG. A part that would be missed is refused, and never dropped."""

import re
from xml.etree.ElementTree import Element

from statlearn_core import InputError

_DRAWN = re.compile(
    "svg|g|defs|symbol|use|style|image|path|rect|circle|ellipse|line|polyline|polygon"
    "|text|tspan|textPath|marker|clipPath|mask|pattern|linearGradient|radialGradient|stop"
    r"|filter|fe[A-Z]\w+"
)
_UNSEEN = re.compile(r".* .*|title|desc|metadata|script|view|cursor|set|animate\w*|color-profile")
_ARGUMENT = r"((?:[^(),]|\([^()]{0,200}\)){0,200})"
_FOR_TWO_THEMES = re.compile(rf"light-dark\({_ARGUMENT},{_ARGUMENT}\)")
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,{_ARGUMENT})?\)")
_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]{1,80})\s*:\s*([^;{}]{1,200})")
_REMEDY = "Export it with its text as paths, or as PNG or PDF."


def mend(root: Element) -> None:
    _prune(root, in_text=False)
    styles = (f"{one.get('style', '')};{sheet_of(one)}" for one in root.iter())
    # The first definition, since one for a dark theme follows it.
    variables = dict(reversed(_DEFINITION.findall(_in_daylight(";".join(styles)))))
    for element in root.iter():
        for name, value in element.items():
            if "(" in value:
                element.set(name, _plain(value, variables))
        if element.tag == "style":
            element.text = _plain(sheet_of(element), variables)


def sheet_of(element: Element) -> str:
    return element.text or "" if element.tag == "style" else ""


def _in_daylight(css: str) -> str:
    return _FOR_TWO_THEMES.sub(r"\1", css)


def _plain(css: str, variables: dict[str, str]) -> str:
    """Only a browser knows these forms of a colour, and others would paint it black."""

    def value_of(found: re.Match[str]) -> str:
        return variables.get(found[1], found[2] or "inherit").strip()

    css = _in_daylight(_VARIABLE.sub(value_of, _in_daylight(css)))
    if "var(" in css or "light-dark(" in css:
        raise InputError(
            "Its CSS variables are nested, which only a browser reads. Save it as PNG."
        )
    return css


def _prune(parent: Element, in_text: bool) -> None:
    if parent.tag == "switch":
        parent.tag, parent[:] = "g", _chosen(parent)
    kept: list[Element] = []
    for child in parent:
        if child.tag == "a":
            child.tag = "tspan" if in_text else "g"
            child.attrib.pop("href", None)
        if child.tag == "switch" or _DRAWN.fullmatch(child.tag):
            _prune(child, in_text or child.tag == "text")
            kept.append(child)
            continue
        _require_unseen(child)
        if kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "") if in_text else None
        elif in_text:
            parent.text = (parent.text or "") + (child.tail or "")
    parent[:] = kept


def _require_unseen(element: Element) -> None:
    words = " ".join(" ".join(element.itertext()).split())[:40]
    if element.tag == "foreignObject":
        if words or any(one.tag.endswith(("img", "svg")) for one in element.iter()):
            part = f"“{words}”" if words else "A part of it"
            raise InputError(f"{part} is HTML, which only a browser draws. {_REMEDY}")
    elif element.tag == "flowRoot":
        if words:
            remedy = "In Inkscape, choose Text > Convert to Text."
            raise InputError(f"“{words}” is flowed text, which only Inkscape draws. {remedy}")
    elif not _UNSEEN.fullmatch(element.tag):
        raise InputError(f"It holds a <{element.tag[:40]}>, which cannot be drawn. Save it as PNG.")


def _chosen(switch: Element) -> list[Element]:
    """draw.io offers each label as HTML and then as plain text, which it may have cut short."""
    offered = [
        one
        for one in switch
        if not _UNSEEN.fullmatch(one.tag)
        and "requiredExtensions" not in one.attrib
        and re.search(r"\ben\b", one.get("systemLanguage", "en"))
    ]
    if len(offered) > 1 and offered[0].tag == "foreignObject":
        rich, plain = ("".join("".join(one.itertext()).split()) for one in offered[:2])
        if offered[1].tag == "image" or rich == plain:
            del offered[0]
    for one in offered[:1]:
        one.attrib.pop("requiredFeatures", None)
        one.attrib.pop("systemLanguage", None)
    return offered[:1]
