"""--self-test: everything that a bundle could lack, tried once."""

import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import PIL.Image
from PySide6.QtGui import QImage

from statlearn_app.drawing.formulas import fault_of, typeset
from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format
from statlearn_app.lesson.scene import NUMBER, Exercise, Lesson, Option, SavedAttempt, Scene
from statlearn_app.runtime import typesetter
from statlearn_app.runtime.resources import resource
from statlearn_app.runtime.saving import write_file
from statlearn_app.shell.cli import streams
from statlearn_app.shell.cli.sample_tables import sample_tables
from statlearn_app.shell.cli.unattended import Failure, settle, unattended_window
from statlearn_app.shell.find.targets import LabPage
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.teaching.beats import LAST
from statlearn_app.teaching.handout.paper import Paper
from statlearn_app.teaching.handout.printing import as_pdf
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.importing import deck, pictures
from statlearn_app.teaching.marking.feedback import feedback_zip
from statlearn_app.teaching.marking.marker import mark
from statlearn_app.teaching.marking.platforms import GRADESCOPE_LIST
from statlearn_app.teaching.marking.scores import Scores
from statlearn_app.teaching.presenter.awake import bus_adapter
from statlearn_app.teaching.publishing.edition import Edition
from statlearn_app.teaching.publishing.page import web_page
from statlearn_app.text.macros import expanded
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets import page_pictures
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.note import Note
from statlearn_app.widgets.typeset.picture import picture_of
from statlearn_core import estimation, tables

_FIGURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text y="7">A</text></svg>'
_MARKS = {
    ".png": b"\x89PNG",
    ".svg": b"<svg",
    ".pdf": b"%PDF",
    ".gif": b"GIF89a",
    ".csv": b",",
    ".svm": b" 1:",
    ".tex": b"\\begin",
}


def self_test(theme_name: str | None) -> None:
    checks: list[Callable[[MainWindow], str]] = [
        _labs,
        _find,
        _scipy,
        _wakepy,
        _readers,
        _exports,
        _web_page,
        _slides,
        _marking,
        _lessons,
    ]
    with unattended_window(None, theme_name) as window:
        for check in checks:
            try:
                streams.write(f"{check(window)}\n")
            except Failure:
                raise
            except Exception as error:
                raise Failure(f"{check.__name__[1:]}: {type(error).__name__}: {error}") from error
    streams.write("Self-test passed.\n")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def _require_typeset(window: MainWindow, place: str) -> None:
    settle(window)
    window.grab()
    causes = [cause for note in window.findChildren(Note) for cause in note.problems.values()]
    causes += [fault_of(formula.latex) for formula in window.findChildren(Formula)]
    for cause in filter(None, causes):
        raise Failure(f"{place}: a formula was not typeset: {cause}")


def _labs(window: MainWindow) -> str:
    for lab in registry.LABS:
        view = window.labs.open(lab)
        known = view.model.known_answer()
        view.document.edit(known.edit(view.state), "Self-test", reframe=True)
        _require_typeset(window, lab)
        verdict = view.banner.verdict.text
        _require(known.expected in verdict, f"{lab}: expected “{known.expected}”, got “{verdict}”")
        for page in view.model.pages:
            view.open_page(page)
            _require_typeset(window, f"{lab}, {page.name}")
        window.menus.help.explain(lab)
        _require_typeset(window, f"help on {lab}")
        window.menus.help.show_code(view)
    latex = expanded(r"\R^2", (r"\newcommand{\R}{\mathbb{R}}",))
    _require(len(typeset(latex).marks) == 2, "a formula lacks glyphs")
    _require(typesetter.drawn(latex).isValid(), "Qt cannot draw a formula")
    return f"Labs: {len(registry.LABS)} known answers, with their formulas, help and code"


def _find(window: MainWindow) -> str:
    finding = window.menus.finding
    finding.open("shatering")
    settle(window)
    assert finding.palette
    found = finding.palette.results.current
    finding.palette.grab()
    finding.palette.hide()
    if not isinstance(found, LabPage):
        raise Failure("Find did not list a page first")
    _require(
        not page_pictures.picture_of(found.lab, found.page.name).isNull(), "Find lacks its pictures"
    )
    return "Find: a misspelt page, with its picture"


def _scipy(_window: MainWindow) -> str:
    high = estimation.binomial_interval(0, 10)[1]
    _require(abs((1 - high) ** 10 - 0.025) < 1e-12, f"scipy: a binomial interval ends at {high}")
    return "scipy: a binomial interval"


def _wakepy(_window: MainWindow) -> str:
    """It is only loaded, which asks nothing of the desktop."""
    from wakepy import keep

    keep.presenting(on_fail="pass")
    _require(bus_adapter() or sys.platform != "linux", "wakepy lacks its D-Bus library")
    return "wakepy: loaded"


def _readers(_window: MainWindow) -> str:
    samples = sample_tables()
    for kind, content in samples.items():
        table = tables.parse_table(content)
        first = table.numbers(table.feature_columns[0]).tolist()
        _require(first == [1.5, 3], f"{kind}: read {first}")
    name = tables.parse_table(samples["Windows-1252"]).names[0]
    _require(name == "größe", f"Windows-1252: read {name}")
    _require(len(tables.read_table(resource("lessons", "iris.csv"))) == 150, "iris is damaged")
    return f"Readers: {', '.join(samples)}"


def _exports(window: MainWindow) -> str:
    figure = window.labs.open("perceptron").figures[0]
    made = [(suffix, figures.as_file(figure, suffix)) for suffix in figures.SUFFIXES]
    for lab in registry.LABS:
        view = window.labs.open(lab)
        by_name: dict[str, bytes] = {}
        for page in view.model.pages:
            if not by_name or not by_name.keys() >= {one.file_name for one in page.exports}:
                view.open_page(page)
                settle(window)
                by_name |= {n: make() for n, make in view.exports.items() if n not in by_name}
        made += [(Path(name).suffix, content) for name, content in by_name.items()]
    made.append((".pdf", _handout(*built_in.scenes_of("pac-learning")[-3:-1])))
    for suffix, content in made:
        _require(_MARKS[suffix] in content[:400], f"an exported {suffix} file is damaged")
    with tempfile.TemporaryDirectory() as folder:
        path, lesson = Path(folder) / "lesson", window.workspace.as_lesson()
        write_file(path, lesson_format.encode(lesson, registry))
        _require(
            lesson_format.decode(path.read_bytes(), registry) == lesson, "a saved lesson differs"
        )
    return f"Exports: {' '.join(dict(made))} {lesson_format.SUFFIX}"


def _handout(*scenes: Scene) -> bytes:
    return as_pdf(Lesson("", {}, scenes, title="Self-test"), Paper(scenes=1))


def _web_page(_window: MainWindow) -> str:
    scenes = tuple(scene for scene in built_in.scenes_of("pac-learning") if scene.lab)[:2]
    page = web_page(Edition(scenes, "Self-test", withholds=False), "lesson")
    _require(b'<svg class="figure"' in page, "a published page has no picture")
    return f"A web page of {len(scenes)} scenes"


def _slides(_window: MainWindow) -> str:
    page = _handout(Scene(title="Imported", note=Markdown("A slide")))
    (scene,) = deck.scenes_of(page)
    _require("Imported" in scene.title, f"a PDF's page is titled “{scene.title}”")
    drawn = PIL.Image.open(BytesIO(scene.pictures[0].data))
    _require(any(drawn.convert("L").histogram()[:100]), "a PDF's page is blank")
    for kind in pictures.FORMATS:
        drawn.reduce(8).save(saved := BytesIO(), kind)
        _require(not QImage.fromData(pictures.from_bytes(saved.getvalue())).isNull(), f"no {kind}")
    drawn.save(saved := BytesIO(), "JPEG")
    _require(not QImage.fromData(saved.getvalue()).isNull(), "Qt cannot show a JPEG picture")
    figure = Image("figure", pictures.as_held(_FIGURE))
    _require(picture_of(figure) is not None, "an SVG figure cannot be shown")
    return f"Slides: from PDF, SVG, {', '.join(pictures.FORMATS)}"


def _marking(_window: MainWindow) -> str:
    """Of a zip from Gradescope, whose list of students is YAML."""
    exercise = Exercise(NUMBER, 1, options=(Option(Markdown("0.5"), right=True),))
    task = Scene(title="Half", id="half", question=Markdown("What is $1/2$?"), exercise=exercise)
    answer = SavedAttempt(exercise=task.id, lab="", typed=("0.5",))
    copy = replace(student_copy((task,)), student="Typed", attempts=(answer,))
    lesson = Lesson(copy.lab, {}, (task,))
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(path := Path(folder, "in.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("submission_1/a.statlearn", lesson_format.encode(copy, registry))
            archive.writestr(GRADESCOPE_LIST, "submission_1:\n  :submitters:\n  - :name: Listed\n")
        pages = zipfile.ZipFile(
            BytesIO(feedback_zip(Scores(mark(lesson, path), lesson.marking), ""))
        )
    page = pages.read(pages.namelist()[0])
    _require(b"Listed: <b>1 of 1" in page and b"image/svg" in page, "a feedback page is wrong")
    return "Marking: a zip, and its feedback"


def _lessons(window: MainWindow) -> str:
    for name, title in built_in.TITLES.items():
        window.workspace.study_built_in(name)
        stage = window.workspace.stage
        assert stage
        for number, scene in enumerate(stage.scenes):
            place = f"{title}, scene {number + 1}"
            stage.go_to(number, LAST)
            panel = stage.panel if scene.is_task else None
            if panel:
                panel.solution.trigger()
            _require_typeset(window, place)
            judgement = panel and panel.tracker.judgement
            _require(not panel or (judgement and judgement.passed), f"{place}: its solution fails")
    count = sum(len(built_in.scenes_of(name)) for name in built_in.TITLES)
    return f"Lessons: {count} scenes and exercises"
