"""What Find can lead to, as values. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from statlearn_app.contract.page import Page
from statlearn_app.drawing.points import Example


@dataclass(frozen=True, eq=False)
class Target:
    """A result, with the three texts that its row shows."""

    title: str
    place: str  # what it is, and where
    line: str  # says more of it


@dataclass(frozen=True, eq=False)
class LabPage(Target):
    lab: str
    page: Page[Any, Any]

    def without_example(self) -> "LabPage":
        return self


@dataclass(frozen=True, eq=False)
class Option(LabPage):
    """A page on which one entry of a list is chosen, such as a class, a bound or an example."""

    field: str
    value: Any
    tick: str = ""  # the field of a box that is ticked along with it

    def without_example(self) -> LabPage:
        page = LabPage(self.page.title, self.place, self.line, self.lab, self.page)
        return page if isinstance(self.value, Example) else self


@dataclass(frozen=True, eq=False)
class Control(LabPage):
    """A page on which the control of one setting has the focus."""

    field: str


@dataclass(frozen=True, eq=False)
class PointTable(LabPage):
    """A page with its table of points open."""


@dataclass(frozen=True, eq=False)
class NewPoint(LabPage):
    """A page with the tool that asks about a new point in hand."""


@dataclass(frozen=True, eq=False)
class Term(Target):
    """An entry of the glossary."""


@dataclass(frozen=True, eq=False)
class Section(Target):
    """A chapter or a scene of the course."""

    scene: str  # its title, as it was written


@dataclass(frozen=True, eq=False)
class MenuCommand(Target):
    run: Callable[[], object]
