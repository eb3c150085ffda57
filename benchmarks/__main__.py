"""Runs the benchmarks whose names hold any of the arguments, or all, and prints a table."""

import os
import platform
import sys
from importlib import import_module

from benchmarks.measuring import Row

_MODULES = [
    "launch",
    "showings",
    "memory",
    "learners",
    "boosting",
    "classes",
    "core",
    "reading",
    "formulas",
    "frames",
    "position_on_view",
    "presses",
    "responsiveness",
    "slides",
    "sources",
    "homework",
    "publishing",
]


def main(words: list[str]) -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    display = os.environ.get("QT_QPA_PLATFORM", "the default display")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {display}\n")
    print(Row("Work", "StatLearn", "Beside", "Result", "Target", None).markdown("Met"))
    print("|---" * 6 + "|")
    for module in (import_module(f"benchmarks.{name}") for name in _MODULES):
        for benchmark in module.BENCHMARKS:
            name = f"{module.__name__}.{benchmark.__name__}".removeprefix("benchmarks.")
            if not words or any(word in name for word in words):
                for row in benchmark():
                    print(row.markdown(), flush=True)


main(sys.argv[1:])
