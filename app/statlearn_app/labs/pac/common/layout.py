"""The parts that every page has: its question, the tabs, and room for its picture."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import HandOver
from statlearn_app.contract.handover import BoundTest, IntervalTest
from statlearn_app.text.markup import Markup, Verdict

AROUND_PICTURE = (20, 0, 12, 6)
SOLVING = Verdict(Markup("Solving…"), is_pending=True)


def header(question: Markup, if_narrow: Markup | None = None) -> ui.Part:
    label = ui.Panel(f"{__package__}.panel.QuestionLabel", (question, if_narrow or question))
    return ui.off_stage(ui.column(label, margins=(20, 8, 12, 0)))


def side(*items: ui.Item) -> ui.Part:
    return ui.tabs(
        "page", ui.scrolling(ui.column(*items, ui.Spring(), margins=(0, 10, 0, 0), gap=14))
    )


def experiment_button(test: BoundTest | IntervalTest | None) -> ui.Part:
    """The button that hands an answer to the lab that can try it out."""
    return ui.off_stage(ui.Button("Test this bound", lambda: HandOver(test), test is not None))
