"""--self-test: everything that a bundle could lack, tried once."""

from statlearn_app.labs.registry import LABS
from statlearn_app.shell.unattended import Failure, settle, unattended_window
from statlearn_app.shell.window import MainWindow
from statlearn_app.widgets.formula import Formula


def self_test(theme_name: str | None) -> None:
    with unattended_window(None, theme_name) as window:
        for lab in LABS:
            _test_lab(window, lab)
            print(f"{lab}: {window.view.lab.model.known_answer().expected}")
    print(f"Self-test passed in {len(LABS)} labs.")


def _test_lab(window: MainWindow, lab: str) -> None:
    view = window.open_lab(lab)
    known = view.lab.model.known_answer()
    settle(window)
    view.document.edit(known.edit(view.state), "Self-test", reframe=True)
    settle(window)
    window.grab()
    if known.expected not in view.banner.verdict.text:
        raise Failure(f"{lab}: expected “{known.expected}”, got “{view.banner.verdict.text}”")
    if any(f.isVisible() and f.latex and not f.drawn for f in view.findChildren(Formula)):
        raise Failure(f"{lab}: a formula was not typeset")
