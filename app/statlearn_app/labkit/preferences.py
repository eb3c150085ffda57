"""The choices that a user has made in a lab, which last over a restart."""

from typing import Generic

from msgspec.structs import replace
from PySide6.QtCore import QSettings

from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S


class Preferences(Generic[S]):
    """The last choice in each list whose setting `is_remembered`. Without a store, none is."""

    def __init__(self, model: LabModel[S], lab: str = "", stored: QSettings | None = None) -> None:
        self._stored = stored
        self._lists = {
            name: (f"choices/{lab}/{name}", setting.allowed)
            for name, setting in model.settings.items()
            if setting.is_remembered and isinstance(setting.allowed, dict)
        }

    def note(self, before: S, after: S) -> None:
        """Keep what the user has chosen by this edit."""
        for name, (key, _) in self._lists.items():
            if self._stored and getattr(before, name) != getattr(after, name):
                self._stored.setValue(key, getattr(after, name))

    def applied_to(self, fresh: S) -> S:
        """A stored value that the list does not offer is ignored."""
        for name, (key, options) in self._lists.items():
            if self._stored and (value := str(self._stored.value(key, ""))) in options:
                fresh = replace(fresh, **{name: value})
        return fresh
