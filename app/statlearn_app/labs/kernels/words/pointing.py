"""Which entry of the matrix is being explained."""

from statlearn_app.contract.commands import Browse, Command
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.labs.kernels.state import Entry, State
from statlearn_app.labs.kernels.words.study import Study

UNDER_MOUSE = Unsaved[Entry | None](None)


def entry(now: Showing[State, Study]) -> Entry | None:
    """The one under the mouse, or else the one that was chosen. None while there is no matrix."""
    study = now.result
    return study.within(now[UNDER_MOUSE] or now.state.entry) if study and study.gram.size else None


def moved(now: Showing[State, Study], down: int, across: int) -> Command:
    """A key takes over from the mouse."""
    if not (now.result and (at := entry(now))):
        return None
    now[UNDER_MOUSE] = None
    return Browse({"entry": now.result.within((at[0] + down, at[1] + across))}), None
