"""Puts a lesson's page together, from its scenes, its contents, the glossary and its own file."""

import base64
import hashlib
import re
from html import escape
from string import Template

from statlearn_app.lesson.format import SUFFIX
from statlearn_app.lesson.scene import Scenes
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import glossary
from statlearn_app.runtime.replacing import PAGE_MARK
from statlearn_app.runtime.resources import resource
from statlearn_app.teaching import numbering
from statlearn_app.teaching.publishing.colours import theme_rules
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_app.teaching.publishing.prose import Prose, term_anchor
from statlearn_app.teaching.publishing.recorder import recorder_for
from statlearn_app.teaching.publishing.sections import Section
from statlearn_app.teaching.publishing.shots import Camera
from statlearn_app.teaching.reading.chapters import chapter_question, chapter_title, chapters_of
from statlearn_app.text.notes import Tied
from statlearn_core import InputError
from statlearn_core.progress import as_one_step

LARGEST_LESSON = 100 * 10**6  # bytes, as a file; its page has more than twice as many
_FONTS = {"Inter-Regular.otf": 400, "Inter-Bold.otf": 700}
_PLAIN_ID = re.compile(r"[A-Za-z0-9_-]+")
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
    outline, camera, sections = _Outline(scenes), Camera(prose), []
    with recorder_for(camera, edition.withholds) as recorder:
        for at, scene in enumerate(scenes):
            with as_one_step(at / len(scenes)):
                section = Section(recorder.record(scene), prose)
                sections.append(section.html(*outline.about(at)))
    terms, script = _glossary(prose), _part("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = Template(_part("page.html")).substitute(
        mark=PAGE_MARK.decode(),
        title=escape(edition.title or name),
        style=_fonts() + theme_rules() + _part("page.css") + camera.vectors.rules,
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


class _Outline:
    """The scenes' titles and addresses, and how they fall into chapters."""

    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self._chapters = scenes, chapters_of(scenes)
        self._labels = numbering.labels(scenes)
        self.titles = [
            escape(worded(scene).title or f"Slide {label}")
            for scene, label in zip(scenes, self._labels, strict=True)
        ]
        self._first_titled = {scene.title: at for at, scene in reversed([*enumerate(scenes)])}
        first_with = {scene.id: at for at, scene in reversed([*enumerate(scenes)])}
        self.anchors = [  # an id lasts through any edit, so a link to it does too
            f"scene-{scene.id}" if first_with[scene.id] == at and _PLAIN_ID.fullmatch(scene.id) else f"number-{at + 1}"
            for at, scene in enumerate(scenes)
        ]

    def about(self, at: int) -> tuple[str, str, str, str]:
        """Give a scene's address, its title, its number among all, and its exercise's link."""
        place = escape(numbering.place(self._scenes, at))
        return self.anchors[at], self.titles[at], place, self._link(at)

    def _link(self, at: int) -> str:
        """Lead from an exercise to the scene that teaches it, if that is in this lesson."""
        exercise = self._scenes[at].exercise
        taught = self._first_titled.get(exercise.section) if exercise and exercise.section else None
        if taught is None:
            return ""
        return f'<p><a href="#{self.anchors[taught]}">Read about it: {self.titles[taught]}</a></p>'

    def contents(self) -> str:
        if not self._chapters:
            return self._listed(range(len(self._scenes)))
        return "".join(
            f'<details><summary><a href="#chapter-{number}">{self._title(chapter)}</a>'
            f"{self._question(chapter, 'span')}</summary>{self._listed(chapter)}</details>"
            for number, chapter in enumerate(self._chapters, 1)
        )

    def chapters(self, sections: list[str]) -> str:
        if not self._chapters:
            return f'<article id="chapter-1"><h2 class="unseen">Scenes</h2>{"".join(sections)}</article>'
        ways_on = [
            f'<a href="#chapter-{number}">On to {self._title(chapter)}</a>'
            for number, chapter in enumerate(self._chapters, 1)
        ][1:] + ['<a href="#contents">Back to the contents</a>']
        return "".join(
            f'<article id="chapter-{number}"><h2>{self._title(chapter)}</h2>'
            f"{self._question(chapter, 'p')}{''.join(sections[chapter.start : chapter.stop])}"
            f'<p class="onward">{way_on}</p></article>'
            for number, (chapter, way_on) in enumerate(zip(self._chapters, ways_on, strict=True), 1)
        )

    def _title(self, chapter: range) -> str:
        return escape(chapter_title(self._scenes, chapter))

    def _question(self, chapter: range, tag: str) -> str:
        asked = escape(chapter_question(self._scenes, chapter))
        return f'<{tag} class="asks">{asked}</{tag}>' if asked else ""

    def _listed(self, numbers: range) -> str:
        def item(at: int) -> str:
            link = f'<a href="#{self.anchors[at]}">{self.titles[at]}</a>'
            if self._scenes[at].is_divider:
                return f'<li class="divides">{link}</li>'
            return f"<li><span>{escape(self._labels[at])}</span>{link}</li>"

        return f"<ol>{''.join(map(item, numbers))}</ol>"


def _glossary(prose: Prose) -> str:
    return "".join(
        f'<div id="{term_anchor(term)}"><dt>{escape(term)}</dt><dd>{prose.html(note, Tied())}</dd></div>'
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
