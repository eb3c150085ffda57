"""A lab's entries in the Export menu."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from statlearn_app.contract.commands import Export
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.widgets.controls.actions import Action


class ExportActions:
    """Each is enabled on the pages that offer it. What a scene withholds is absent."""

    def __init__(self, owner: QWidget, run: Callable[[Export], None]) -> None:
        self._owner, self._run = owner, run
        self.actions: dict[Export, Action] = {}

    def add(self, export: Export) -> Action:
        self.actions[export] = Action(self._owner, f"{export.text}…", partial(self._run, export))
        return self.actions[export]

    def offer(self, own: Collection[Export], in_sight: Collection[Export], now: AnyShowing) -> None:
        """`in_sight` are those that hold nothing but what the scene shows anyway."""
        for export, action in self.actions.items():
            action.setEnabled(export in own and export.is_ready(now))
            action.setVisible(export in in_sight or not now.presentation.withholds)
