"""The contents of a page, and the addresses of its scenes. No Qt."""

import re
from html import escape

from statlearn_app.lesson.scene import Scenes
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching import numbering
from statlearn_app.teaching.reading.chapters import chapter_question, chapter_title, chapters_of

_PLAIN_ID = re.compile(r"[A-Za-z0-9_-]+")


class Outline:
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
            f"scene-{scene.id}"
            if first_with[scene.id] == at and _PLAIN_ID.fullmatch(scene.id)
            else f"number-{at + 1}"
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
            heading = '<h2 class="unseen">Scenes</h2>'
            return f'<article id="chapter-1">{heading}{"".join(sections)}</article>'
        following = [*enumerate(self._chapters, 1)][1:]
        ways_on = [f'<a href="#chapter-{at}">On to {self._title(one)}</a>' for at, one in following]
        ways_on.append('<a href="#contents">Back to the contents</a>')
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
