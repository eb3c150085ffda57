"""What File > Export offers of a perceptron run."""

import numpy as np
from PySide6.QtGui import QImage

from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.perceptron import many_features, proof
from statlearn_app.labs.perceptron.model import Result, State, padded_runs
from statlearn_app.labs.perceptron.update_table import updates_as_csv, updates_as_latex
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.plot.chart import Chart
from statlearn_core.perceptron import Run
from statlearn_core.progress import report

_MOST_FRAMES = 100


class Exports:
    def __init__(
        self, view: PointLabView[State, Result], playback: PlaybackBar, distances: Chart
    ) -> None:
        self._view, self._playback, self._distances = view, playback, distances
        add = view.add_export
        self._of_run = [
            add("The run as an animated GIF", "perceptron.gif", self._gif),
            add("The updates as CSV", "updates.csv", lambda: updates_as_csv(view.state, self._run)),
            add("The updates as a LaTeX table", "updates.tex", self._latex),
        ]
        self._of_proof = add("The proof's lengths as CSV", "proof.csv", self._proof)
        self._of_padding = add("The runs with more features as CSV", "features.csv", self._padding)

    def enable(self, state: State, result: Result | None) -> None:
        for action in self._of_run:
            action.setEnabled(bool(result and result.run))
        self._of_proof.setEnabled(bool(result and result.squeeze))
        self._of_padding.setEnabled(bool(result and result.padded))

    @property
    def _result(self) -> Result:
        assert self._view.lab.result
        return self._view.lab.result

    @property
    def _run(self) -> Run:
        assert self._result.run
        return self._result.run

    def _latex(self) -> bytes:
        return updates_as_latex(self._view.state, self._run)

    def _proof(self) -> bytes:
        return proof.table(self._view.state, self._result)

    def _padding(self) -> bytes:
        state, result = self._view.state, self._result
        return many_features.table(state, result.padded or padded_runs(state, result))

    def _gif(self) -> bytes:
        """One frame an update, or of a long run an even selection."""
        from statlearn_app.widgets.export.animation import as_gif

        last, start = len(self._run.mistakes) + 1, self._view.state
        updates = np.unique(np.linspace(0, last, _MOST_FRAMES).round().astype(int)).tolist()
        figure = self._view.canvas if start.points.dimension == 2 else self._distances

        def frame(update: int) -> QImage:
            report(update / last)
            self._playback.seek(2 * update)
            return figures.as_image(figure, 900)

        try:
            return as_gif(map(frame, updates), 700 if len(updates) <= 30 else 200)
        finally:
            self._view.browse(position=start.position, mended=start.mended)
