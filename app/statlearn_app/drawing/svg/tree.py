"""An SVG file's XML as elements, within limits. Other programs' own attributes are dropped."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from statlearn_core import InputError

MOST_PARTS, DEEPEST = 100_000, 100
TOO_MANY = f"It has more than {MOST_PARTS:,} parts. Save it as PNG."
TOO_DEEP = f"Its parts are nested more than {DEEPEST} deep."
NAMESPACE = "http://www.w3.org/2000/svg"
_KEPT_NAMES = {
    "http://www.w3.org/1999/xlink href": "href",
    "http://www.w3.org/XML/1998/namespace space": "xml:space",
}
_UNDRAWN = re.compile(r".*[ :]|on|data-|aria-|content$", re.IGNORECASE)
_LONGEST_ENTITY, _MOST_GROWTH = 1000, 4


def parse(data: bytes) -> Element:
    """An element of SVG has its bare name as its tag, and any other has a space in its tag."""
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    depth = count = longest = 0
    ampersands = data.count(b"&")

    def begin(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > DEEPEST or count > MOST_PARTS:
            raise InputError(TOO_DEEP if depth > DEEPEST else TOO_MANY)
        kept = {
            _KEPT_NAMES.get(name, name): value
            for name, value in attributes.items()
            if name in _KEPT_NAMES or not _UNDRAWN.match(name)
        }
        builder.start(tag.removeprefix(f"{NAMESPACE} "), kept)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.removeprefix(f"{NAMESPACE} "))

    def declare(
        name: str, _parameter: bool, value: str | None, _base: object, address: str, *_: object
    ) -> None:
        """Illustrator names its namespaces and styles by short entities."""
        nonlocal longest
        if value is None:
            raise from_elsewhere(address)
        longest = max(longest, len(value))
        grown = longest * ampersands
        if "&" in value or longest > _LONGEST_ENTITY or grown > _MOST_GROWTH * len(data) + 10**5:
            raise InputError(f"Its XML entity {name[:40]} holds another, or too much text.")

    def declare_attribute(*_: object) -> None:
        raise InputError("Its DOCTYPE declares attributes, which no drawing needs.")

    def skip(name: str, _parameter: bool) -> None:
        raise InputError(f"It uses the XML entity {name[:40]}, which it does not define.")

    def instruct(target: str, text: str) -> None:
        if target == "xml-stylesheet":
            address = re.search(r"""href\s*=\s*["']([^"']*)""", text)
            raise from_elsewhere(address[1] if address else "a style sheet")

    parser.StartElementHandler, parser.EndElementHandler = begin, end
    parser.CharacterDataHandler, parser.ProcessingInstructionHandler = builder.data, instruct
    parser.EntityDeclHandler, parser.SkippedEntityHandler = declare, skip
    parser.AttlistDeclHandler = declare_attribute
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"The SVG is damaged at line {error.lineno:,}: {cause}.") from None
    except (ValueError, LookupError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("The SVG's encoding cannot be read. Save it as UTF-8.") from None
    root = builder.close()
    if root.tag != "svg":
        raise InputError("It is XML, but no SVG drawing.")
    return root


def from_elsewhere(address: str) -> InputError:
    shown = "".join(filter(str.isprintable, address[:80]))
    return InputError(
        f"It refers to “{shown}”, and a lesson loads nothing from elsewhere. "
        "Embed that in the SVG, or remove it."
    )
