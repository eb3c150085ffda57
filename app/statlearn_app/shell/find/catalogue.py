"""Find's entries, which follow from what the labs, the glossary and the course declare. No Qt."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from statlearn_app.contract.page import Page
from statlearn_app.contract.settings import Examples, Setting
from statlearn_app.labs.registry import LABS, model_of
from statlearn_app.lesson.wording import shown_title, worded
from statlearn_app.runtime import glossary
from statlearn_app.shell.find.options import fields_on, options_of
from statlearn_app.shell.find.ranking import Entry, Index, search
from statlearn_app.shell.find.targets import LabPage, Option, Section, Target, Term
from statlearn_app.teaching import built_in
from statlearn_app.teaching.reading.chapters import chapters_of
from statlearn_app.text import notes
from statlearn_app.text.markup import plain
from statlearn_core import InputError

# Where several things have a name, a page comes before what is only written about it.
_PAGE, _EXAMPLE, _TERM, _CHAPTER, _SCENE = 0.2, 0.1, -0.15, -0.15, -0.2
# The list that a lab ranks first, such as its classes, holds what a student most often means.
_FIRST_LIST, _EACH_RANK, _LAST_LIST = 0.3, 0.04, -0.05


@cache
def pages() -> dict[str, list[LabPage]]:
    """Each lab's, in their order."""
    return {lab: [_lab_page(lab, page) for page in model_of(lab).pages] for lab in LABS}


@cache
def indexes() -> tuple[Index[Target], ...]:
    """All but the commands, which depend on the window."""
    in_labs = (entry for lab in LABS for entry in (*_page_entries(lab), *_option_entries(lab)))
    return Index(in_labs), Index([*_term_entries(), *_course_entries()])


def first_page(words: str, lab: str | None = None) -> LabPage:
    """The page that Find lists first for these words, in any lab or in the given one."""
    found = [hit.target for hit in search(words, indexes())]
    in_labs = [target for target in found if isinstance(target, LabPage)]
    if wanted := next((target for target in in_labs if lab in (None, target.lab)), None):
        return wanted
    if in_labs:
        cause = f"no page of the {lab} lab matches {words[:80]!r}"
        raise InputError(f"{cause}; one of the {in_labs[0].lab} lab does")
    advice = "try fewer words, or a page's title, such as 'VC dimension'"
    raise InputError(f"no page matches {words[:80]!r}; {advice}")


def _lab_page(lab: str, page: Page[Any, Any]) -> LabPage:
    question = plain(page.question_for(model_of(lab).opening(page)))
    return LabPage(page.title, f"Page in {LABS[lab].title}", question, lab, page)


def _page_entries(lab: str) -> Iterator[Entry[Target]]:
    """A lab's own name leads to its first page. A page is also found by its controls."""
    model = model_of(lab)
    for at, target in enumerate(pages()[lab]):
        page, title = target.page, LABS[lab].title
        keywords = page.keywords if at else (title, *page.keywords)
        captions = (model.settings[name].caption for name in fields_on(page, model.opening(page)))
        about = " ".join([target.line, page.taught_in, title, lab, *captions])
        yield Entry(target, page.title, keywords, about, [title], _PAGE)


def _option_entries(lab: str) -> Iterator[Entry[Target]]:
    """Each option is entered for every page that offers it, so that other words choose the page."""
    model, listed_in = model_of(lab), dict[str, str]()
    for page in model.pages:
        state = model.opening(page)
        for name in fields_on(page, state):
            setting = model.settings[name]
            for value, title in options_of(setting, state).items():
                is_repeated = listed_in.setdefault(title, name) != name  # as a second class is
                if is_repeated or value == "" or not re.search("[A-Za-z]{2}", title):
                    continue
                place = f"{setting.caption} in {LABS[lab].title}"
                line = f"Opens the page “{page.title}” with it."
                target = Option(title, place, line, lab, page, name, value)
                context = setting.caption, LABS[lab].title, page.title, *page.keywords
                yield Entry(target, title, (), "", context, _weight(setting), (lab, name, title))


def _weight(setting: Setting) -> float:
    if isinstance(setting.kind, Examples):
        return _EXAMPLE
    rank = 100 if setting.rank is None else setting.rank
    return max(_FIRST_LIST - _EACH_RANK * rank, _LAST_LIST)


def _term_entries() -> Iterator[Entry[Target]]:
    for term, note in glossary.entries().items():
        meaning = " ".join(notes.plain_lines(note))
        target = Term(term, "Glossary", meaning)
        yield Entry(target, term, (), meaning, ["glossary", "define"], _TERM)


def _course_entries() -> Iterator[Entry[Target]]:
    """The chapters, and the scenes that teach. Exercises and answers are not searched."""
    scenes = built_in.scenes_of(built_in.COURSE)
    for number, chapter in enumerate(chapters_of(scenes), start=1):
        first, context = scenes[chapter.start], ["course", "learn", f"chapter {number}"]
        heading = shown_title(first.chapter, first)
        taught = [scenes[at] for at in chapter if not scenes[at].is_task]
        line = " · ".join(worded(scene).title for scene in taught)
        whole = Section(heading, f"Chapter {number} of the course", line, taught[0].title)
        yield Entry(whole, heading, [f"chapter {number}"], "", context, _CHAPTER)
        for scene in taught:
            shown, line = worded(scene), f"In chapter {number}, {heading}"
            section = Section(shown.title, "Course", line, scene.title)
            prose = re.sub(r"\\\w+|\{\{.*?\}\}|\]\(.*?\)", " ", shown.note)  # commands and links
            yield Entry(section, shown.title, (), prose, context, _SCENE)
