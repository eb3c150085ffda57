"""Takes out of an SVG file what does not show: comments, an editor's notes and hidden layers."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from statlearn_app.drawing.metadata import without_metadata
from statlearn_app.drawing.svg import figure, tree
from statlearn_app.drawing.svg.mending import sheet_of

_ONLY_WHEN_NAMED = re.compile(r"defs|symbol|marker|clipPath|mask|pattern|\w+Gradient|filter")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_HIDING = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "opacity": re.compile(r"0*\.?0+%?"),
}
_DECLARED = re.compile(r"(?<![\w-])(display|visibility|opacity)\s*:\s*([^;]*)")
_SIMPLE_SELECTOR = re.compile(r"[.#]?[\w-]+")
_NAMED = re.compile(r"#([^\s\"')]+)")
_MOST_PASSES = 5  # a part that goes may leave another with nothing to show
_PICTURE = re.compile(r"(data:image/\w+;base64,)(.*)")


@lru_cache(32)
def without_unseen(data: bytes) -> bytes:
    """It is drawn as before. Marking relies on a second call changing nothing."""
    for _ in range(_MOST_PASSES):
        before, data = data, _pruned(data)
        if data == before:
            break
    return data


def _pruned(data: bytes) -> bytes:
    root = tree.parse(figure.read(data).svg.encode())
    for element in root.iter():
        if element.tag == "style":
            element.text = _COMMENT.sub("", sheet_of(element))
        if "style" in element.attrib:
            element.set("style", _COMMENT.sub("", element.attrib["style"]))
    sheets = "\n".join(filter(None, map(sheet_of, root.iter())))
    _keep(root, _needed(root, sheets))
    named = {name for element in root.iter() for name in _named_by(element)}
    root.set("xmlns", tree.NAMESPACE)
    for element in root.iter():
        name = element.get("id", "")
        if name not in named and f"#{name}" not in sheets and "[id" not in sheets:
            element.attrib.pop("id", None)  # which may be a layer's name
        if found := _PICTURE.fullmatch(element.get("href", "")):
            clean = without_metadata(base64.b64decode(found[2]))
            element.set("href", found[1] + base64.b64encode(clean).decode())
        element.attrib = dict(sorted(element.items()))
    return tostring(root, "unicode").encode()


class _Styles:
    """Tells what is surely hidden. Whatever a rule might show counts as shown."""

    def __init__(self, sheets: str) -> None:
        self._values: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._in_doubt: set[str] = set()
        for rule in sheets.split("}"):
            selectors, _, declarations = rule.rpartition("{")
            for name, value in _DECLARED.findall(declarations):
                shows = not _HIDING[name].fullmatch(value.replace("!important", "").strip())
                for selector in map(str.strip, selectors.split(",")):
                    is_plain = "@media" not in sheets and _SIMPLE_SELECTOR.fullmatch(selector)
                    if is_plain:
                        self._values[selector, name].append(value)
                    if shows and (not is_plain or "!" in value):
                        self._in_doubt.add(name)

    def _given(self, element: Element, name: str) -> list[str]:
        own = [value for key, value in _DECLARED.findall(element.get("style", "")) if key == name]
        classes = (f".{one}" for one in element.get("class", "").split())
        selectors = element.tag, f"#{element.get('id')}", *classes
        ruled = [value for one in selectors for value in self._values.get((one, name), ())]
        given = own[-1:] or ruled or ([element.attrib[name]] if name in element.attrib else [])
        return [value.replace("!important", "").strip() for value in given]

    def hides(self, element: Element, name: str) -> bool:
        """By the property of that name. A part within may make itself visible again."""
        given = self._given(element, name)
        if given and name == "visibility":
            given = [value for one in element.iter() for value in self._given(one, name)]
        return (
            bool(given) and name not in self._in_doubt and all(map(_HIDING[name].fullmatch, given))
        )


def _named_by(element: Element) -> Iterator[str]:
    for name, value in element.items():
        if name == "href" and value.strip().startswith("#"):
            yield value.strip()[1:]
        elif "url(" in value.lower():
            yield from _NAMED.findall(value)


def _needed(root: Element, sheets: str) -> set[Element]:
    """What shows, and all that it refers to, which may lie in a hidden layer."""
    styles, by_id = _Styles(sheets), defaultdict(list)
    for element in root.iter():
        by_id[element.get("id")].append(element)
    waiting = [root, *root.iter("style")]
    waiting += [one for name in _NAMED.findall(sheets) for one in by_id[name]]
    needed: set[Element] = set()
    while waiting:
        if (element := waiting.pop()) in needed:
            continue
        needed.add(element)
        waiting += [one for name in _named_by(element) for one in by_id[name]]
        # An invisible word still takes its room, and a transparent shape still clips.
        ways = ["display"] if element.tag in ("text", "tspan", "textPath", "clipPath") else _HIDING
        waiting += [
            child
            for child in element
            if not _ONLY_WHEN_NAMED.fullmatch(child.tag)
            and not any(styles.hides(child, way) for way in ways)
        ]
    return needed


def _keep(element: Element, needed: set[Element]) -> bool:
    """Leave only the needed parts and those around them, and say whether there are any."""
    has_words = element in needed and element.tag in ("text", "tspan", "textPath", "style")
    kept: list[Element] = []
    element.text = element.text if has_words else None
    for child in element:
        tail = child.tail or "" if has_words else ""
        if _keep(child, needed):
            child.tail = tail
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + tail
        else:
            element.text = (element.text or "") + tail
    element[:] = kept
    return element in needed or bool(kept)
