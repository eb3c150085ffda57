"""The game on the rectangle that the seed hides."""

from statlearn_app.labs.experiments.common.batch import Batch
from statlearn_app.labs.experiments.play.common.game import last_round, task_of
from statlearn_app.labs.experiments.state import State
from statlearn_core.arrays import Floats
from statlearn_core.experiments import stream
from statlearn_core.experiments.painted import PaintedGame, Round, holds

Result = Batch[PaintedGame]


def game_of(state: State) -> PaintedGame:
    box = stream(state.seed).uniform([[0.05], [0.6]], [[0.4], [0.95]], (2, 2)).round(2)
    task = task_of(state.generator, "rectangle", tuple(box.ravel().tolist()))
    return PaintedGame(task, state.clues, state.epsilon)


def shown_round(state: State) -> Round:
    return last_round(state, game_of(state))


def training_errors(sample: Round, box: Floats) -> int:
    return int((holds(box, sample.sample) != sample.positive).sum())
