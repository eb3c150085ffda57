"""Keeps what a lecturer has changed in a scene's lab through the scene's later views."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from statlearn_app.contract.goal import differing_fields
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.scene import SavedLab
from statlearn_core import InputError


class EditedFields(QObject):
    """The names of the fields of a lab's state that were edited since its scene began."""

    changed = Signal()

    def __init__(self, view: AnyLabView) -> None:
        super().__init__(view)
        self.names: frozenset[str] = frozenset()
        self.set_aside: dict[SavedLab, dict[str, Any]] = {}  # by the view in which they were made
        self._view = view
        view.document.edited.connect(self._note_edit)
        view.document.undo_stack.cleanChanged.connect(self._forget_undone)

    def edits_for(self, old: SavedLab, new: SavedLab) -> dict[str, Any]:
        """Give the edits that would hold in the `new` view, while the `old` one is shown."""
        names = self.names and self.names - differing_fields(old.state, new.state)
        kept = {name: getattr(self._view.state, name) for name in names}
        return self.set_aside.get(new, {}) | kept

    def carry_over(self, old: SavedLab, new: SavedLab, sets_aside: bool = False) -> SavedLab:
        """Give the scene's `new` view with the edits that were made in its `old` one.

        A field in which the two views differ is the lesson's again. Its edit may be set aside,
        and then comes back with the old view.
        """
        edits, kept = self.edits_for(old, old), self.edits_for(old, new)
        own = differing_fields(old.state, new.state)
        self.set_aside.pop(new, None)
        if sets_aside and self.names & own:
            self.set_aside[old] = {name: edits[name] for name in self.names & own}
        self.names = frozenset(kept)
        if not kept:
            return new
        try:
            self._view.model.check(state := replace(new.state, **kept))
        except InputError:
            self.names = frozenset()
            if sets_aside:
                self.set_aside[old] = edits
            return new
        keeps_points = "points" in edits.keys() - own
        return SavedLab(state, self._view.saved().window if keeps_points else new.window)

    def offer_undo(self, given: SavedLab) -> None:
        """Let one Undo take back all the edits, once the lab has been restored with them."""
        if self.names:
            unedited = {name: getattr(given.state, name) for name in self.names}
            try:
                self._view.model.check(before := replace(self._view.state, **unedited))
            except InputError:
                before = given.state
            self._view.document.recall(before, "Your changes")

    def _note_edit(self, before: Struct, after: Struct) -> None:
        self.names |= differing_fields(before, after)
        self.changed.emit()

    def _forget_undone(self, clean: bool) -> None:
        if clean and self._view.document.undo_stack.count():
            self.names = frozenset()
            self.changed.emit()
