"""The numbers and claims in the course's chapters on margins and the perceptron, worked afresh."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import cycle, islice
from math import acos, degrees, sqrt
from typing import NamedTuple

import numpy as np
import pytest
from sklearn.svm import SVC

from labs.judging import showing
from statlearn_app.contract.presentation import Presentation
from statlearn_app.labs import registry
from statlearn_app.teaching import ties
from statlearn_app.teaching.built_in import scenes_of

SCENES = {scene.id: scene for scene in scenes_of("course")}
TRIPLED, HARM, NARROW = "a68b459539eb", "e77433b6617b", "70971ce287e8"


class Update(NamedTuple):
    point: int
    w: np.ndarray
    b: float


def state_of(name):
    return SCENES[name].views[0].state


def says(name, *phrases):
    scene = SCENES[name]
    texts = [scene.note, scene.question, scene.answer, *(reply.text for reply in scene.replies)]
    words = re.sub(r"\[([^]]*)\]\((?:object|point|place):[^)]*\)", r"\1", " ".join(texts))
    for phrase in phrases:
        assert phrase in words


def foretold(name):
    (right,) = (option.text for option in SCENES[name].exercise.options if option.right)
    return right


def live(name):
    values = ties.at_end(SCENES[name]).values
    return {key: float(shown.number) for key, shown in values.items() if shown.number is not None}


def pair(vector):
    return "({:g},{:g})".format(*vector)


def updates(points, eta=1, has_bias=True, passes=100):
    """In whole hundredths, so that no tie is rounded."""
    xy, labels = np.rint(100 * points.xy).astype(int).tolist(), points.labels.tolist()
    step = max(x1 * x1 + x2 * x2 for x1, x2 in xy) if has_bias else 0
    w1, w2, b, made = 0, 0, 0, []
    for at in islice(cycle(range(len(xy))), passes * len(xy)):
        (x1, x2), y = xy[at], labels[at]
        if y * (w1 * x1 + w2 * x2 + b) <= 0:
            w1, w2, b = w1 + eta * y * x1, w2 + eta * y * x2, b + eta * y * step
            made.append(Update(at, np.array([w1, w2], float) / 100, float(b) / 100**2))
    return made


def functional(points, w, b):
    return points.labels * (points.xy @ w + b)


def margin(xy, labels):
    return 1 / np.linalg.norm(SVC(kernel="linear", C=1e6, tol=1e-9).fit(xy, labels).coef_)


def bound(xy, labels):
    return 4 * (xy**2).sum(axis=1).max() / margin(xy, labels) ** 2


def test_the_scores_and_margins_of_the_line():
    state = state_of("line-as-rule")
    w, xy = np.array([state.w1, state.w2]), state.points.xy
    length, scale = np.linalg.norm(w), state_of(TRIPLED).scale
    a, b, _, d, _ = margins = functional(state.points, w, state.b)
    says("line-as-rule", f"$w={pair(w)}$ and $b={state.b:g}$", pair(xy[0]), f"={a:g}$")
    assert xy[0] @ w - 10 < 0 < d == margins.min() < a
    says("one-number-for-right-and", pair(xy[3]), f"margin is {d:g}. A", f"margin is {a:g}.")
    says(TRIPLED, f"{pair(scale * w)}$ and $b={scale * state.b:g}$", f"{d:g} to {scale * d:g}")
    assert foretold(TRIPLED) == "Nothing"
    says(
        "functional-and-geometric-margins",
        f"{d:g}/{length:g}={d / length:g}",
        f"{scale * d:g}/{scale * length:g}",
    )
    shadows, line = xy @ w / length, -state.b / length
    says("score-is-projection", f"{xy[1] @ w:g}/{length:g}={shadows[1]:g}$")
    says(
        "margin-is-distance",
        f"{shadows[1]:g}-{line:g}={b / length:g}",
        f"{shadows[3]:g}-{line:g}={-d / length:g}",
    )
    assert "place:{:g},{:g} ".format(*line * w / length) in SCENES["margin-is-distance"].note
    says("trap-b-is-how-far", f"={line:g}$ from the origin", f"is still {line:g}")


def test_the_margins_between_setosa_and_versicolor():
    state = state_of("irises-margin")
    xy, labels = state.points.xy, state.points.labels
    setosa, versicolor = xy[labels < 0, 0].max(), xy[labels > 0, 0].min()
    assert (state.w1, state.w2) == (1, 0) and setosa < -state.b < setosa + 0.3 < versicolor
    best = f"about {margin(xy, labels):.2f} cm"
    says("irises-margin", f"only {-state.b - setosa:.1f} cm", best)
    says("irises-margin", f"reach {(versicolor - setosa) / 2:.2f} cm")
    first, *_, last = run = updates(state_of("irises-perceptron").points)
    assert (xy @ first.w + first.b < 0).all() and (last.w > 0).all()
    assert 0 < functional(state.points, last.w, last.b).min() / np.linalg.norm(last.w) < 0.1
    says("irises-perceptron", "less than 0.1 cm", best)
    shown = live("irises-bound")
    assert shown["total"] == len(run) and shown["bound"] == pytest.approx(bound(xy, labels), 1e-3)
    centred = bound(xy - (2.5, 0.75), labels)
    says("irises-bound", "subtract 2.5 cm", "and 0.75 cm", f"falls to about {centred:.0f}.")


def test_the_perceptrons_run():
    points = state_of("whole-run").points
    run, squares = updates(points), (points.xy**2).sum(axis=1)
    assert np.flatnonzero(squares == squares.max()).tolist() == [4, 5]
    says("learning-from-mistakes", "E and F", f"={squares.max():g}$")
    names = "perceptrons-update", HARM, "whole-run"
    for name, (_, w, b) in zip(names, [*run[:2], run[-1]], strict=True):
        says(name, f"$w={pair(w)}$ and $b={b:g}$")
    says("whole-run", f"{len(run)} updates, on A, B, C and D")
    assert [update.point for update in run] == [0, 1, 2, 3]
    first, second, *_, last = (points.xy @ w + b for _, w, b in run)
    assert (first > 0).all() and second[2] < 0 and foretold(HARM) == "It is now wrong"
    says(HARM, f"={second[2]:g}$")
    says("why-update-helps", f"={first[1] - second[1]:g}$", f"${-first[1]:g}$ to {-second[1]:g}")
    says("one-neuron", f"+0={last[2]:g}$. That is above", f"+0={last[3]:g}$, and")
    for eta in (Fraction(1, 10), 100):
        assert [update.point for update in updates(points, eta)] == [0, 1, 2, 3]


def test_the_dual_counts_and_why_b_must_move():
    points = state_of("dual-form").points
    run = updates(points)
    counts = Counter(update.point for update in run)
    says("dual-form", "are {}, {}, {} and {},".format(*(counts[at] for at in range(4))))
    says("dual-form", f"&= {pair(run[-1].w)}")
    two = points.of([[1, 0], [2, 0]], [-1, 1])
    assert len(updates(two)) < 100 <= len(updates(two, has_bias=False))
    says("perceptron-without-w", "a − at $(1,0)$ from a + at $(2,0)$")


def test_a_narrow_gap_costs_more_than_many_points():
    many, few = state_of("why-should-it-ever-stop").points, state_of(NARROW).points
    quick, slow = len(updates(many)), len(updates(few))
    assert live("why-should-it-ever-stop")["total"] == quick < slow / 5
    says(NARROW, f"The {len(many)} points took {quick} updates")
    assert foretold(NARROW) == f"Far more than {quick}"


def test_the_mistake_bound_and_the_perceptrons_own_margin():
    points = state_of("mistake-bound").points
    gamma, most, run = (
        margin(points.xy, points.labels),
        bound(points.xy, points.labels),
        updates(points),
    )
    shown = live("mistake-bound")
    assert (shown["gamma"], shown["bound"]) == pytest.approx((gamma, most), 1e-3)
    own = functional(points, run[-1].w, run[-1].b) / np.linalg.norm(run[-1].w)
    says(
        "trap-it-finds-line-with",
        f"{own.min():g} from {'ABCDEF'[own.argmin()]}",
        f"keeps about {gamma:.2f}",
        f"allows {int(most)} updates, and the run took {len(run)}",
    )


def test_the_pictures_of_the_proof():
    points = state_of("proof-through-the-origin").points
    z, run = points.labels[:, None] * points.xy, updates(points, has_bias=False)
    gamma = margin(np.vstack([z, -z]), np.repeat([1, -1], len(z)))
    assert gamma == pytest.approx(z[:, 0].min(), 1e-4)  # so w* = (1, 0)
    gamma, radius, k = z[:, 0].min(), np.linalg.norm(z, axis=1).max(), len(run)
    shadows = [0, *(update.w[0] for update in run)]
    assert np.diff(shadows).min() >= gamma and np.flatnonzero(points.labels < 0).tolist() == [1, 3]
    says(
        "proof-shadow",
        f"gain is {shadows[2] - shadows[1]:g}, where we were promised only {gamma:g}",
    )
    shown = live("proof-shadow") | live("proof-length")
    assert [shown[name] for name in ("shadow", "floor", "length", "ceiling")] == pytest.approx(
        [shadows[-1], k * gamma, np.linalg.norm(run[-1].w), sqrt(k) * radius]
    )
    first, last = (degrees(acos(sqrt(count) * gamma / radius)) for count in (1, k))
    assert SCENES["proof-floor-and-ceiling"].views[1].state.proof_update == k == 7
    says("proof-floor-and-ceiling", f"from about {first:.0f}° to about {last:.0f}°")
    assert live("proof-on-this-run")["bound"] == (radius / gamma) ** 2
    most = bound(points.xy, points.labels)
    assert most == pytest.approx(400 / 9, 1e-4)
    says("proof-theorem-follows", f"$400/9$, a little below {math.ceil(100 * most) / 100}")
    assert live("proof-theorem-follows")["total"] == len(updates(points))


def test_the_lifted_run_without_a_bias_is_the_run_with_one():
    points = state_of("proof-make-bias-weight").points
    radius, w, made = np.linalg.norm(points.xy, axis=1).max(), np.zeros(3), []
    for x, y in list(zip(points.xy, points.labels, strict=True)) * 20:
        if y * (w @ (*x, radius)) <= 0:
            w = w + y * np.append(x, radius)
            made.append(w.tolist())
    assert made == [[*w, b / radius] for _, w, b in updates(points)]


def test_xor_returns_to_its_start():
    points = state_of("when-no-line-separates").points
    a, b, c, d = points.xy
    assert (a + d == b + c).all() and points.labels.tolist() == [-1, 1, 1, -1]
    run = updates(points)
    back = next(k for k, (_, w, bias) in enumerate(run, 1) if not (w.any() or bias))
    assert run[back].point == run[0].point
    says("when-no-line-separates", f"after {back} updates")


def test_the_pocket_beats_the_last_line_on_the_overlapping_irises():
    state = state_of("keep-best-line")
    run = updates(state.points, passes=state.budget)[: state.budget]
    wrong = [(functional(state.points, w, b) <= 1e-9).sum() for _, w, b in run]
    assert len(run) == state.budget and live("keep-best-line")["mistakes"] == wrong[-1]
    says("keep-best-line", f"only {min(wrong)} flowers wrong")


@pytest.mark.parametrize(("hidden", "count"), [((), 2), (("verdict",), 0)])
def test_the_flowers_that_coincide_are_named_only_if_the_verdict_speaks_of_them(hidden, count):
    state = state_of("keep-best-line")
    now = showing("perceptron", state, presentation=Presentation(hidden=frozenset(hidden)))
    assert len(registry.model_of("perceptron").page_of(state).picture(now).named) == count
