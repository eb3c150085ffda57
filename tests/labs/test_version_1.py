"""What the release of format 1 stored is still read."""

import json
import math

import pytest
from PySide6.QtCore import QSettings

from released import as_json, defaults, folder, read, schema, stored
from statlearn_app.contract.goal import Attempt
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode
from statlearn_app.teaching.exercises.progress import Progress

TABS = {  # what each of that version's tabs is called in a file today
    ("shattering", "page"): ["gallery", "dimension", "growth", "space"],
    ("perceptron", "page"): ["step", "bound", "dual"],
    ("pac", "page"): ["bounds", "table", "interval"],
    ("pac", "evidence"): ["comparison", "derivation"],
    ("margins", "page"): ["margins", "projection", "compare"],
    ("kernels", "page"): ["perceptron", "svm", "network", "lift"],
    ("overfitting", "page"): ["fit", "validation", "srm"],
}


@pytest.mark.parametrize("lab", schema(1)["labs"])
def test_every_field_is_read_and_a_missing_one_has_its_old_default(lab):
    fields = schema(1)["labs"][lab]["state"]
    usual, saved = defaults(fields), stored(1, "every-field")["labs"][lab]["state"]
    assert saved.keys() == fields.keys() and not any(saved[f] == usual[f] for f in usual)
    for name, expected in (("every-field", saved), ("no-field", usual)):
        found = as_json(read(1, name).labs[lab].state)
        for field in ("page", "evidence"):
            if field in fields:  # it was the index of its tab
                found[field] = TABS[lab, field].index(found[field])
        if caption := found.get("points", {}).get("caption"):  # which that version lacked
            assert (caption.pop("remarks"), caption.pop("imported")) == ([], False)
        assert {field: found[field] for field in expected} == expected


def test_ticks_for_solved_exercises_are_kept(tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("solved", (folder(1) / "solved.txt").read_text().strip())
    ticked = [Progress(settings).has_solved(scene) for scene in read(1, "exercises").scenes]
    assert ticked == [True] * 23 + [False]  # the last has a new target


def phi(n, d, delta):
    return math.sqrt((d * (math.log(2 * n / d) + 1) - math.log(delta / 4)) / n)


@pytest.mark.sample(1)
@pytest.mark.parametrize("with_solution", [True, False])
@pytest.mark.parametrize(("n", "k"), [(3000, 3), (20_000, 3), (100_000, 5)])
def test_an_answer_that_only_just_met_a_guarantee_still_does(n, k, with_solution):
    lesson = stored(1, "exercises")
    scene = lesson["scenes"][-1]
    scene["views"][1]["state"] |= {"n": n, "k": k}
    lesson["scenes"] = [scene]
    state = decode(json.dumps(lesson).encode(), registry).scenes[0].views[1].state
    *_, study = registry.model_of("overfitting").analyse(state, None)
    scene["exercise"]["target"] = old = study.training[k - 1] + phi(n, 2 * k, state.delta)
    scene["views"] = scene["views"][: 1 + with_solution]
    new = decode(json.dumps(lesson).encode(), registry).scenes[0].exercise.target
    needed = study.training[k - 1] + phi(n, 2 * k, state.delta / 20)
    assert needed <= new < (needed + 0.001 if with_solution else 1.1 * old)
    judge = registry.goals_of("overfitting")["guarantee"].judge
    assert judge(Attempt(state, state, study, new)).passed
