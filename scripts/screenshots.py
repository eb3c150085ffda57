"""Remake the pictures in docs/: `.venv/bin/python scripts/screenshots.py`."""

import os
from pathlib import Path

from statlearn_app.shell.unattended import settle, unattended_window

DOCS = Path(__file__).resolve().parent.parent / "docs"


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with unattended_window("perceptron", "light") as window:
        settle(window)
        view = window.view
        assert view.lab.result is not None
        view.browse(position=view.lab.result.timeline.position_of(4))
        settle(window)
        window.grab().save(str(DOCS / "perceptron.png"))


if __name__ == "__main__":
    main()
