"""What a drawing refers to must lie within it, and must not multiply it past the limits."""

import base64
import re
from collections import defaultdict
from io import BytesIO
from xml.etree.ElementTree import Element

from statlearn_app.drawing.image import MOST_PIXELS
from statlearn_app.drawing.svg.glyphs import OWN_FONT
from statlearn_app.drawing.svg.mending import sheet_of
from statlearn_app.drawing.svg.tree import DEEPEST, MOST_PARTS, TOO_DEEP, TOO_MANY, from_elsewhere
from statlearn_core import InputError

_ADDRESS = re.compile(
    r"""(?:(?:url|src|image|image-set)\(|@import(?:\s*url\()?)\s*["']?\s*([^"')\s;]*)""", re.I
)
_EMBEDDED = re.compile(r"data:(?:image|img)/(?:png|jpe?g|gif|webp);base64,([\w+/=\s]*)", re.ASCII)
_NAME = re.compile(r"[.#]?[\w-]+")
_MOST_RULES = 1000  # that refer to a part
_CORNER = 8  # characters of a path, at about which it has another corner
_PART = 200  # characters of a path, which take as long to draw as a part


def count_parts(root: Element) -> int:
    """With each copy that a reference makes. Raises InputError if one leads elsewhere."""
    by_id: defaultdict[str, list[Element]] = defaultdict(list)
    for element in root.iter():
        by_id[f"#{element.get('id')}"].append(element)
    rules, pixels = _rules(root), 0
    counts: dict[Element, tuple[int, int]] = {}

    def count(element: Element, depth: int) -> tuple[int, int]:
        """Its parts, and how deep they go."""
        nonlocal pixels
        if depth > DEEPEST:  # as it is, too, if a part holds itself
            raise InputError(TOO_DEEP)
        if element in counts:
            return counts[element]
        named = [name for value in element.attrib.values() for name in _named_in(value)]
        for key in (element.tag, f"#{element.get('id')}", "", *_classes(element)):
            named += rules.get(key, ())
        address = element.get("href", "").strip()
        if element.tag in ("image", "feImage") and address.startswith("data:"):
            element.attrib["href"], more = _embedded(address)
            if (pixels := pixels + more) > MOST_PIXELS:
                raise InputError(f"Its pictures have over {MOST_PIXELS // 10**6} million pixels.")
        elif address and (element.tag == "image" or not address.startswith("#")):
            raise from_elsewhere(address)
        elif address and element.tag == "use" and address not in by_id:
            raise InputError(f"It shows a part called {address[1:41]}, which it does not hold.")
        elif address:
            named.append(address)
        if any(len(by_id.get(name, ())) > DEEPEST for name in named):
            raise InputError("Too many of its parts have the same id.")
        length = len(element.get("d", "")) + len(element.get("points", ""))
        parts = 1 + length // _PART
        if element.tag in ("text", "tspan", "textPath"):
            parts += len(element.text or "") + len(element.tail or "")
        copies = below = 0
        for other in (*element, *(one for name in set(named) for one in by_id.get(name, ()))):
            its_parts, its_depth = count(other, depth + 1)
            below = max(below, its_depth)
            if other.tag in ("marker", "pattern") and f"#{other.get('id')}" in named:
                copies += its_parts  # at each corner, or in each shape
            else:
                parts += its_parts
        if copies:
            corners = length // _CORNER if length else sum(map(_corners, element.iter()))
            parts += copies * (parts + corners)
        if parts > MOST_PARTS or depth + below > DEEPEST:
            raise InputError(TOO_MANY if parts > MOST_PARTS else TOO_DEEP)
        counts[element] = parts, below + 1
        return counts[element]

    return count(root, 1)[0]


def _corners(element: Element) -> int:
    return (len(element.get("d", "")) + len(element.get("points", ""))) // _CORNER


def _classes(element: Element) -> list[str]:
    return [f".{name}" for name in element.get("class", "").split()]


def _named_in(css: str) -> list[str]:
    if "(" not in css and "@" not in css:
        return []
    if "\\" in css:
        raise InputError("Its CSS has escaped letters, which could hide an address.")
    names: list[str] = _ADDRESS.findall(css)
    for name in names:
        if not name.startswith("#"):
            raise InputError(OWN_FONT) if _is_font(name, css) else from_elsewhere(name)
    return names


def _is_font(address: str, css: str) -> bool:
    return address.startswith("data:") and "@font-face" in css


def _rules(root: Element) -> dict[str, set[str]]:
    """The parts that the style sheets name, by a tag, class or id of whatever they may apply to."""
    rules: defaultdict[str, set[str]] = defaultdict(set)
    sheets, total = "\n".join(filter(None, map(sheet_of, root.iter()))), 0
    _named_in(sheets)
    for rule in sheets.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        if names := _named_in(declarations):
            for selector in selectors.rpartition("{")[2].split(","):
                if (total := total + len(names)) > _MOST_RULES:
                    raise InputError(f"Its style sheets refer to parts over {_MOST_RULES:,} times.")
                last = re.split(r"[\s>+~]", selector.strip())[-1]
                found = _NAME.match(last)
                rules[found[0] if found else ""].update(names)
    return rules


def _embedded(address: str) -> tuple[str, int]:
    """A picture's address in one plain form, and its pixels."""
    import PIL.Image

    unreadable = InputError("A picture in it is damaged, or no PNG, JPEG, GIF or WebP picture.")
    if not (found := _EMBEDDED.fullmatch(address)):
        raise unreadable
    try:
        data = base64.b64decode(found[1])
        with PIL.Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as picture:
            if (pixels := picture.width * picture.height) <= MOST_PIXELS:
                picture.load()
            kind = "jpeg" if picture.format == "MPO" else str(picture.format).lower()
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning):
        return "", MOST_PIXELS + 1
    except (OSError, SyntaxError, ValueError, EOFError):
        raise unreadable from None
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}", pixels
