"""Fixed points whose labels the user flips, by the mouse or by keys."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Browse, Command, Edit
from statlearn_app.contract.page import Shortcut
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import superscript

FLIP_TEXT = "Flip the ringed point (F)"
HINT = Markup("Click a point or its row to flip its label · or choose with ← → and press F")


@dataclass(frozen=True)
class Flipping:
    state: State
    count: int  # of the points

    @property
    def labels(self) -> list[int]:
        return [-1 if at in self.state.negative else 1 for at in range(self.count)]

    @property
    def ringed(self) -> int:
        return self.state.ringed_among(self.count)

    @property
    def total(self) -> str:
        """How many labellings there are."""
        return f"{2**self.count:,}" if self.count <= 20 else f"2{superscript(self.count)}"

    def flip(self, at: int) -> Edit:
        return Edit(replace(self.state, negative=self._flipped(at), ringed=at), "Flip label")

    def ring_and_flip(self, at: int) -> Command:
        return Browse({"ringed": at}), self.flip(at)

    def step(self, count: int) -> Browse:
        return Browse({"ringed": (self.ringed + count) % self.count})

    def button(self) -> ui.Part:
        field = ui.Field("negative", values=(self._flipped(self.ringed),))
        return ui.off_stage(ui.row(field, ui.Spring()))

    def _flipped(self, at: int) -> tuple[int, ...]:
        """The points that are labelled − once this one has been flipped."""
        return tuple(sorted({*self.state.negative} ^ {at}))


def flip_key(
    flipping: Callable[[State], Flipping], applies: Callable[[State], bool] = lambda _state: True
) -> Shortcut[State, Any]:
    def press(now: Showing[State, Any]) -> Edit:
        points = flipping(now.state)
        return points.flip(points.ringed)

    return Shortcut(
        FLIP_TEXT, "F", press, lambda now: applies(now.state) and not now.presentation.concealed
    )
