"""What the lab saves: one set of points, of which some are held out, and each page's settings."""

from typing import Annotated, Literal

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.limits import POSITION, SEED
from statlearn_app.contract.query import QueryState
from statlearn_app.contract.settings import Custom, Menu, Setting, Slider, Tick
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.drawing.ticks import round_stops
from statlearn_app.text.markup import label_sign
from statlearn_app.text.numbers import Range, vector
from statlearn_core.arrays import Bools, Ints
from statlearn_core.kernels import Kernel, Linear, Polynomial, Rbf

MOST_POINTS = 5000
_FEWEST_TO_HOLD_OUT = 12
COSTS = round_stops(-2, 3)
MAP_TITLES = {"squares": "(x₁², x₂²)", "sum_product": "(x₁ + x₂, x₁x₂)"}
_KERNELS = {"linear": "linear", "polynomial": "polynomial", "rbf": "RBF (Gaussian)"}
_SHARES = {
    0.0: "none",
    0.1: "a tenth of the points",
    0.25: "a quarter of the points",
    0.5: "half of the points",
}
_GOLDEN = (5**0.5 - 1) / 2
_USUAL_GAMMA = 0.5
# The state has one γ, but a good one for the RBF kernel is a surprise in (1 + x·z)^d.
_POLYNOMIAL_GAMMA, _OTHER_GAMMA = Unsaved(1.0), Unsaved(_USUAL_GAMMA)

Words = tuple[str, ...]
Entry = tuple[int, int]  # a row and a column of the words' Gram matrix


def _with_kernel(now: "Showing[State, object]", kernel: str) -> "State":
    """The polynomial's γ and the other are each put aside while they are not in use."""
    old, new = (
        _POLYNOMIAL_GAMMA if name == "polynomial" else _OTHER_GAMMA
        for name in (now.state.kernel, kernel)
    )
    now[old] = now.state.gamma
    chosen = replace(now.state, kernel=kernel)
    fitting = replace(chosen, gamma=now[new])
    return fitting if now.permits(fitting) else chosen  # a task may fix γ


def _training_points(state: "State") -> dict[int, str]:
    points = state.points
    return {
        at: f"{points.name(at)} {vector(points.xy[at].tolist())} {label_sign(points.labels[at])}"
        for at in state.training[:MOST_POINTS].tolist()
    }


def _hidden_units(state: "State") -> dict[int, str]:
    return {unit: str(unit + 1) for unit in range(state.units)}


def _words(caption: str, most: int, rank: int) -> Setting:
    field = Custom(f"{__package__}.words.panel.WordsField")
    return Setting(caption, Range(caption, 0, most), field, rank, undo_text="Type words")


class State(QueryState, frozen=True):
    page: str = "svm"
    held_out: Annotated[
        float, Setting("Hold out", Range("The share held out", 0, 0.5), Menu(_SHARES), rank=18)
    ] = 0.25
    kernel: Annotated[
        Literal["linear", "polynomial", "rbf"],
        Setting("Kernel", _KERNELS, rank=1, edit=_with_kernel),
    ] = "rbf"
    gamma: Annotated[
        float, Setting("γ", Range("γ", 1e-30, 1e30), Slider(round_stops(-2, 2)), rank=2)
    ] = _USUAL_GAMMA
    degree: Annotated[
        int, Setting("Degree", Range("The degree", 1, 12, whole=True), Slider(range(1, 13)), rank=5)
    ] = 3
    coef0: Annotated[
        float, Setting("c", Range("c", 0, 1e6), Slider([half / 2 for half in range(11)]), rank=6)
    ] = 1.0
    C: Annotated[float, Setting("C", Range("C", 1e-30, 1e30), Slider(COSTS), rank=3)] = 1.0
    # As if C were ∞, which a saved file could not hold.
    hard: Annotated[
        bool,
        Setting(
            "Hard margin", control=Tick(), rank=4, tip="C = ∞: no point may come inside the margin."
        ),
    ] = False
    svm_detail: str = "solution"
    units: Annotated[
        int,
        Setting(
            "Hidden units",
            Range("The number of units", 1, 40, whole=True),
            Slider(range(1, 41)),
            rank=7,
        ),
    ] = 6
    rate: Annotated[
        float,
        Setting("Learning rate", Range("The rate", 1e-6, 100), Slider(round_stops(-2, 1)), rank=8),
    ] = 0.2
    epochs: Annotated[
        int, Setting("Epochs", Range("The number of epochs", 1, 20_000, whole=True), rank=9)
    ] = 500
    seed: Annotated[int, Setting("Seed", SEED, rank=10)] = 1
    feature_map: Annotated[str, Setting("Map φ", MAP_TITLES, rank=13)] = "squares"
    position: Annotated[int | None, Setting(allowed=POSITION)] = None
    epoch: Annotated[int | None, Setting(allowed=POSITION)] = None
    network_detail: str = "training"
    point: Annotated[
        int, Setting("Point", POSITION, Menu(_training_points), rank=11, shows="stepped_point")
    ] = 0
    unit: Annotated[
        int, Setting("Unit", POSITION, Menu(_hidden_units, 2), rank=12, shows="followed_unit")
    ] = 0
    beat: Annotated[int | None, Setting(allowed=POSITION)] = 0
    positive_words: Annotated[Words, _words("Words, +1", 30, rank=16)] = (
        "singing",
        "ringing",
        "walking",
        "talking",
    )
    negative_words: Annotated[Words, _words("Words, −1", 30, rank=17)] = (
        "nation",
        "station",
        "motion",
        "lion",
    )
    new_word: Annotated[Words, _words("New word", 1, rank=14)] = ("stalking",)  # or none
    p: Annotated[
        int,
        Setting("Length p", Range("The length p", 1, 20, whole=True), Slider(range(1, 7)), rank=15),
    ] = 3
    entry: Entry | None = None

    @property
    def stepped_point(self) -> int:
        """The training point nearest in the list to `point`, which may be held out or gone."""
        among = self.training
        return int(among[np.abs(among - self.point).argmin()]) if len(among) else 0

    @property
    def followed_unit(self) -> int:
        return min(self.unit, self.units - 1)

    @property
    def kernel_function(self) -> Kernel:
        if self.kernel == "polynomial":
            return Polynomial(self.degree, self.gamma, self.coef0)
        return Rbf(self.gamma) if self.kernel == "rbf" else Linear()

    @property
    def can_hold_out(self) -> bool:
        return _FEWEST_TO_HOLD_OUT <= len(self.points) <= MOST_POINTS

    @property
    def held(self) -> Bools:
        """Evenly spread, and the same for the old points when a new one is added."""
        share = self.held_out if self.can_hold_out else 0
        held: Bools = np.arange(1, len(self.points) + 1) * _GOLDEN % 1 < share
        return held

    @property
    def training(self) -> Ints:
        return np.flatnonzero(~self.held)
