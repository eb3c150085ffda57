"""What becomes of a page's parts on the stage. No Qt."""

from collections.abc import Iterable
from typing import Any

from statlearn_app.contract.lab import TOOLS, LabModel
from statlearn_app.contract.parts import Blank, Field, Form, Holder, OffStage, Part, Spring, line
from statlearn_app.contract.presentation import Presentation


def _can_be_offered(part: Part, model: LabModel[Any]) -> bool:
    return isinstance(part, Field) and part.control is None and part.name in model.controls


def without_settings(whole: Part | None, model: LabModel[Any]) -> Part | None:
    """The stage shows no control but those that its scene offers."""
    return whole and whole.without(
        lambda part: isinstance(part, Form | OffStage) or _can_be_offered(part, model)
    )


def has_content(whole: Part | None) -> bool:
    fillers = Holder, Spring, Blank
    return whole is not None and not all(isinstance(part, fillers) for part in whole.within())


def offered_controls(
    wanted: Presentation, shown: Iterable[Part | None], model: LabModel[Any], is_strip: bool
) -> Form | None:
    """Each is as the page has it among the `shown` parts, or else as its setting declares it."""
    if not model.controls.keys() & {*wanted.controls} - {TOOLS}:
        return None
    own = {
        part.name: part
        for whole in filter(None, shown)
        for part in whole.within()
        if isinstance(part, Field) and _can_be_offered(part, model)
    }
    lines = (
        line(own.get(name, Field(name))) if name in wanted.controls and name != TOOLS else None
        for name in model.controls
    )
    return Form(tuple(lines), is_one_line=is_strip)
