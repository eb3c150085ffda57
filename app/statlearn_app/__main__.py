"""The `statlearn` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from statlearn_app.labs.registry import LAB_FOR_DATA, LABS
from statlearn_app.runtime import process
from statlearn_app.shell.cli import streams
from statlearn_app.text.digits import DECIMALS
from statlearn_core import InputError, __version__

if TYPE_CHECKING:
    from statlearn_app.shell.find.targets import LabPage
    from statlearn_app.shell.launch import Launch

_NEEDS = {"gradebook": "mark", "feedback": "mark", "column": "gradebook", "with_answers": "publish"}


class _Once(argparse.Action):
    """Of a flag that is given twice, argparse would silently keep the last."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{option_string} can be given only once; run the command once for each")
        setattr(namespace, self.dest, values)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="statlearn", description="Statistical learning theory, by hand.", allow_abbrev=False
    )
    add = parser.add_argument
    add_path = partial(add, type=Path, action=_Once)
    add("file", nargs="?", type=Path, metavar="FILE", help="a lesson, a data file, or slides")
    add("--lab", choices=list(LABS), help=f"the lab to open; for a FILE, {LAB_FOR_DATA} by default")
    add(
        "--page",
        action=_Once,
        metavar="WORDS",
        help="open the page that Find lists first for these words; with --lab, in that lab",
    )
    add(
        "--scene",
        type=int,
        action=_Once,
        metavar="N",
        help="show this scene of the lesson, counted from 1",
    )
    add("--present", action="store_true", help="present the lesson, or the lab, in full screen")
    add("--theme", choices=["light", "dark", "projector"])
    add("--decimals", type=int, choices=DECIMALS, help="show results with so many decimals")
    add_path("--screenshot", metavar="OUT.png", help="save the window at 1280x720 and exit")
    add_path("--export", metavar="OUT.png|svg|pdf", help="save the lab's figure and exit")
    add("--describe", action="store_true", help="print the lab or scene as plain text and exit")
    add("--check", action="store_true", help="print each fault of the lesson as FILE:LINE: cause")
    add_path(
        "--convert", metavar="OUT.md|statlearn", help="save the lesson, or a PDF, in that form"
    )
    add_path("--publish", metavar="OUT.html", help="save the lesson as one page for any browser")
    add("--with-answers", action="store_true", help="with --publish, put in the tasks' answers")
    add_path("--student-copy", metavar="OUT", help="save the lesson without its answers")
    add_path("--mark", metavar="FOLDER|ZIP", help="print the marks of the files there as CSV")
    add_path("--gradebook", metavar="SHEET.csv", help="with --mark, print this sheet, filled in")
    add("--column", action=_Once, metavar="NAME", help="the gradebook's column for the marks")
    add_path("--feedback", metavar="OUT.zip", help="with --mark, save a page for each student")
    add(
        "--force",
        action="store_true",
        help="let an output replace a lesson, or a PDF, page or zip from elsewhere; never FILE",
    )
    add(
        "--self-test",
        action="store_true",
        help="check every lab, reader, export and lesson, and exit",
    )
    add("--version", action="version", version=f"StatLearn {__version__}")
    return parser


def _has_display() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, variables))


def _fail(reason: object) -> int:
    print(f"statlearn: {' '.join(str(reason).split())}", file=sys.stderr)
    return 1


def _see_to_lesson(options: argparse.Namespace) -> int:
    from statlearn_app.shell.cli import homework, lessons

    given = [name for name, value in vars(options).items() if value not in (None, False)]
    passive = "file", "force", *_NEEDS
    flags = [f"--{name.replace('_', '-')}" for name in given if name not in passive]
    if len(flags) > 1:
        return _fail(f"{flags[-1]} cannot go with {flags[0]}")
    if options.file is None:
        return _fail(f"{flags[0]} needs a lesson FILE")
    try:
        if options.check:
            return int(not lessons.check(options.file))
        if options.convert:
            lessons.convert(options.file, options.convert, options.force)
        elif options.publish:
            return _publish(options)
        elif options.mark:
            outputs = options.gradebook, options.column, options.feedback, options.force
            homework.print_marks(options.file, options.mark, *outputs)
        else:
            homework.write_student_copy(options.file, options.student_copy, options.force)
    except InputError as error:
        return _fail(error)
    return 0


def _publish(options: argparse.Namespace) -> int:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if problem := _import_qt():
        return _fail(problem)
    from statlearn_app.shell.cli import publishing, unattended

    try:
        publishing.publish(options.file, options.publish, options.with_answers, options.force)
    except unattended.Failure as failure:
        return _fail(failure)
    return 0


def _import_qt() -> str:
    """Say why that is not possible, if it is not."""
    try:
        process.import_qt()
        from statlearn_app.shell import application  # noqa: F401
    except ImportError as error:
        return f"Qt cannot be loaded ({error}); install the missing system library"
    return ""


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    try:
        options = _parser().parse_args(arguments)
    except SystemExit:
        with suppress(InputError):
            streams.write("")  # flushes --help or --version, whose reader may be gone
        raise
    for flag, needed in _NEEDS.items():
        if getattr(options, flag) not in (None, False) and not getattr(options, needed):
            return _fail(f"--{flag.replace('_', '-')} needs --{needed}")
    if options.student_copy or options.mark or options.check or options.convert or options.publish:
        return _see_to_lesson(options)
    attended = not (options.screenshot or options.export or options.describe or options.self_test)
    file_may_follow = attended and sys.platform == "darwin"  # as an event
    if options.scene is not None and options.file is None and not file_may_follow:
        return _fail("--scene needs a lesson FILE")
    if options.scene is not None and options.page is not None:
        return _fail("--page cannot go with --scene, since each says what to show")
    if not attended:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if not _has_display():
        return _fail("there is no display; --describe, --screenshot and --export work without one")
    if problem := _import_qt():
        return _fail(problem)
    from statlearn_app.shell import application
    from statlearn_app.shell.launch import Launch

    try:
        page = None if options.page is None else _page_for(options)
    except InputError as error:
        return _fail(error)
    shown = options.file, options.lab, options.theme, options.scene, options.present, page
    launch = Launch(*shown, options.decimals or 0)
    if attended:
        return application.run(launch)
    return _run_unattended(options, launch)


def _page_for(options: argparse.Namespace) -> "LabPage":
    """An example must not take the place of a file's points, so then only its page is opened."""
    from statlearn_app.shell.find.catalogue import first_page

    found = first_page(options.page, options.lab)
    return found.without_example() if options.file else found


def _run_unattended(options: argparse.Namespace, launch: "Launch") -> int:
    from statlearn_app.runtime.saving import Output
    from statlearn_app.shell.cli import unattended
    from statlearn_app.shell.files.reading import inputs_of

    writes = options.screenshot or options.export
    inputs = inputs_of(options.file) if options.file and writes else []
    picture, figure = (
        Output(path, inputs, options.force) if path else None
        for path in (options.screenshot, options.export)
    )
    try:
        unattended.check_outputs(picture, figure)
        if options.self_test:
            from statlearn_app.shell.cli.self_test import self_test

            self_test(options.theme)
        if options.describe:
            from statlearn_app.shell.cli.describe import describe

            streams.write(f"{describe(launch)}\n")
        if picture:
            unattended.screenshot(picture, launch)
        if figure:
            unattended.export(figure, launch)
    except (unattended.Failure, InputError) as failure:
        return _fail(failure)
    return 0


if __name__ == "__main__":
    sys.exit(main())
