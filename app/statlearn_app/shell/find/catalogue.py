"""Find's entries, which follow from what the labs, the glossary and the course declare. No Qt."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.settings import Examples, Setting, Tick
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.registry import LABS, model_of
from statlearn_app.lesson.wording import shown_title, worded
from statlearn_app.runtime import glossary
from statlearn_app.shell.find.names import NAMES_ON_A_PAGE, OTHER_NAMES, VARIED_BY
from statlearn_app.shell.find.options import fields_on, options_of, usable_parts
from statlearn_app.shell.find.ranking import Entry, Index, search
from statlearn_app.shell.find.targets import (
    Control,
    LabPage,
    NewPoint,
    Option,
    PointTable,
    Section,
    Target,
    Term,
)
from statlearn_app.teaching import built_in
from statlearn_app.teaching.reading.chapters import chapters_of
from statlearn_app.text import notes
from statlearn_app.text.markup import plain
from statlearn_core import InputError

# Where several things have a name, a page comes before what is only written about it.
_PAGE, _EXAMPLE, _TERM, _CHAPTER, _SCENE = 0.2, 0.1, -0.15, -0.15, -0.2
# The list that a lab ranks first, such as its classes, holds what a student most often means.
_FIRST_LIST, _EACH_RANK, _LAST_LIST = 0.3, 0.04, -0.05
_CONTROL, _TICK = 0.1, -0.15  # a box to tick is often named after what a page of its own shows
_NEW_POINT = 0.25
_AT_HAND, _TIE = 0.15, 1e-5
_VARIED = -0.01  # so that an entry of a list is taken as it stands, unless more words say otherwise
_ASK = "Ask about a new point"


@cache
def pages() -> dict[str, list[LabPage]]:
    """Each lab's, in their order."""
    return {lab: [_lab_page(lab, page) for page in model_of(lab).pages] for lab in LABS}


@cache
def indexes() -> tuple[Index[Target], ...]:
    """All but the commands, which depend on the window."""
    kinds = _page_entries, _option_entries, _control_entries
    in_labs = (entry for lab in LABS for entries in kinds for entry in entries(lab))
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


def nearness(target: Target, lab: str, page: object) -> float:
    """What a result gains by being in the open lab, and on the open page.

    That decides only between options that are alike, but a setting at hand comes before much else.
    """
    if not isinstance(target, Option | Control | PointTable | NewPoint) or target.lab != lab:
        return 0
    return (_TIE if isinstance(target, Option) else _AT_HAND) + (_TIE if target.page is page else 0)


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
            setting, (tick, asking) = model.settings[name], VARIED_BY.get(name, ("", ()))
            keywords = [keyword for keyword in page.keywords if keyword not in asking]
            for value, title in options_of(setting, state).items():
                is_repeated = listed_in.setdefault(title, name) != name  # as a second class is
                if is_repeated or value == "" or not re.search("[A-Za-z]{2}", title):
                    continue
                place = f"{setting.caption} in {LABS[lab].title}"
                line = f"Opens the page “{page.title}” with it."
                target = Option(title, place, line, lab, page, name, value)
                context = setting.caption, LABS[lab].title, page.title, *keywords
                names = *OTHER_NAMES.get(title, ()), *NAMES_ON_A_PAGE.get((page.title, title), ())
                weight, group = _weight(setting), (lab, name, title)
                entry = Entry[Target](target, title, names, "", context, weight, group, True)
                yield entry
                if tick in model.settings and tick in fields_on(
                    page, msgspec.structs.replace(state, **{name: value})
                ):
                    both = f"{title}, {model.settings[tick].caption.lower()}"
                    yield replace(
                        entry,
                        target=replace(target, title=both, tick=tick),
                        context=(*context, *asking),
                        weight=weight + _VARIED,
                    )


def _control_entries(lab: str) -> Iterator[Entry[Target]]:
    """Each setting, the table of points and the ? tool, for every page that offers them."""
    model, lab_title = model_of(lab), LABS[lab].title
    for page in model.pages:
        state, context = model.opening(page), (lab_title, page.title)
        for name in fields_on(page, state, with_more=True):
            setting, line = model.settings[name], f"Goes to it on the page “{page.title}”."
            title, weight = setting.caption, _TICK if isinstance(setting.kind, Tick) else _CONTROL
            control = Control(title, f"Setting in {lab_title}", line, lab, page, name)
            names = OTHER_NAMES.get(title, ())
            yield Entry(control, title, names, "", context, weight, (lab, name))
        for part in usable_parts(page, Showing(state, None)):
            if isinstance(part, ui.Button) and part.is_down is ui.TABLE_IS_OPEN:
                line = f"Opens the table of points on the page “{page.title}”."
                table = PointTable(part.text, f"Button in {lab_title}", line, lab, page)
                names = OTHER_NAMES[part.text]
                yield Entry(table, part.text, names, "", context, _CONTROL, PointTable)
        if page.scoring:
            line = f"Takes up the ? tool on the page “{page.title}”."
            tool = NewPoint(_ASK, f"Tool in {lab_title}", line, lab, page)
            yield Entry(tool, _ASK, OTHER_NAMES[_ASK], "", context, _NEW_POINT, NewPoint)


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
            names = OTHER_NAMES.get(scene.title, ())
            yield Entry(section, shown.title, names, prose, context, _SCENE)
