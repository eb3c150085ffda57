"""Exercises on halving and weighted majority."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.goal import (
    ANY_COUNT,
    ANY_NUMBER,
    Attempt,
    Goal,
    Judgement,
    Solution,
    close,
)
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.tasks import drawn, slip, staged, whole_places
from statlearn_app.labs.perceptron.halving.game import (
    Experts,
    Game,
    Moment,
    Result,
    as_saved,
    exact_beta,
    experts_of,
    played,
)
from statlearn_app.labs.perceptron.halving.narration import amount, is_amount
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.hypothesis_table import HypothesisTable
from statlearn_app.text.markup import Markup, escape, label_sign, listing
from statlearn_app.text.notations import Markdown
from statlearn_app.text.notes import literal
from statlearn_app.text.numbers import Range, counted
from statlearn_core.draws import Draws
from statlearn_core.learners.experts import worst_game

Try = Attempt[State, Result]

_MOST_POINTS = 8  # so that every game can be tried in a moment
_MOST_BY_HAND = 8  # experts, and rounds
_PLAY = "moves", "beat", "asked"


def _experts(state: State) -> Experts:
    """Of a state that the goal has found fit."""
    experts = experts_of(state)
    assert isinstance(experts, Experts)
    return experts


def _not_your_halving(state: State) -> str:
    is_fit = not state.beta and state.adversary == "you"
    return "" if is_fit else "it needs β = 0, and labels that are given by “you alone”"


# Be the adversary.


def _most(state: State) -> int:
    return worst_game(_experts(state).table)[0]


def _unfit_to_play(state: State) -> str:
    if reason := _not_your_halving(state):
        return reason
    if len(state.askable) > _MOST_POINTS or isinstance(experts_of(state), str):
        return f"it needs experts, and at most {_MOST_POINTS} points"
    return "" if _most(state) else "it needs experts that disagree"


def _judge_play(attempt: Try) -> Judgement:
    game, most = attempt.result, _most(attempt.given)
    assert isinstance(game, Game)
    made = counted(int(game.mistakes[-1]), "mistake")
    if game.fewest(-1):
        return Judgement(False, Markup("No expert is perfect any more. Undo, or start again."))
    if game.mistakes[-1] == most:
        return Judgement(True, Markup(f"The vote has made {made}, and no game forces more."))
    more = worst_game(game.experts.table[game.errors[-1] == 0])[0]
    is_lost = game.mistakes[-1] + more < most
    advice = f" The experts that are left cannot take it to {most}. Undo, or start again."
    return Judgement(False, Markup(f"The vote has made {made}.{advice if is_lost else ''}"))


def _solve_play(attempt: Try) -> Solution[State]:
    experts = _experts(attempt.given)
    moves = worst_game(experts.table)[1]
    state = replace(attempt.given, moves=as_saved(moves), beat=None, asked=-1)
    game = played(state, experts)
    labels = [f"{literal(experts.points[at])} the label {label_sign(y)}1" for at, y in moves]
    left = listing([amount(game.weight(at + 1)) for at in range(len(moves))])
    return Solution(
        Markdown(
            f"Give {listing(labels, 'and then')}. "
            f"Of the {len(experts)} experts, that leaves {left}."
        ),
        state,
    )


def _other_points(state: State, seed: int) -> State:
    def make(rng: Draws) -> State:
        return replace(state, points=PointSet.of(whole_places(rng, len(state.points), 4)))

    if state.has_typed_experts:
        return state
    most = _most(state)
    return drawn(seed, make, lambda other: _most(other) == most, state)


# Build a table on which the bound is reached.


def _table_task(_state: State, target: float) -> Markdown:
    return Markdown(
        f"Type a table of only **{2 ** int(target)} experts** on which an adversary can force "
        f"**{counted(int(target), 'mistake')}**, while one expert stays perfect. "
        f"It may have up to {_MOST_POINTS} columns."
    )


def _judge_table(attempt: Try) -> Judgement:
    game, target = attempt.result, int(attempt.target)
    if isinstance(game, str):
        return Judgement(False, escape(game))
    size, columns = game.experts.table.shape
    if size > 2**target:
        return Judgement(
            False, Markup(f"The table has {size:,} experts, and may have {2**target}.")
        )
    if columns > _MOST_POINTS:
        return Judgement(False, Markup(f"It has {columns} columns, and may have {_MOST_POINTS}."))
    most = worst_game(game.experts.table)[0]
    forced = f"The worst game on these {counted(size, 'expert')} has {counted(most, 'mistake')}."
    return Judgement(most >= target, Markup(forced if size > 1 else "One expert is too few."))


def _solve_table(attempt: Try) -> Solution[State]:
    size = int(attempt.target)
    rows = (f"{row:0{size}b}" for row in range(2**size))
    text = "\n".join(" ".join("+" if bit == "1" else "−" for bit in row) for row in rows)
    return Solution(
        Markdown(
            f"List all {2**size} ways to label {counted(size, 'column')}. Every vote on a new "
            "column is then a tie, which says −1, so the label +1 is a mistake and leaves half."
        ),
        replace(attempt.given, expert_table=text, moves=(), beat=None, asked=-1),
    )


# Run weighted majority by hand.


def _unfit_by_hand(state: State) -> str:
    experts = experts_of(state) if state.has_typed_experts else ""
    if isinstance(experts, str) or experts.labels is None or state.adversary != "data":
        return "it needs a typed table with a last line “y:”, and labels from “the data, in order”"
    if max(experts.table.shape) > _MOST_BY_HAND:
        return f"it needs at most {_MOST_BY_HAND} experts and {_MOST_BY_HAND} columns"
    is_fresh = state.beat == 0 and not state.moves and state.asked < 0
    return "" if state.beta and is_fresh else "it needs β above 0, and the game at its start"


def _by_hand_task(state: State, _target: float) -> Markdown:
    labels = _experts(state).labels
    assert labels is not None
    return Markdown(
        f"The labels turn out to be {', '.join(f'{label_sign(y)}1' for y in labels)}, in that "
        f"order. Run weighted majority with β {is_amount(exact_beta(state.beta))}, where a tie "
        "says −1. How many mistakes **M** does the vote make, and what is the total weight **W** "
        "at the end?"
    )


def _weight_if_only_mistakes_cost(game: Game) -> Fraction:
    """That of the variant which leaves the weights alone after a round without a mistake."""
    weights = np.array([Fraction(1)] * len(game.experts))
    for point, label in game.moves:
        advice = game.experts.table[:, point]
        if (1 if weights @ advice > 0 else -1) != label:
            weights[advice != label] *= game.beta
    return sum(weights, Fraction())


def _judge_by_hand(attempt: Try) -> Judgement:
    game, (mistakes, weight) = attempt.result, attempt.typed
    assert isinstance(game, Game)
    if not close(weight, float(game.weight(-1))):
        variant = float(_weight_if_only_mistakes_cost(game))
        words = Markup(" A wrong expert loses weight also when the vote is right.")
        return Judgement(False, Markup(f"W is not right.{slip(weight, [(variant, words)])}"))
    if mistakes != game.mistakes[-1]:
        advice = "Each vote uses the weights from before its label is known."
        return Judgement(False, Markup(f"W is right, but M is not. {advice}"))
    return Judgement(True, Markup(f"M = {game.mistakes[-1]} and W {is_amount(game.weight(-1))}."))


def _solve_by_hand(attempt: Try) -> Solution[State]:
    game = attempt.result
    assert isinstance(game, Game)
    rounds = [Moment(game, at + 1, *move) for at, move in enumerate(game.moves)]
    lines = (
        f"{literal(one.name)}: {amount(one.sides[1])} for +1 and {amount(one.sides[-1])} for −1, "
        f"so the vote is {'right' if one.said == one.label else '**wrong**'}."
        for one in rounds
    )
    last = rounds[-1]
    weights = listing([amount(game.beta**errors) for errors in last.errors.tolist()])
    ending = (
        f"So M = {last.mistakes}. The weights end as {weights}, and W {is_amount(last.weight)}."
    )
    return Solution(
        Markdown("\n".join([*lines, ending])), typed=(last.mistakes, float(last.weight))
    )


def _other_table(state: State, seed: int) -> State:
    experts = _experts(state)

    def make(rng: Draws) -> State:
        signs = 2 * rng.integers(0, 2, experts.table.size + len(experts.points)) - 1
        rows = signs.reshape(-1, len(experts.points))
        table = HypothesisTable((*experts.names, "y"), experts.points, rows)
        return replace(state, expert_table=table.written())

    def suits(other: State) -> bool:
        game = played(other, _experts(other))
        return game.fewest(-1) > 0 and 2 <= game.mistakes[-1] < len(game.moves)

    return drawn(seed, make, suits, state)


GOALS: dict[str, Goal[State, Result]] = {
    "force_mistakes": Goal(
        title="Force the most mistakes from halving",
        task=lambda state, _target: Markdown(
            f"Make the vote err **{counted(_most(state), 'time')}**, while one expert stays "
            "perfect."
        ),
        by_mouse="Click a point to see the vote on it, and then give it a label.",
        hint=staged(
            "The label that the vote did not predict is a mistake, and leaves only the minority.",
            "So look at the vote on several points before you give a label.",
            "A close vote leaves the most experts for the later rounds.",
        ),
        judge=_judge_play,
        free=_PLAY,
        hides=("verdict", "playback"),
        unfit=_unfit_to_play,
        solve=_solve_play,
        vary=_other_points,
    ),
    "tight_table": Goal(
        title="Type experts on which halving reaches its bound",
        task=_table_task,
        hint=staged(
            "Each mistake leaves at most half of the experts, and here none can be spared.",
            "So the first column must split them evenly. What must then hold within one half?",
        ),
        judge=_judge_table,
        target=Range("The number of mistakes", 1, 4, whole=True),
        usual_target=3,
        free=("expert_table", *_PLAY),
        controls=("expert_table",),
        hides=("verdict", "playback"),
        unfit=lambda state: (
            _not_your_halving(state) if state.has_typed_experts else "it needs a typed table"
        ),
        solve=_solve_table,
    ),
    "weighted_vote": Goal(
        title="Run weighted majority by hand",
        task=_by_hand_task,
        hint=staged(
            "Every weight starts at 1. In each round, add up the weights on each side.",
            "Then multiply the weight of every wrong expert by β, even if the vote was right.",
        ),
        judge=_judge_by_hand,
        asks={"M": ANY_COUNT, "W": ANY_NUMBER},
        hides=("verdict", "playback"),
        unfit=_unfit_by_hand,
        solve=_solve_by_hand,
        vary=_other_table,
    ),
}
