"""Everything that a page may read while it says what to show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from statlearn_app.contract.model import R, S
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing.frame import Frame

T = TypeVar("T")

_USUAL_FRAME = Frame((-5, 5, -4, 4), 750, 600)


@dataclass(frozen=True, eq=False)
class Unsaved(Generic[T]):
    """The key to a value that a view keeps outside its state, such as what the mouse is over."""

    default: T


@dataclass(frozen=True, eq=False)
class Showing(Generic[S, R]):
    """A lab at one moment. `now[KEY]` is an unsaved value, which only event handlers may set."""

    state: S
    result: R | None  # None until its first part arrives, and while a scene conceals it
    frame: Frame = _USUAL_FRAME  # of the canvas
    selection: tuple[int, ...] = ()  # of points
    presentation: Presentation = field(default_factory=Presentation)
    on_stage: bool = False
    is_stopped: bool = False  # whether the user stopped the analysis
    permits: Callable[[S], bool] = lambda _state: True  # an exercise holds some things fixed
    unsaved: dict[Unsaved[Any], Any] = field(default_factory=dict)

    def __getitem__(self, key: Unsaved[T]) -> T:
        value: T = self.unsaved.get(key, key.default)
        return value

    def __setitem__(self, key: Unsaved[T], value: T) -> None:
        self.unsaved[key] = value


AnyShowing = Showing[Any, Any]
