"""Every page's side panel: the points, and below them the tabs or the settings under “More”."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Unsaved
from statlearn_app.labs.perceptron.common.analysis import Now

UNDER_TABS = (0, 6, 0, 0)
_SHOWS_SETTINGS = Unsaved(False)


def side(now: Now, own: ui.Part) -> ui.Part:
    is_open = now[_SHOWS_SETTINGS]

    def toggle() -> None:
        now[_SHOWS_SETTINGS] = not is_open

    more = ui.Button("Back" if is_open else "More", toggle, is_down=is_open)
    return ui.column(
        ui.form(*ui.points_lines(more)),
        (_settings(now) if is_open else own, 1),
        gap=4,
    )


def _settings(now: Now) -> ui.Part:
    seed = None if now.state.order == "cyclic" else ui.Field("seed")
    order = ui.line((ui.Field("order"), 1), seed)
    return ui.scrolling(
        ui.column(
            ui.form("w0", "b0", "eta", "bias", "ties", order, "budget", "scale"),
            ui.Field("pocket"),
            ui.Field("overview"),
            ui.row(ui.Field("hidden"), ui.Spring()),
            ui.Spring(),
            margins=(0, 10, 0, 0),
            gap=10,
        )
    )
