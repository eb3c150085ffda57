"""The widgets of the parts that hold others. Each builds what it holds when that is first shown."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from statlearn_app.contract import parts
from statlearn_app.contract.parts import Item, Part, Spring, split
from statlearn_app.labkit.building import controls, leaves  # noqa: F401 (they register with build)
from statlearn_app.labkit.building.built import Built, Host, build
from statlearn_app.widgets.controls.fields import NumberField, Switch
from statlearn_app.widgets.controls.form import Form, FormRow
from statlearn_app.widgets.layout import column, row, scrolling


class Places:
    """The places of a row or a column. Each keeps a widget for every part that it has shown."""

    def __init__(self, box: QWidget, host: Host) -> None:
        layout = box.layout()
        assert isinstance(layout, QBoxLayout)
        self.box, self._layout, self._host = box, layout, host
        self._made: list[dict[object, Built | None]] = []
        self._shown: dict[int, Built] = {}

    @property
    def widgets(self) -> list[QWidget]:
        """Those that are shown."""
        return [self._shown[at].widget for at in sorted(self._shown)]

    def show(self, items: Sequence[Item]) -> None:
        self._made += [{} for _ in items[len(self._made) :]]
        wanted = {
            at: (built, part, share)
            for at, (part, share) in enumerate(map(split, items))
            if part and (built := self._built(at, part))
        }
        before, self._shown = self._shown, {at: built for at, (built, _, _) in wanted.items()}
        for at, built in before.items():  # hiding comes first, or the window would grow
            if built is not self._shown.get(at):
                self._host.made.hide(built.widget)
        for at, (built, part, share) in wanted.items():
            if built is not before.get(at):
                self._host.made.fetch(built.widget, partial(self._insert, at, built))
            built.part = part
            built.show(part)
            self._layout.setStretch(self._layout.indexOf(built.widget), share)
            if built is not before.get(at):
                built.widget.show()

    def _built(self, at: int, part: Part) -> Built | None:
        key = type(part), part.build
        if key not in self._made[at]:
            if isinstance(part, Spring):
                self._layout.insertStretch(self._index(at), 1)
                self._made[at][key] = None
            else:
                self._made[at][key] = built = build(part, self._host)
                built.widget.hide()
                self._insert(at, built)
                self._host.made.add(part, built.widget)
        return self._made[at][key]

    def _insert(self, at: int, built: Built) -> None:
        self._layout.insertWidget(self._index(at, built), built.widget)

    def _index(self, at: int, built: Built | None = None) -> int:
        """Where that widget belongs in the layout, or else the end of its place."""
        made = [one for place in self._made[: at + 1] for one in place.values()]
        earlier = made[: made.index(built)] if built else made
        return sum(one is None or self._layout.indexOf(one.widget) >= 0 for one in earlier)


class Mount(Places):
    """A widget that shows one part at a time, or none."""

    def __init__(self, host: Host) -> None:
        super().__init__(column(gap=0), host)

    def show_part(self, part: Part | None) -> None:
        self.show([(part, 1)])


@build.register
def _box(part: parts.Box, host: Host) -> Built:
    box = (row if part.way == "across" else column)(margins=part.margins, gap=part.gap)
    if part.is_elastic:
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    places = Places(box, host)
    return Built(box, lambda part: places.show(part.items))


@build.register
def _off_stage(_part: parts.OffStage, host: Host) -> Built:
    mount = Mount(host)
    return Built(mount.box, lambda part: mount.show(part.items))


@build.register
def _scrolling(_part: parts.Scrolling, host: Host) -> Built:
    mount = Mount(host)
    area = scrolling(mount.box)
    built, bar = Built(area, lambda part: mount.show(part.items)), area.verticalScrollBar()
    bar.rangeChanged.connect(lambda _, end: bar.setValue(end) if built.part.follows else None)
    return built


class _Lines:
    """A form's grid, in which each line keeps a row for every `Line` that it has shown."""

    def __init__(self, host: Host) -> None:
        self.form, self._host = Form(), host
        self._rows: dict[tuple[int, object], tuple[FormRow, Places]] = {}

    def show(self, part: parts.Form) -> None:
        lines = enumerate(line for line, _ in map(split, part.items))
        wanted = {(at, line.build): line for at, line in lines if isinstance(line, parts.Line)}
        for key, (form_row, places) in self._rows.items():
            if key not in wanted:
                form_row.set_shown(False)
                places.show([])
        for key, line in wanted.items():
            form_row, places = self._rows.get(key) or self._add(key)
            self.form.insert(key[0], form_row)
            before = places.widgets
            places.show(line.items)
            if places.widgets != before:
                form_row.watch_fields()
                form_row.name.setText(self._caption(line, places.widgets))
            for widget in (form_row.name, form_row.controls):
                widget.setEnabled(line.enabled)
            form_row.set_shown(True)
        shown = [self._rows[key] for key in wanted]
        is_short = all(isinstance(w, NumberField) for _, places in shown for w in places.widgets)
        self.form.put_side_by_side([one for one, _ in shown if part.is_one_line and is_short])

    def _add(self, key: tuple[int, object]) -> tuple[FormRow, Places]:
        form_row = FormRow("")
        form_row.set_shown(False)
        self._rows[key] = form_row, Places(form_row.controls, self._host)
        return self._rows[key]

    def _caption(self, line: parts.Line, widgets: Sequence[QWidget]) -> str:
        if line.caption is not None:
            return line.caption
        is_labelled = isinstance(widgets[0], Switch)
        return "" if is_labelled else self._host.model.settings[line.first_field].caption


@build.register
def _form(_part: parts.Form, host: Host) -> Built:
    lines = _Lines(host)
    return Built(lines.form, lines.show)
