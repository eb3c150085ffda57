"""A scene as its lab showed it at each beat. No Qt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.beats import Beat
from statlearn_app.text.notations import Markdown
from statlearn_app.text.notes import Tied

DialKind = Literal["slider", "list", "run"]


class Frame(NamedTuple):
    shot: str = ""  # HTML, with the headline
    tied: Tied = Tied()
    settings: Mapping[str, str] = {}  # what the scene's controls show, by their fields


class Dial(NamedTuple):
    """A control, with a frame for each of its values."""

    kind: DialKind
    name: str  # of its field, if it has one
    caption: str
    labels: list[str]
    frames: list[Frame]
    own: int  # the lesson's value
    resting: int  # its value while the scene's other dial is used
    is_whole: bool  # whether it has every value that the app's control has


@dataclass
class Recording:
    scene: Scene  # as it is worded
    frames: dict[Beat, Frame]  # in the order of its beats
    dials: list[Dial] = field(default_factory=list)  # which act on the last of its frames
    task: Markdown = Markdown("")
    hint: Markdown = Markdown("")
    outcome: Frame | None = None  # of its exercise, unless that is withheld
    solution: Markdown = Markdown("")  # with the scene's written answer, but no option
