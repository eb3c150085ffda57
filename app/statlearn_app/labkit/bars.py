"""A playback bar for each playback of a lab, built when its page is first shown."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from statlearn_app.contract.page import Playback
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.contract.timeline import Stops
from statlearn_app.labkit.building.made import MadeWidgets
from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.widgets.layout import column, insert


class PlaybackBars:
    def __init__(self, browse: Callable[[Mapping[str, object]], None], made: MadeWidgets) -> None:
        self.box, self._browse, self._made = column(gap=0), browse, made
        self._bars: dict[object, PlaybackBar] = {}
        self._playback: Playback[Any, Any] | None = None

    @property
    def shown(self) -> PlaybackBar | None:
        return self._bars[self._playback.bar] if self._playback else None

    def show(self, playback: Playback[Any, Any] | None, now: AnyShowing) -> None:
        playback = playback.in_use(now.state) if playback else None
        before, self._playback = self.shown, playback
        bar = (self._bars.get(playback.bar) or self._build(playback)) if playback else None
        if before and before is not bar:
            self._made.hide(before)
        if bar and playback:
            if bar is not before:
                self._made.fetch(bar, partial(insert, self.box, -1, bar))
                bar.show()
            bar.show_position(playback.timeline(now), playback.position(now))

    def clicker_stops(self) -> Stops | None:
        stops = self.shown.clicker_stops() if self.shown else None
        if not (stops and self._playback):
            return None
        return replace(stops, presses_per_step=self._playback.presses_per_step)

    def _build(self, playback: Playback[Any, Any]) -> PlaybackBar:
        bar = self._bars[playback.bar] = PlaybackBar(playback.units, playback.speed)
        bar.moved.connect(lambda position: self._browse(playback.fields_at(position)))
        insert(self.box, -1, bar)
        return bar
