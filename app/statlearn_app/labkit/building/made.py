"""The widgets that a view has built so far, as far as it needs to find them again."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from statlearn_app.contract.parts import Field, Panel, Part
from statlearn_app.labkit.building import tab_order
from statlearn_app.widgets.controls.fields import NumberField, number_field_of
from statlearn_app.widgets.shelf import Shelf


class MadeWidgets:
    def __init__(self, view: QWidget) -> None:
        self._view = view
        self._controls: list[tuple[Field, QWidget]] = []
        self._panels: list[QWidget] = []
        self._number_fields: list[NumberField] = []
        self._is_tab_order_stale = False
        self._hidden: dict[QWidget, None] = {}
        self._shelf = Shelf(view, self._hidden.keys)
        self.keeps_hidden_parts = False  # as on the stage, where a press has no time to fetch them

    def add(self, part: Part, widget: QWidget) -> None:
        self._is_tab_order_stale = True
        if isinstance(part, Field):
            self._controls.append((part, widget))
            self._number_fields += filter(None, [number_field_of(widget)])
        elif isinstance(part, Panel):
            self._panels.append(widget)
            self._number_fields += widget.findChildren(NumberField)

    def hide(self, widget: QWidget) -> None:
        """It soon leaves the window for the shelf."""
        widget.hide()
        if not self.keeps_hidden_parts:
            self._hidden[widget] = None
            self._shelf.tidy_soon()

    def fetch(self, widget: QWidget, put_back: Callable[[], None]) -> None:
        """Call this before a hidden widget is shown again."""
        self._hidden.pop(widget, None)
        if self._shelf.holds(widget):
            put_back()
            self._shelf.catch_up()
            self.rearranged()

    @property
    def controls(self) -> dict[str, QWidget]:
        """Those that are in sight, by the names of their fields."""
        own = ((part.name, widget) for part, widget in self._controls if part.control is None)
        return {name: widget for name, widget in own if widget.isVisibleTo(self._view)}

    @property
    def key_taker(self) -> QWidget | None:
        """The panel in sight that wants the keys, if there is one."""
        takers = (panel for panel in self._panels if getattr(panel, "takes_keys", False))
        return next((panel for panel in takers if panel.isVisibleTo(self._view)), None)

    @property
    def is_waiting(self) -> bool:
        return any(getattr(panel, "is_waiting", False) for panel in self._panels)

    def forget_typing(self) -> None:
        for field in self._number_fields:
            field.forget_typing()

    def rearranged(self) -> None:
        """A widget has moved to another place, so the Tab key must find its way anew."""
        self._is_tab_order_stale = True

    def tidy(self) -> None:
        """After a frame. A hidden or disabled field cannot be corrected, so its error must go."""
        for field in self._number_fields:
            if field.problem and not (field.isVisibleTo(self._view) and field.isEnabled()):
                field.forget_typing()
        if self._is_tab_order_stale:
            self._is_tab_order_stale = False
            tab_order.follow_layout(self._view)
