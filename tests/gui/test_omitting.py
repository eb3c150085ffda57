"""What a scene's views leave out of their pictures."""

import dataclasses

import pytest
from msgspec.structs import replace

from printed import handout, texts_of
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.revisions import revised
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.cli.describe import scene_lines
from statlearn_app.teaching import built_in, omitting
from statlearn_app.teaching.authoring.editor import SceneEditor
from statlearn_app.teaching.checking import faults_in
from statlearn_app.teaching.exercises.progress import _tick_key
from statlearn_app.teaching.exercises.tasks import given_view
from statlearn_app.teaching.noticing.carrying import Carrying
from statlearn_app.teaching.source.reading import read_pasted, read_source
from statlearn_app.teaching.source.writing import as_pasted_text
from statlearn_app.widgets.describing import parts_of
from statlearn_app.widgets.plot.plot import Plot
from statlearn_app.widgets.plot.sketch import Sketch

TEXT = """## Risks {#risks hide="verdict evidence playback"}

```toml overfitting
page = "srm"
full_chart = false
omit = ["sample", "estimate", "true"]
```

```toml overfitting
k = 4
```

```toml overfitting
omit = ["sample", "true"]
```

This is [the estimate](object:estimate).
"""
(RISKS,) = read_pasted(TEXT, None)


def with_omit(scene, *names):
    return replace(scene, views=tuple(dataclasses.replace(v, omit=names) for v in scene.views))


def built(name):
    scenes = (scene for lesson in built_in.TITLES for scene in built_in.scenes_of(lesson))
    return next(scene for scene in scenes if scene.id == name)


def plots(view):
    return [part for part in parts_of(view) if isinstance(part, Plot | Sketch)]


def names(view):
    return {shape.name for plot in plots(view) for shape in plot.picture} - {""}


def words(view):
    shapes = [shape for plot in plots(view) for shape in plot.picture]
    return {getattr(shape, "text", shape.legend) for shape in shapes}


def test_it_holds_until_a_view_changes_it_and_is_saved_and_written_back():
    first = "sample", "estimate", "true"
    assert [view.omit for view in RISKS.views] == [first, first, ("sample", "true")]
    written = as_pasted_text([RISKS])
    assert written.count("omit = ") == 2 and read_pasted(written, None) == (RISKS,)
    assert decode(encode(Lesson("pac", {}, (RISKS,)), registry), registry).scenes == (RISKS,)
    assert b"omit" not in encode(Lesson("pac", {}, (with_omit(RISKS),)), registry)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('["sample", "true"]', '["sample", "ture"]', 14, "“ture”, which is not on this page"),
        ('["sample", "true"]', '["estimate"]', 17, "object:estimate is never in sight"),
        ('["sample", "true"]', '"true"', 14, "Expected a list"),
        ("k = 4", 'page = "fit"', 14, ""),  # names that are only kept from before
    ],
)
def test_a_fault_has_its_line(tmp_path, old, new, line, cause):
    (path := tmp_path / "lesson.md").write_text(TEXT.replace(old, new), "utf-8")
    found = [(fault.line, cause in fault.cause) for fault in faults_in(read_source(path))]
    assert found == ([(line, True)] if cause else [])


def test_it_is_carried_along():
    scenes = RISKS, replace(RISKS, id="next", carried=("n",))
    given, carrying = RISKS.views[0], Carrying(scenes)
    carrying.leave(0, given, dataclasses.replace(given, state=replace(given.state, n=77), omit=()))
    taken = carrying.scenes[1].views[0]
    assert (taken.state.n, taken.omit) == (77, given.omit)


@pytest.mark.sweep
def test_a_task_stays_the_same_task():
    task = replace(built("2aaf24466efe"), id="chosen")
    task = replace(task, views=task.views[:1] * 2)
    bare = with_omit(task, "true")
    assert revised(task, bare) == (bare, "") and _tick_key(bare) == _tick_key(task)
    assert all(given_view(bare, n).state == given_view(task, n).state for n in (0, 5))
    assert not [*omitting.faults(bare)]
    ((view, cause),) = omitting.faults(replace(task, views=(bare.views[0], task.views[1])))
    assert view == 1 and "solution" in cause


@pytest.mark.sweep
def test_a_curve_comes_with_its_words_and_the_axes_stay_still(user):
    user.present(RISKS, with_omit(replace(RISKS, id="whole")))
    (chart,) = plots(user.view)
    own, place = {"cross-validated", "best validated"}, chart.view_box.geometry()
    window = chart.frame.window
    assert names(user.view) == {"training", "phi", "sum"} and not own & words(user.view)
    for _ in range(2):
        user.press("Right")
    assert names(user.view) == {"training", "phi", "sum", "estimate"} and own <= words(user.view)
    assert (chart.view_box.geometry(), chart.frame.window) == (place, window)
    user.press("Right")
    assert {"true", "estimate", "teacher"} <= names(user.view)


@pytest.mark.sweep
def test_a_tab_shows_everything_and_a_description_says_what_is_left_out(user):
    user.present(RISKS)
    told = [line.strip() for line in scene_lines(user.window, RISKS)]
    assert told.count("The curve of the cross-validated error") == 2
    tab = user.open("overfitting")
    tab.adopt(RISKS.views[0], "Open scene")
    user.wait()
    assert {"true", "estimate", "teacher"} <= names(tab) and tab.saved().omit == ()


@pytest.mark.sweep
def test_a_handout_leaves_it_out(user):
    printed = handout(RISKS), handout(with_omit(RISKS))
    assert ["true error" in texts_of(pdf)[0] for pdf in printed] == [False, True]


@pytest.mark.sweep
def test_the_editor_has_a_switch_for_each_thing_in_each_view(user):
    editor = SceneEditor(user.window, (RISKS,), 0, lambda _lab: RISKS)
    form = editor.options.omitted
    assert editor.scene == RISKS
    form.step.setCurrentIndex(2)
    form.step.activated.emit(2)
    ticked = {switch.text(): switch for switch in form.switches if switch.isChecked()}
    assert len(ticked) == 2
    ticked["The curve of the true error"].click()
    assert editor.scene.views[:2] == RISKS.views[:2] and editor.scene.views[2].omit == ("sample",)
    editor.abandon()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "gone", "legend"),
    [
        ("kernel-on-irises", {"support"}, "past the edge"),
        ("network-with-weights-to-spare", {"units"}, "hidden units"),
        ("bias-of-cross-validation", {"spread", "error_bar"}, "real spread"),
        ("how-much-does-estimate-vary", {"truth", "offset"}, "mean true error"),
    ],
)
def test_a_built_in_scene_leaves_out_what_it_does_not_speak_of(user, name, gone, legend):
    scene, seen = replace(built(name), exercise=None, hidden=("verdict", "evidence")), []
    stage = user.present(scene)
    for shown in (scene, with_omit(scene)):
        stage.show_scenes((shown,))
        user.wait()
        seen.append((names(user.view), any(legend in text for text in words(user.view))))
    assert seen[1][0] - seen[0][0] == gone and [has for _, has in seen] == [False, True]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("omit", "shown"),
    [
        (["right"], ["The last trial"]),
        (["left"], ["All trials"]),
        (["left", "right"], ["The last trial"]),
        ([], ["The last trial", "All trials"]),
    ],
)
def test_an_experiment_shows_one_picture_alone(user, omit, shown):
    user.present(replace(with_omit(built("one-coin-or-best-of"), *omit), hidden=("evidence",)))
    assert [plot.accessibleName() for plot in plots(user.view)] == shown
