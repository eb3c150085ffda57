"""Puts a lesson's page together, from its scenes, its contents, the glossary and its own file."""

import base64
import hashlib
from html import escape
from string import Template

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.runtime import glossary
from statlearn_app.runtime.replacing import PAGE_MARK
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching.publishing.colours import theme_rules
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_app.teaching.publishing.outline import Outline
from statlearn_app.teaching.publishing.prose import Prose, term_anchor
from statlearn_app.teaching.publishing.recorder import recorder_for
from statlearn_app.teaching.publishing.sections import Section
from statlearn_app.teaching.publishing.shots import Camera
from statlearn_app.teaching.publishing.vectors import Vectors
from statlearn_app.text.notes import Tied
from statlearn_core import InputError

LARGEST_LESSON = 100 * 10**6  # bytes, as a file; its page has more than twice as many
_SCRIPTS = "basics", "controls", "questions", "slides", "places"  # which run as one, in this order
_FONTS = {"Inter-Regular.otf": 400, "Inter-Bold.otf": 700}
_WITHHELD = " The answers of its tasks are in neither, and the app opens the file as homework."


def web_page(edition: Edition, name: str) -> bytes:
    """`name` is that of the lesson file inside it, and its title if the lesson has none."""
    scenes, prose = edition.scenes, Prose()
    if len(lesson_file := edition.as_file()) > LARGEST_LESSON:
        size, most = (f"{count / 10**6:,.0f} MB" for count in (len(lesson_file), LARGEST_LESSON))
        raise InputError(
            f"This lesson has {size}, and one of at most {most} can be published. "
            "Publish it in parts, or with smaller pictures."
        )
    outline, camera, sections = Outline(scenes), Camera(prose), []
    with recorder_for(camera, edition.withholds) as recorder:
        for at, scene in enumerate(scenes):
            section = Section(recorder.record(scene, at / len(scenes)), prose)
            sections.append(section.html(*outline.about(at)))
    terms, script = _glossary(prose), "".join(_part(f"{name}.js") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = Template(_part("page.html")).substitute(
        mark=PAGE_MARK.decode(),
        title=escape(edition.title or name),
        style=style_sheet(camera.vectors),
        script=script,
        script_digest=digest,
        glyphs=prose.formulas.glyphs,
        contents=outline.contents(),
        chapters=outline.chapters(sections),
        glossary=terms,
        pictures=prose.other_pictures,
        file_name=escape(name + SUFFIX),
        file=base64.b64encode(lesson_file).decode(),
        withheld=_WITHHELD if edition.withholds else "",
    )
    return page.encode()


def style_sheet(vectors: Vectors) -> str:
    return _fonts() + theme_rules() + _part("page.css") + vectors.rules


def _glossary(prose: Prose) -> str:
    return "".join(
        f'<div id="{term_anchor(term)}"><dt>{escape(term)}</dt>'
        f"<dd>{prose.html(note, Tied())}</dd></div>"
        for term, note in sorted(glossary.entries().items(), key=lambda entry: entry[0].casefold())
    )


def _fonts() -> str:
    """The pictures were laid out in this typeface."""
    files = ((resource("fonts", file).read_bytes(), weight) for file, weight in _FONTS.items())
    return "".join(
        f"@font-face{{font-family:Inter;font-weight:{weight};"
        f"src:url(data:font/otf;base64,{base64.b64encode(data).decode()})}}"
        for data, weight in files
    )


def _part(name: str) -> str:
    return resource("web", name).read_text("utf-8")
