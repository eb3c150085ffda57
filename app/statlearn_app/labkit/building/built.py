"""A part's widget, and what that may ask of the view."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from statlearn_app.contract.commands import Command
from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.parts import Part
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.labkit.building.made import MadeWidgets


class Host(Protocol):
    """The lab's view."""

    @property
    def model(self) -> LabModel[Any]: ...

    @property
    def made(self) -> MadeWidgets: ...

    @property
    def state(self) -> Any: ...

    @property
    def now(self) -> AnyShowing: ...

    @property
    def is_playing(self) -> bool: ...

    def perform(self, command: Command, gesture: object = None) -> None: ...


@dataclass(eq=False)
class Built:
    widget: QWidget
    show: Callable[[Any], None]  # the part as it now is
    part: Any = None  # the last that was shown, whose callbacks are the ones in force


@singledispatch
def build(part: Part, host: Host) -> Built:
    """Each type of part registers how its widget is made."""
    raise TypeError(f"{type(part).__name__} has no widget")
