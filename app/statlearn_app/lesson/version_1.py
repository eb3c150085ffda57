"""What files and settings of format 1 mean today. Nothing here follows a change in a lab."""

import hashlib
import math
import re
from typing import Any

from msgspec.structs import replace

from statlearn_app.lesson.scene import Scene
from statlearn_core import InputError, bounds

_DEFAULTS: dict[str, dict[str, Any]] = {
    "shattering": {
        "family": "halfplanes", "only_impossible": False, "attempt": None, "page": 0, "rival": "",
        "circle_size": 8, "dimension": 5,
    },
    "perceptron": {
        "bias": "radius", "eta": 1.0, "order": "cyclic", "seed": 1, "budget": 10000, "position": 0,
        "pocket": False, "page": 0, "hidden": (),
    },
    "pac": {
        "page": 0, "evidence": 0, "bound": "consistent", "unknown": "n", "n": 1000, "epsilon": 0.1,
        "delta": 0.1, "family": "boolean", "size": 1000, "k": 5, "vc_dim": 3, "errors": 7,
        "trials": 50, "confidence": 0.95,
    },
    "margins": {
        "w1": -2, "w2": 1, "b": -1, "scale": 1, "anchor": [0, 1], "chosen": 6, "page": 0,
        "show_best": False, "show_hulls": False, "show_perceptron": False,
    },
    "kernels": {
        "page": 1, "held_out": 0.25, "kernel": "rbf", "gamma": 0.5, "degree": 3, "coef0": 1.0,
        "C": 1.0, "units": 6, "rate": 0.2, "epochs": 500, "seed": 1, "feature_map": "squares",
        "position": None, "epoch": None,
    },
    "overfitting": {
        "source": "", "page": 0, "degree": 3, "residuals": True, "resamples": False, "seed": 1,
        "folds": 5, "leave_one_out": False, "fold": 0, "n": 1000, "k": 3, "intervals": 3,
        "noise": 0.15, "delta": 0.05, "bound": "vapnik",
    },
    "experiments": {
        "experiment": "psychic", "seed": 1, "trials": 200, "delta": 0.05, "luck": 0.05, "bits": 4,
        "players": 30, "coins": 1000, "flips": 10, "deviation": 0.35, "concept": "rectangle",
        "n": 176, "epsilon": 0.1, "variables": 10, "breach": "none", "training_size": 20,
        "test_size": 40, "noise": 0.05, "confidence": 0.95, "redraw": "test", "batch_size": 10,
    },
}  # fmt: skip
_TABS = {
    "shattering": {"page": ["gallery", "dimension", "growth", "space"]},
    "perceptron": {"page": ["step", "bound", "dual"]},
    "pac": {"page": ["bounds", "table", "interval"], "evidence": ["comparison", "derivation"]},
    "margins": {"page": ["margins", "projection", "compare"]},
    "kernels": {"page": ["perceptron", "svm", "network", "lift"]},
    "overfitting": {"page": ["fit", "validation", "srm"]},
    "experiments": {},
}
_BOLD = re.compile(r"(?<![\\\w])\*(?=\S)([^*$]+?)(?<=[^\s\\])\*(?!\w)")
_SRM_CLASSES, _MOST_SRM_EXAMPLES, _LARGEST_TARGET = 20, 100_000, 0.99


def upgraded_state(lab: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Pages were saved as the indices of their tabs."""
    fields = _DEFAULTS[lab] | fields
    for field, names in _TABS[lab].items():
        if type(fields[field]) is not int or fields[field] not in range(len(names)):
            raise InputError(f"{field} must be a whole number from 0 to {len(names) - 1}")
        fields[field] = names[fields[field]]
    if lab == "perceptron":  # it told the outcome, and drew R and the best line, at every step
        fields["overview"] = True
    if lab == "kernels":  # the SVM's page had only the chart of slacks
        fields["svm_detail"] = "slacks"
    if lab == "pac":  # its legend gave n, whatever the unknown
        fields["sizes_too"] = fields["unknown"] != "n"
    return fields


def upgraded_scene(scene: Scene) -> Scene:
    texts = {name: as_markdown(getattr(scene, name)) for name in ("note", "question", "answer")}
    exercise = scene.exercise and replace(scene.exercise, hint=as_markdown(scene.exercise.hint))
    return _with_raised_target(replace(scene, **texts, exercise=exercise))


def as_markdown(note: str) -> str:
    """Each line was a paragraph, a lone formula was centred, and *word* was bold."""
    note = re.sub(r"(?<!\\)\$\$([^$]+)\$\$", "\n$\\1$\n", note)
    lines = [_line_as_markdown(line.strip()) for line in note.splitlines() if line.strip()]
    return re.sub(r"(?m)^(- .*)\n(?=\n- )", r"\1", "\n\n".join(lines))


def _line_as_markdown(line: str) -> str:
    start = line[:2] if line[:2] in ("# ", "- ") else ""
    parts = re.split(r"((?<!\\)\$[^$]+\$)", line[len(start) :])
    if not start and parts[::2] == ["", ""]:
        return f"${line}$"
    for at in range(0, len(parts), 2):
        pieces = (re.sub(r"\\([$*])", r"\1", piece) for piece in _BOLD.split(parts[at]))
        parts[at] = "**".join(re.sub(r"[\\$*_`#\[]", r"\\\g<0>", piece) for piece in pieces)
        parts[at] = parts[at].replace("****", "")  # two bold stretches that touch
    # What would now begin a list, a quotation, a rule or a block of code.
    return start + re.sub(r"^\s*(\d*)(?=[-+>~]|(?<=\d)[.)])", r"\1\\", "".join(parts).lstrip())


def _with_raised_target(scene: Scene) -> Scene:
    """SRM's classes now share δ, which raises Φ. A target rises by as much as its solution's Φ."""
    if not (scene.exercise and (scene.lab, scene.exercise.goal) == ("overfitting", "guarantee")):
        return scene
    last: Any = scene.views[-1].state
    target, n, k = scene.exercise.target, last.n, last.k
    if not scene.views[1:]:  # Φ rises most for the fewest examples that could have passed
        fewest = bounds.sample_size(last.bound, epsilon=target, delta=last.delta, vc_dim=2)
        n, k = min(fewest, _MOST_SRM_EXAMPLES), 1
    before, after = (
        min(bounds.epsilon(last.bound, n=n, delta=delta, vc_dim=2 * k), 1)
        for delta in (last.delta, last.delta / _SRM_CLASSES)
    )
    raised = min(math.ceil(1000 * (target + after - before)) / 1000, _LARGEST_TARGET)
    return replace(scene, exercise=replace(scene.exercise, target=raised))


def exercise_key(scene: Scene) -> str:
    """The name under which a tick was kept in the settings."""
    assert scene.exercise
    state: Any = scene.views[0].state
    goal = scene.exercise.goal, float(scene.exercise.target)
    places = state.points.xy.astype("<f8").tobytes() if hasattr(state, "points") else b""
    fields = {name: getattr(state, name) for name in _DEFAULTS[scene.lab]}
    for name, pages in _TABS[scene.lab].items():
        fields[name] = pages.index(fields[name]) if fields[name] in pages else fields[name]
    given = sorted(item for item in fields.items() if item not in _DEFAULTS[scene.lab].items())
    return hashlib.sha256(repr((scene.lab, goal, given)).encode() + places).hexdigest()[:12]
