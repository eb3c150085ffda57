"""The parts that every page has: its side panel, and room around its picture."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import HandOver
from statlearn_app.contract.handover import BoundTest, IntervalTest
from statlearn_app.text.markup import Markup, Verdict

AROUND_PICTURE = (20, 0, 12, 6)
SOLVING = Verdict(Markup("Solving…"), is_pending=True)


def side(*items: ui.Item) -> ui.Part:
    return ui.scrolling(ui.column(*items, ui.Spring(), gap=14))


def experiment_button(test: BoundTest | IntervalTest | None) -> ui.Part:
    """The button that hands an answer to the lab that can try it out."""
    return ui.off_stage(ui.Button("Test this bound", lambda: HandOver(test), test is not None))
