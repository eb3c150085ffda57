"""The settings of all the experiments."""

from typing import Literal

import msgspec

from statlearn_app.text.numbers import Range
from statlearn_core.experiments.holdout import Learner, Redraw
from statlearn_core.experiments.pac_game import Breach
from statlearn_core.experiments.painted import CELLS, Box, Figure

MOST_TRIALS = 100_000
TRIAL_STOPS = (1, 2, 3, 4, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)  # of the clicker
EVEN = ("1" * CELLS,) * CELLS

RANGES = {
    "trials": Range("The number of trials", 1, MOST_TRIALS, whole=True),
    "delta": Range("δ", 1e-6, 0.999),
    "luck": Range("δ", 1e-6, 0.999),
    "epsilon": Range("ε", 0.002, 0.999),
    "bits": Range("The number of bits", 1, 30, whole=True),
    "players": Range("The number of players", 1, 10_000, whole=True),
    "coins": Range("The number of coins", 1, 100_000, whole=True),
    "flips": Range("The number of flips", 1, 100_000, whole=True),
    "deviation": Range("ε", 0.001, 0.5),
    "n": Range("n", 1, 100_000, whole=True),
    "variables": Range("The number of variables", 3, 50, whole=True),
    "training_size": Range("The training set's size", 1, 10_000, whole=True),
    "test_size": Range("The test set's size", 1, 100_000, whole=True),
    "noise": Range("The noise", 0, 0.45),
    "confidence": Range("The confidence", 0.5, 0.999999),
    "batch_size": Range("The number of points", 2, 500, whole=True),
    "arity": Range("The number of variables", 1, 10, whole=True),
    "clues": Range("The number of examples", 1, 1000, whole=True),
    "brush": Range("The brush's weight", 0, 9, whole=True),
}


class State(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    experiment: str = "psychic"
    seed: int = 1
    trials: int = 200
    delta: float = 0.05
    luck: float = 0.05  # the psychic game's δ
    bits: int = 4
    players: int = 30
    coins: int = 1000
    flips: int = 10
    deviation: float = 0.35
    concept: Literal["rectangle", "conjunction"] = "rectangle"
    n: int = 176
    epsilon: float = 0.1
    variables: int = 10
    breach: Breach = "none"
    training_size: int = 20
    test_size: int = 40
    noise: float = 0.05
    confidence: float = 0.95
    redraw: Redraw | Literal["each"] = "test"
    learner: Learner = "means"
    batch_size: int = 10
    arity: int = 5  # of the Boolean function
    seen: int | None = 10  # examples of it; None is as many as the bound asks for
    page: str = "guess"  # of the game that is played
    clues: int = 30  # the examples to guess from
    guess: Box | None = None
    revealed: bool = False
    figure: Figure = "rectangle"
    box: Box = (0.15, 0.15, 0.9, 0.85)
    generator: tuple[str, ...] = EVEN  # a digit for each cell's weight, top row first
    brush: int = 9
