"""The numbers that the labs declare, and the faults of a scene's texts."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from statlearn_app.contract.ties import HIDDEN, UNDEFINED
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.labs.experiments.play.common.teaching import shown_round
from statlearn_app.labs.perceptron.examples import ZIGZAG
from statlearn_app.lesson.scene import Named, SavedLab, Scene
from statlearn_app.teaching import built_in, ties
from statlearn_app.teaching.text_faults import text_faults
from statlearn_core.learners.network import train_network

SQUARE = PointSet.of([[-2, 2], [2, 2], [2, -2], [-2, -2]], [1, -1, 1, -1])
PAIR = PointSet.of([[0, 0], [6, 8]], [-1, 1])
OPPOSITE = PointSet.of([[1, 1], [-1, -1]], [1, -1])
PEAK = PointSet.of([[0, 0], [1, 1], [2, 0]])
TWO_WORDS = {"page": "words", "p": 2, "positive_words": ("ab",), "negative_words": ("cd",)}


def scene_of(lab, **fields):
    state = replace(registry.model_of(lab).initial(), **fields)
    return quoting_all(Scene(title="A scene", lab=lab, views=(SavedLab(state),)))


def quoting_all(scene):
    return replace(scene, note=" ".join(f"{{{{{name}}}}}" for name in ties.live_names(scene)))


@pytest.mark.parametrize(
    ("lab", "fields", "by_hand"),
    [
        ("shattering", {"points": SQUARE}, "n 4 total 16 count 14 impossible 2 vc_dim 3 sauer 15"),
        ("shattering", {"family": "convex"}, "vc_dim ∞ sauer (undefined) k (undefined)"),
        ("shattering", {"page": "table", "table": "+ +\n+ -\n+ -"}, "count 2 vc_dim 1"),
        ("shattering", {"page": "space", "dimension": 7}, "vc_dim 8 dimension 7"),
        (
            "perceptron",
            {"points": OPPOSITE, "bias": "none", "position": None},
            "w (1,1) b 0 updates 1 total 1 mistakes 0 R ≈1.414 gamma ≈1.414 bound 1",
        ),
        ("perceptron", {"points": OPPOSITE, "eta": 0.1}, "updates 0 mistakes 2 eta 0.1"),
        ("perceptron", {"points": SQUARE}, "total (undefined) gamma (undefined)"),
        (
            "margins",
            {"points": PAIR, "w1": 3, "w2": 4, "b": -20, "scale": 2},
            "w (6,8) b −40 norm 10 margin 4 functional 40 mistakes 0",
        ),
        ("margins", {"points": PAIR, "w1": 1, "w2": 1, "b": 1}, "margin ≈−0.7071 mistakes 1"),
        (
            "margins",
            {"points": PAIR, "w1": -3, "w2": 0, "page": "projection", "chosen": 1},
            "projection −6",
        ),
        ("margins", {"points": PAIR, "page": "best"}, "gamma 5 w (0.12,0.16) b −1 support 2"),
        ("margins", {"points": PAIR, "page": "capacity", "required": 6}, "count 2"),
        ("kernels", {"points": SQUARE, "hard": True}, "support 4 training 0 C ∞ n 4"),
        (
            "kernels",
            {"points": SQUARE, "kernel": "linear"},
            "gamma (undefined) held_out (undefined)",
        ),
        (
            "overfitting",
            {"points": PEAK, "source": "", "degree": 1},
            "training ≈0.2222 true (undefined)",
        ),
        ("overfitting", {"points": PEAK, "source": "", "degree": 3}, "training (undefined)"),
        ("shattering", {"points": SQUARE, "attempt": ((0, 0), (1, 0))}, "mistakes 2"),
        ("kernels", {"points": OPPOSITE, "kernel": "linear", "held_out": 0}, "angle ≈45"),
        ("kernels", {"points": SQUARE, "page": "validity", "typed_kernel": "x·z"}, "refuted 0"),
        ("kernels", {"points": SQUARE, "page": "validity", "typed_kernel": "‖x − z‖"}, "refuted 1"),
        ("kernels", {**TWO_WORDS, "new_word": ("ab",)}, "score 1"),  # a support vector's twin
        ("pac", {}, "n 245 epsilon 0.1 k 5 vc_dim (undefined)"),  # (32 ln 2 + ln 10)/0.1 = 244.8
        ("pac", {"unknown": "epsilon"}, "n 1,000 epsilon ≈0.02449"),  # 0.024483, rounded up
        ("pac", {"unknown": "epsilon", "n": 2}, "epsilon (undefined)"),
        ("pac", {"evidence": "derivation", "lines_shown": 1}, "n ? epsilon 0.1"),
        ("pac", {"page": "interval", "errors": 0, "trials": 1}, "low 0 high ≈0.975"),
        ("experiments", {"bits": 2, "players": 2}, "chance ≈0.4375 bits 2"),
    ],
)
def test_live_numbers(lab, fields, by_hand):
    values, words = ties.at_end(scene_of(lab, **fields)).values, by_hand.split()
    for name, expected in zip(words[::2], words[1::2], strict=True):
        shown = values[name]
        assert "≈" * (not shown.is_exact) + shown.text.replace(" ", "") == expected, name


def numbers_of(scene):
    return {name: shown.number for name, shown in ties.at_end(scene).values.items()}


@pytest.mark.parametrize(
    ("source", "degree", "by_hand"),
    [
        ("Straight line", 0, 0.3**2 + 1 / 3),  # the noise, and the variance of 2x − 1
        ("Straight line", 4, 0.3**2),
        ("Parabola", 1, 0.3**2 + 8**2 / 180),  # the best line misses x² by 1/180
        ("Sine, 25 points", 1, 0.25**2 + 1 / 2 - 3 / np.pi**2),
    ],
)
def test_the_limit_of_the_learning_curves_is_the_noise_plus_the_best_fits_error(
    source, degree, by_hand
):
    scene = scene_of("overfitting", fit_topic="learning", source=source, degree=degree)
    assert numbers_of(scene)["limit"] == pytest.approx(by_hand)


@pytest.mark.parametrize(("point", "rate"), [(0, 0.1), (3, 1)])
def test_the_losses_of_backpropagation_agree_with_a_step_down_a_measured_slope(point, rate):
    fields = {"points": SQUARE, "units": 2, "seed": 3, "point": point, "rate": rate}
    scene = scene_of("kernels", page="network", network_detail="step", held_out=0, **fields)
    start = train_network(SQUARE.xy, SQUARE.labels, 2, rate, 0, 3).history[0]
    (x1, x2), y = SQUARE.xy[point] / 2, SQUARE.labels[point]  # the network reads x/spread

    def loss(weights):
        units = weights[:-1].reshape(2, 4)
        score = weights[-1] + sum(v * np.tanh(w1 * x1 + w2 * x2 + b) for w1, w2, b, v in units)
        return np.log(1 + np.exp(-y * score))

    slope = [(loss(start + nudge) - loss(start - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(9)]
    live = numbers_of(scene)
    assert live["loss"] == pytest.approx(loss(start))
    assert live["loss_after"] == pytest.approx(loss(start - rate * np.array(slope)))


def test_the_pac_games_share_of_failures_agrees_with_measuring_each_rectangle():
    game = {"experiment": "play", "page": "draw", "box": (0.1, 0.2, 0.9, 0.8)}
    scene = scene_of("experiments", **game, n=25, epsilon=0.12, delta=0.3, trials=30)
    (state,), failures = (view.state for view in scene.views), 0
    for trial in range(1, 31):
        sample = shown_round(replace(state, trials=trial)).sample
        plus = sample[((sample >= (0.1, 0.2)) & (sample <= (0.9, 0.8))).all(axis=1)]
        failures += 0.8 * 0.6 - np.ptp(plus, axis=0).prod() > 0.12
    assert 15 < failures < 30 and numbers_of(scene)["observed"] * 30 == failures


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", registry.LABS)
def test_every_number_has_a_value_on_some_page_of_the_course(lab):
    scenes = built_in.scenes_of(built_in.COURSE)
    states = [view.state for scene in scenes if scene.lab == lab for view in scene.views]
    missing = {number.name for page in registry.model_of(lab).pages for number in page.ties.numbers}
    for state in [
        *states,
        *(scene_of(lab, **fields).views[0].state for fields in MORE.get(lab, [])),
    ]:
        if missing & registry.ties_of(lab, state).numbers_by_name.keys():
            scene = quoting_all(Scene(title="", lab=lab, views=(SavedLab(state),)))
            missing -= {
                name for name, shown in ties.at_end(scene).values.items() if shown != UNDEFINED
            }
    assert missing == set()


MORE = {
    "perceptron": [
        {"page": "bound", "bound_view": "padding"},
        {"page": "bound", "bound_view": "proof", "proof_step": "cosine", "points": ZIGZAG.points()},
    ],
    "experiments": [
        {"experiment": "perceptron"},
        {"experiment": "truth_table"},
        {"experiment": "pac_game", "concept": "conjunction"},
    ],
}


def test_what_is_withheld_is_never_worked_out_and_another_page_has_no_value():
    scene = scene_of("shattering", points=SQUARE)
    state = scene.views[0].state
    withheld = ties.worked_out(scene, state, withheld=True).values
    assert (withheld["count"], withheld["vc_dim"], withheld["n"].text) == (HIDDEN, HIDDEN, "4")
    assert ties.worked_out(scene, replace(state, page="space")).values["count"] == UNDEFINED


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a\n\n$\\foo$", 2, r"unknown command \foo"),
        ("a\n\\[\nx", 1, r"no closing \]"),
        ("a\n{{cuont}}", 1, "{{cuont}} is no number of this scene: it has count, eps,"),
        ("[a](point:A,E)", 0, "whose points are A to D"),
        ("\n[a](object:line)", 1, "which has boundary"),
        ("[[no such term]]", 0, "the glossary has no term"),
        ("a \\step b", 0, "on a line of its own"),
        ("$\\loop$", 0, r"the macro \loop"),
        ("> a\n\n" * 101, 0, "100 boxes"),
    ],
    ids=range(9),
)
def test_a_fault_of_a_text_has_its_line(text, line, cause):
    macros, numbers = (r"\newcommand{\loop}{\loop x}",), (Named("eps", ("0.1",)),)
    scene = replace(scene_of("shattering", points=SQUARE), macros=macros, numbers=numbers)
    sound = "[[hypothesis]] {{count}} $x^{{eps}} {{y}}$ `{{z}}` [a](point:A,3) [b](object:boundary)"
    assert text_faults(scene, sound) == []
    ((found_line, found),) = text_faults(scene, text)
    assert found_line == line and cause in found


def manual_rows(lab):
    model, found = registry.model_of(lab), {}
    for page in model.pages:
        for number in page.ties.numbers:
            found.setdefault((f"{{{{{number.name}}}}}", number.meaning), []).append(page)
        for drawn in page.ties.objects:
            found.setdefault((f"object:{drawn.name}", drawn.meaning), []).append(page)
    for (name, meaning), pages in found.items():
        yield f"| `{name}` | {meaning} | {in_brief(pages, model)} |"
    for page in model.pages:
        keys = ", ".join(f'`{key} = "{value}"`' for key, value in page.where.items())
        yield f"| {keys} | {page.title} |"
    for name, goal in registry.goals_of(lab).items():
        pages = [page for page in model.pages if name in page.goals]
        marks = ("*" if goal.solve else "") + ("†" if goal.vary else "")
        target = f"{goal.target.least:g} to {goal.target.most:g}" if goal.target else ""
        yield f"| `{name}` | {goal.title}{marks} | {target} | {in_brief(pages, model)} |"


def in_brief(pages, model):
    others = [page.title for page in model.pages if page not in pages]
    if len(others) + 1 < len(pages):
        return f"All but {'; '.join(others)}" if others else "All"
    return "; ".join(page.title for page in pages)


@pytest.mark.parametrize("lab", registry.LABS)
def test_the_manual_lists_what_each_lab_declares(lab):
    manual = (Path(__file__).parents[2] / "docs" / "names.md").read_text("utf-8")
    section = manual.split(f"\n## {registry.LABS[lab].title}\n")[1].split("\n#")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `")]
    assert sorted(rows) == sorted(manual_rows(lab))
