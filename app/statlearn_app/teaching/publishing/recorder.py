"""Takes a lab that is never on screen through a scene, and records what it shows."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial

from msgspec.structs import replace

from statlearn_app.lesson.questions import has_key
from statlearn_app.lesson.scene import NUMBER, Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching.beats import Beat, beats_of
from statlearn_app.teaching.exercises.tasks import goal_of, task_of
from statlearn_app.teaching.exercises.trial import solved_view
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.teaching.marking.wording import solution_note
from statlearn_app.teaching.publishing import dials
from statlearn_app.teaching.publishing.recording import Dial, Frame, Recording
from statlearn_app.teaching.publishing.shots import Camera
from statlearn_app.teaching.publishing.unseen_labs import UnseenLabs, settings_in_sight
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.plot.plot import Plot
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_core.progress import report, watching

# Small, so that the text in a picture can still be read when it has the width of a phone.
_WIDTHS = 500, 840, 1100  # of a lab, in pixels
_HEIGHT, _PICTURE_HEIGHT, _LEAST_WIDTH = 540, 390, 300  # of a lab, and of its largest figure
_SECONDS_A_DIAL, _FEWEST_VALUES = 6, 3  # of processor time, so that a busy machine loses none


@contextmanager
def recorder_for(camera: Camera, withholds: bool) -> Iterator["Recorder"]:
    """The app has the light theme and no motion meanwhile.

    Progress is reported only while it waits, since Cancel must not interrupt a lab as it draws.
    """
    recorder = Recorder(camera, withholds, partial(copy_context().run, report))
    with theme.plain_light():
        was_reduced, Move.reduced = Move.reduced, True
        try:
            with watching(lambda _fraction: None):
                yield recorder
        finally:
            recorder.close()
            Move.reduced = was_reduced


class Recorder:
    def __init__(self, camera: Camera, withholds: bool, tell: Callable[[float], None]) -> None:
        self._camera, self._withholds = camera, withholds
        self._tell, self._done = tell, 0.0
        self._has_room_for: object = None
        self._labs = UnseenLabs((_WIDTHS[0], _HEIGHT))

    def record(self, scene: Scene, done: float) -> Recording:
        """`done` is the share of the lesson that has been recorded."""
        self._done, self._has_room_for = done, None
        self._tell(done)
        found = Recording(worded(scene), dict.fromkeys(beats_of(scene), Frame()))
        if scene.exercise:
            assert found.scene.exercise
            found.task = task_of(scene, 0)
            found.hint = found.scene.exercise.hint or goal_of(scene).hint
        if scene.lab:
            (shown := self._labs[scene.lab]).begin(scene)
            found.frames = self._record_beats(shown)
        if scene.exercise and not (scene.is_task and self._withholds):
            self._solve(scene, found)
        if scene.lab and not scene.is_task:
            found.dials = self._record_dials(shown, scene)
        return found

    def close(self) -> None:
        self._labs.close()

    def _record_beats(self, shown: LabScene) -> dict[Beat, Frame]:
        frames: dict[Beat, Frame] = {}
        seen, frame = None, Frame()
        while True:
            self._wait(shown)
            before, seen = seen, (shown.beat._replace(words=0), _labels_in(shown))
            frames[shown.beat] = frame = frame if seen == before else self._frame(shown)
            if shown.index + 1 == len(shown.beats):
                return frames
            shown.show_beat(shown.index + 1)
            if shown.playing:
                shown.finish_playing()

    def _make_room(self, shown: LabScene) -> None:
        """Give the lab the least size that has room for what it now shows."""
        for width in _WIDTHS:
            shown.setFixedSize(width, _HEIGHT)
            self._wait(shown)
            sizes = [figure.size() for figure in shown.view.figures]
            is_crowded = width == _WIDTHS[0] and (shown.view.frame.has_side or len(sizes) > 1)
            if not is_crowded and all(size.width() >= _LEAST_WIDTH for size in sizes[:1]):
                break
        if sizes:
            shown.setFixedHeight(_HEIGHT - max(sizes[0].height() - _PICTURE_HEIGHT, 0))
            self._wait(shown)
        self._has_room_for = _layout_of(shown)

    def _solve(self, scene: Scene, found: Recording) -> None:
        assert scene.exercise
        if not scene.is_question:
            found.solution = solution_note(scene, 0)
        elif scene.exercise.goal == NUMBER and has_key(scene.exercise):
            found.solution = Markdown(f"Answer: {solution_note(scene, 0)}")
        else:
            found.solution = found.scene.answer
        found.outcome = Frame()
        if scene.lab:
            shown = self._labs[scene.lab]
            if view := solved_view(scene, 0):
                shown.begin(replace(scene, views=(view,)))
            shown.settle(True)
            found.outcome = self._frame(shown)

    def _record_dials(self, shown: LabScene, scene: Scene) -> list[Dial]:
        """A setting is seen to matter only once a run has begun, so it is shown at its end."""
        found = []
        if run := dials.run_of(shown.view, scene):
            found.append(steps := self._record_dial(shown, run))
            shown.begin(scene, len(shown.beats) - 1)
            shown.settle(scene.exercise is not None)
            self._wait(shown)
        if setting := dials.setting_of(shown.view, scene):
            if run and run.places[0] == 0:
                found[0] = steps._replace(resting=len(steps.frames) - 1)
                run.go_to(max(run.places))
                self._wait(shown)
            found.append(self._record_dial(shown, setting))
        return found

    def _record_dial(self, shown: LabScene, control: dials.Control) -> Dial:
        """Where each value takes long, the least wanted are left out."""
        taken, deadline = {}, time.process_time() + _SECONDS_A_DIAL
        for place in control.places:
            control.go_to(place)
            frame = self._frame(shown)
            taken[place] = control.label(), frame
            if len(taken) >= _FEWEST_VALUES and time.process_time() > deadline:
                break
        places = sorted(taken)
        labels, frames = [taken[at][0] for at in places], [taken[at][1] for at in places]
        own, is_whole = places.index(control.places[0]), len(places) > places[-1] - places[0]
        return Dial(control.kind, control.name, control.caption, labels, frames, own, own, is_whole)

    def _frame(self, shown: LabScene) -> Frame:
        self._wait(shown)
        if _layout_of(shown) != self._has_room_for:
            self._make_room(shown)
        shot = self._camera.shot(shown.view, sorted(shown.tied.colours), shown.light)
        return Frame(shot, shown.tied, settings_in_sight(shown.view))

    def _wait(self, shown: LabScene) -> None:
        wait_while(lambda: shown.busy, partial(self._tell, self._done))


def _layout_of(shown: LabScene) -> object:
    view = shown.view
    return view.page, view.frame.has_side, len(view.figures), view.presentation.concealed


def _labels_in(shown: LabScene) -> list[object]:
    plots = (figure for figure in shown.view.figures if isinstance(figure, Plot | Sketch))
    return [plot.callouts.wanted for plot in plots]
