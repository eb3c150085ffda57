"""A lesson as a PDF for paper, and the key to sheets of its tasks."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace

import msgspec
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QPainter

from statlearn_app.lesson.scene import Lesson, Scene
from statlearn_app.lesson.wording import shown_title, worded
from statlearn_app.runtime import theme
from statlearn_app.teaching import numbering
from statlearn_app.teaching.handout.blocks import Blank, Block, label, note
from statlearn_app.teaching.handout.pages import Pages
from statlearn_app.teaching.handout.paper import FIGURE_EMS, SIZES, TEXT_POINTS, Paper
from statlearn_app.teaching.handout.scene_rows import SceneRows
from statlearn_app.teaching.handout.sheets import Sheet
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.widgets.export.figures import pdf_writer
from statlearn_core.progress import as_one_step

_TITLE, _PART = 1.2, 1.55  # sizes of text


def tasks_of(lesson: Lesson) -> Lesson:
    """The lesson with its tasks alone, which are then numbered from 1."""
    tasks = (scene for scene in lesson.scenes if scene.is_task)
    alone = (msgspec.structs.replace(task, chapter="", printed=None) for task in tasks)
    return replace(lesson, scenes=tuple(alone))


def as_pdf(
    lesson: Lesson, paper: Paper, with_answers: bool = False, sheets: Sequence[Sheet] = ()
) -> bytes:
    """It holds the lesson once for each sheet. Without any, it is the lesson's own copy."""
    edition, sheets = Edition.of(lesson, with_answers), sheets or [Sheet.of(lesson)]
    labels, count = numbering.labels(edition.scenes), len(edition.scenes)
    is_solved = with_answers and not edition.withholds

    def write(pages: Pages, rows: SceneRows) -> None:
        for done, sheet in enumerate(sheets):
            pages.begin_sheet(sheet.owner)
            heading: list[Block] = [Blank("Name:")] if sheet.asks_name else []
            for at, scene in enumerate(edition.scenes):
                with as_one_step((done + at / count) / len(sheets)):
                    dealt = sheet.deal(lesson.scenes[at])
                    shown = worded(scene, dealt.numbers)
                    if part := shown_title(scene.chapter, scene):
                        heading.append(_part(pages, part))
                    if scene.is_divider:
                        heading += [] if part == shown.title else [_part(pages, shown.title)]
                        if _only_leads(scene) and at + 1 < count and len(heading) < 4:
                            heading.append(note(shown.note, pictures=scene.pictures))
                            continue
                    else:
                        heading.append(_title(labels[at], shown))
                    name, printed = _name(labels[at], shown), rows.of(scene, dealt, is_solved)
                    is_short = rows.is_one_row(scene, is_solved)
                    pages.add_scene(heading, name, printed, scene.is_task, is_short)
                    heading = []

    title = ", ".join(filter(None, [lesson.title, "with answers" if is_solved else ""]))
    return _pdf(title, paper, write)


def key_as_pdf(tasks: Lesson, paper: Paper, sheets: Sequence[Sheet]) -> bytes:
    """The solutions of each sheet in turn, in the smallest print."""
    edition = Edition.of(tasks, with_answers=True)
    assert not edition.withholds, "a student copy has no key"

    def write(pages: Pages, rows: SceneRows) -> None:
        pages.is_packed = True
        for done, sheet in enumerate(sheets):
            for at, task in enumerate(edition.scenes):
                with as_one_step((done + at / len(edition.scenes)) / len(sheets)):
                    dealt = sheet.deal(tasks.scenes[at])
                    shown, number = worded(task, dealt.numbers), str(at + 1)
                    heading = [] if at else [_part(pages, sheet.owner)]
                    heading.append(_title(number, shown))
                    name, row = _name(number, shown), rows.solution(task, dealt, is_brief=True)
                    pages.add_scene(heading, name, [row], whole=True, is_short=False)

    title = f"Key to {tasks.title}" if tasks.title else "Key"
    return _pdf(title, replace(paper, scenes=max(TEXT_POINTS)), write)


def _only_leads(divider: Scene) -> bool:
    """Whether it is no more than a heading for the scene that follows."""
    asks = divider.exercise or divider.question or divider.answer or divider.invitation
    return not (divider.lab or divider.pictures or asks)


def _part(pages: Pages, title: str) -> Block:
    pages.section = title
    return label(escape(title), _PART, "accent", is_bold=True)


def _name(number: str, scene: Scene) -> str:
    return number if "title" in scene.hidden else f"{number}. {scene.title}"


def _title(number: str, scene: Scene) -> Block:
    if "title" in scene.hidden:
        return label(escape(number), colour="muted")
    mark = tint(escape(number), "muted")
    return label(Markup(f"{mark}&nbsp; {escape(scene.title)}"), _TITLE, is_bold=True)


def _pdf(title: str, paper: Paper, write: Callable[[Pages, SceneRows], None]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = pdf_writer(buffer, QSize(*SIZES[paper.name]), title)
    with ExitStack() as undo:
        undo.enter_context(theme.plain_light())
        writer.setResolution(round(72 * theme.em(1) / TEXT_POINTS[paper.scenes]))
        painter = undo.enter_context(QPainter(writer))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pages = Pages(writer, painter, paper, title)
        rows = SceneRows(pages.slot, FIGURE_EMS[paper.scenes])
        undo.callback(rows.close)
        write(pages, rows)
    return bytes(buffer.data().data())
