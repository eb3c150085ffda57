"""The board of the PAC game that is played: the generator, the concept, a sample and the answer."""

from collections import Counter
from functools import lru_cache

import numpy as np

from statlearn_app.drawing.shapes import Markers, Picture, Polygon, Rings, Segments, Text
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.boxes import NOTHING_LEARNED, UNIT, corners, shaded
from statlearn_app.text.markup import Colour, Markup, tint
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.experiments import stream
from statlearn_core.experiments.painted import (
    EDGES,
    PaintedGame,
    Round,
    Task,
    boxes_between,
    common,
)

_MOST_DRAWN = 1500
_STRIP_LABELS = ((-5, 0), (0, -5), (5, 0), (0, 5))  # outwards: left, bottom, right, top

_task = lru_cache(4)(Task)  # it keeps what it has worked out


def game_of(state: State) -> PaintedGame:
    """A guess is at a rectangle that the seed hides. Every other page has the user's concept."""
    if state.page != "guess":
        return PaintedGame(_task(state.generator, state.figure, state.box), state.n, state.epsilon)
    secret = stream(state.seed).uniform([[0.05], [0.6]], [[0.4], [0.95]], (2, 2)).round(2)
    task = _task(state.generator, "rectangle", tuple(secret.ravel().tolist()))
    return PaintedGame(task, state.clues, state.epsilon)


def shown_round(state: State) -> Round:
    return game_of(state).trial(state.seed, state.trials - 1)


def _generator(task: Task, ruled: bool) -> Picture:
    cells = boxes_between(EDGES, EDGES)
    picture: Picture = [
        shaded(cells[task.weights == weight], "muted", 0.04 + 0.04 * weight)
        for weight in np.unique(task.weights[task.weights > 0]).tolist()
    ]
    if ruled:
        starts, ends = (np.column_stack([EDGES, 0 * EDGES + end]) for end in (0, 1))
        lines = (np.vstack([xy, xy[:, ::-1]]) for xy in (starts, ends))
        picture.append(Segments(*lines, colour="border", width=0.7))
    return [*picture, Polygon(corners(UNIT), colour="border", width=1)]


def _outline(task: Task) -> Segments:
    """The sides that no two of the concept's pieces share."""
    sides = Counter(
        tuple(sorted(map(tuple, ring[[at - 1, at]].tolist())))
        for ring in map(corners, task.concept)
        for at in range(4)
    )
    starts, ends = zip(*(side for side, count in sides.items() if count == 1), strict=True)
    return Segments(starts, ends, dash="dashed")


def _box(box: Floats, colour: Colour) -> Picture:
    return [Polygon(corners(box), colour=colour, width=2.5)] if (box[0] <= box[1]).all() else []


def _mistakes(task: Task, box: Floats) -> Picture:
    return [shaded(np.concatenate([task.concept, [box]]), "bad", 0.3)]


def _handles(box: Floats) -> Rings:
    return Rings(corners(box), 4, fill=1, for_the_mouse=True)


def _strips(game: PaintedGame, last: Round) -> Picture:
    assert game.core is not None
    picture: Picture = []
    for side, (hit, outwards) in enumerate(zip(last.hits, _STRIP_LABELS, strict=True)):
        (end, axis), strip = divmod(side, 2), game.task.outer.astype(float)
        strip[1 - end, axis] = game.core[end, axis]
        at = strip.mean(axis=0)
        at[axis] = strip[end, axis]
        colour: Colour = "good" if hit else "bad"
        picture += [
            shaded(common(game.task.concept, strip), colour, 0.3),
            Text(at, "ε/4" if hit else "empty", outwards, bold=True, colour=colour),
        ]
    return picture


def _guessing(state: State, task: Task, last: Round) -> tuple[Markup, Picture]:
    guess = np.reshape(state.guess, (2, 2)) if state.guess else None
    mine = [] if guess is None else [*_box(guess, "good"), _handles(guess)]
    if not state.revealed:
        return Markup(
            f"Drag in the square to draw {tint('your guess', 'good')}. Discs are +."
        ), mine
    tightest = "the tightest around the +" if last.positive.any() else NOTHING_LEARNED
    words = f"Hidden (dashed), {tint(tightest, 'weight')}"
    picture = [_outline(task), *_box(last.learned, "weight"), *mine]
    if guess is None:
        return Markup(f"{words}."), picture
    words += f", {tint('your guess', 'good')} and {tint('where it errs', 'bad')}."
    return Markup(words), [*_mistakes(task, guess), *picture]


def _learning(state: State, game: PaintedGame, last: Round) -> tuple[Markup, Picture]:
    task, error = game.task, tint(f"error {short(last.row[0], 3)}", "bad")
    learned = tint("learned" if last.positive.any() else NOTHING_LEARNED, "weight")
    words = f"Trial {state.trials:,}: hidden (dashed), {learned}, {error}"
    picture = [*_mistakes(task, last.learned), _outline(task), *_box(last.learned, "weight")]
    if state.page == "proof" and game.core is not None:
        picture[:1] = _strips(game, last)
    elif task.least_error:
        words += f", {tint('the best rectangle', 'best')}"
        picture += _box(task.best, "best")
    if state.page == "paint":
        return Markup(f"{words}.<br>Drag to paint. Shift+drag empties cells."), picture
    return Markup(f"{words}.<br>Drag to draw it anew, or pull a corner."), [
        *picture,
        _handles(task.outer),
    ]


def board(state: State) -> tuple[Markup, Picture]:
    game, last = game_of(state), shown_round(state)
    if state.page == "guess":
        words, picture = _guessing(state, game.task, last)
    else:
        words, picture = _learning(state, game, last)
    labels, radius = np.where(last.positive[:_MOST_DRAWN], 1, -1), 6 if game.n <= 60 else 3.5
    sample = Markers(last.sample[:_MOST_DRAWN], labels, radius)
    return words, [*_generator(game.task, state.page == "paint"), *picture, sample]
