"""The actions that a lab's pages add to the window: exports, and shortcuts."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from statlearn_app.contract.commands import Export
from statlearn_app.contract.page import Shortcut
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.widgets.controls.actions import Action


class ExportActions:
    """Exports with the same text share one entry, which saves that of the open page.

    An entry is enabled on the pages that offer it. What a scene withholds is absent.
    """

    def __init__(
        self, owner: QWidget, exports: Iterable[Export], run: Callable[[Export], None]
    ) -> None:
        self.ready: dict[str, Export] = {}  # by their texts, as the actions are

        def action(text: str) -> Action:
            return Action(owner, f"{text}…", lambda: run(self.ready[text]))

        self.actions = {text: action(text) for text in dict.fromkeys(one.text for one in exports)}

    def offer(self, own: Collection[Export], in_sight: Collection[Export], now: AnyShowing) -> None:
        """`in_sight` are those that hold nothing but what the scene shows anyway."""
        self.ready = {export.text: export for export in own if export.is_ready(now)}
        harmless = {export.text for export in in_sight}
        for text, action in self.actions.items():
            action.setEnabled(text in self.ready)
            action.setVisible(text in harmless or not now.presentation.withholds)


AnyShortcut = Shortcut[Any, Any]


class ShortcutActions:
    """Each works on the pages that list it."""

    def __init__(
        self, owner: QWidget, shortcuts: Iterable[AnyShortcut], run: Callable[[AnyShortcut], None]
    ) -> None:
        self._actions = {
            one: Action(owner, one.text, partial(run, one), one.keys)
            for one in dict.fromkeys(shortcuts)
        }

    def offer(self, own: Collection[AnyShortcut], now: AnyShowing) -> None:
        for shortcut, action in self._actions.items():
            action.setEnabled(shortcut in own and shortcut.is_ready(now))
