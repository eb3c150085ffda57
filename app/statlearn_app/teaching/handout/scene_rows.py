"""A scene as the rows that are printed, from labs that are never on screen."""

from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from statlearn_app.contract.point_edits import EDITS
from statlearn_app.drawing.description import value_text
from statlearn_app.drawing.points import PointState
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.teaching.exercises.tasks import given_view, goal_of
from statlearn_app.teaching.exercises.trial import solved_view
from statlearn_app.teaching.handout.blocks import Blank, Block, Marked, label, note
from statlearn_app.teaching.handout.lab_rows import SMALL, row_of
from statlearn_app.teaching.handout.rows import Row
from statlearn_app.teaching.handout.sheets import Dealt
from statlearn_app.teaching.handout.solutions import led_by, solution_of
from statlearn_app.teaching.handout.stops import stops_of
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.teaching.publishing.unseen_labs import UnseenLabs
from statlearn_app.text import notes
from statlearn_app.text.markup import Colour, Markup, escape
from statlearn_app.text.notations import Markdown
from statlearn_core.progress import report

_LAB = 1100, 620  # pixels
_MOST_LISTED = 10  # points, whose coordinates a task gives
_LINES_TO_WRITE, _LINES_TO_BUILD = 7, 2


class SceneRows:
    """Each row must be painted before the next is asked for. Call `close` when done with it."""

    def __init__(self, slot: float, figure_ems: float) -> None:
        """`slot` is the height that a scene should keep to."""
        self._slot, self._figure_ems = slot, figure_ems
        self._labs = UnseenLabs(_LAB, is_printed=True)
        self._scene, self._tied = Scene(title=""), notes.Tied()

    def close(self) -> None:
        self._labs.close()

    @staticmethod
    def is_one_row(scene: Scene, is_solved: bool) -> bool:
        if scene.exercise:
            return not (scene.is_task and is_solved)
        return not scene.lab or len(stops_of(scene)) == 1

    def of(self, scene: Scene, dealt: Dealt, is_solved: bool) -> Iterator[Row]:
        self._scene, self._tied = worded(scene, dealt.numbers), notes.Tied()
        if scene.exercise:
            yield self._exercise(scene, dealt, has_room=scene.is_task and not is_solved)
            if scene.is_task and is_solved:
                yield self.solution(scene, dealt)
        elif scene.lab:
            yield from self._views()
        else:
            yield Row([*self._notes(self._scene.note), *self._question(), *self._ending()])

    def solution(self, task: Scene, dealt: Dealt, is_brief: bool = False) -> Row:
        """If it `is_brief`, as in a key, it has a picture only where that is the answer."""
        self._scene = worded(task, dealt.numbers)
        self._tied = notes.Tied() if is_brief else self._tied
        is_in_words = task.is_question or bool(goal_of(task).asks)
        view = None if is_brief and is_in_words else solved_view(task, dealt.numbers)
        row, panel = self._in_lab(view, is_settled=True) if view else (Row(), [])
        row.words = [*self._ruled(solution_of(task, dealt), "good"), *panel]
        return row

    def _views(self) -> Iterator[Row]:
        """Words that stay for a further view are printed again if their live numbers change."""
        scene, stops, before = self._scene, stops_of(self._scene), None
        words = Markdown("")
        for stop in stops:
            said = notes.filled(words, self._tied.values)
            shown, words = self._show(scene, stop.beat), stop.words or words
            is_news = stop.words or notes.filled(words, self._tied.values) != said
            seen = shown.view.state, shown.view.presentation.omitted
            is_new = seen != before or bool(notes.parse(stop.words).labels)
            row, panel = row_of(shown.view, self._figure_ems) if is_new else (Row(), [])
            before, row.words = seen, self._notes(words) if is_news else []
            row.words += self._question() if stop.is_asked else []
            row.words += self._ending() if stop is stops[-1] else []
            row.words += panel
            if row.words or row.pictures or row.caption:
                yield row

    def _exercise(self, scene: Scene, dealt: Dealt, has_room: bool) -> Row:
        """A prediction is printed with its outcome, since on paper nothing can be revealed."""
        given = given_view(scene, dealt.numbers) if scene.lab else None
        row, panel = self._in_lab(given, is_settled=not scene.is_task) if given else (Row(), [])
        assert scene.exercise
        task = goal_of(scene, dealt.numbers).task(given and given.state, scene.exercise.target)
        row.words = [*self._notes(self._scene.note), *self._ruled(task, "accent")]
        for mark, option in zip(dealt.marks, dealt.options, strict=True):
            row.words += [Marked(block, mark) for block in self._notes(option)]
        if given and scene.is_task:
            row.caption += _coordinates(scene, given)
        if not scene.is_task:
            row.words += self._ruled(_outcome(self._scene, dealt), "good")
        row.words += panel
        row.room += map(Blank, self._blanks(scene)) if has_room else ()
        row.words += [] if scene.is_task else self._invitation()
        return row

    def _blanks(self, task: Scene) -> list[str]:
        if task.is_written:
            return [""] * _LINES_TO_WRITE
        if task.is_on_proof:
            return ["The letters, in order:" if task.is_ordering else "The broken step:"]
        if asked := goal_of(task).asks:
            return [f"{name}:" for name in asked]
        model = self._labs[task.lab].view.model
        names = [name for name in task.controls if name in model.settings and name != "points"]
        return [f"{model.controls[name]}:" for name in names] or [
            "Draw or write your answer:",
            *[""] * (_LINES_TO_BUILD - 1),
        ]

    def _in_lab(self, view: SavedLab, is_settled: bool) -> tuple[Row, list[Block]]:
        omitted = changed(view, omit=self._scene.views[0].omit)
        scene = replace(self._scene, views=(omitted,), numbers=())
        return row_of(self._show(scene, 0, is_settled).view, self._figure_ems)

    def _show(self, scene: Scene, beat: int, is_settled: bool = False) -> LabScene:
        shown = self._labs[scene.lab]
        shown.begin(replace(scene, replies=()), beat)
        if is_settled:
            shown.settle(True)
        wait_while(lambda: shown.busy, report)
        for move in shown.findChildren(Move):
            if move.running:
                move.setCurrentTime(move.duration())
        self._tied = shown.tied
        return shown

    def _notes(self, text: Markdown) -> list[Block]:
        scene, parsed = self._scene, notes.parse(notes.told(text))
        is_slide = "title" in scene.hidden and not (scene.lab or scene.is_divider)
        is_alone = parsed.html == f"<p>{notes.PLACE}</p>"
        room, ems = (self._slot - theme.em(4.5), 40) if is_alone else (self._slot / 2, 18)
        tallest = min(room, theme.em(ems))
        block = note(text, self._tied, scene.pictures, tallest, is_centred=is_slide)
        return [block] if parsed.html else []

    def _ruled(self, text: Markdown, colour: Colour) -> list[Block]:
        return [Marked(block, rule=colour) for block in self._notes(text)]

    def _question(self) -> list[Block]:
        return self._ruled(self._scene.question, "accent")

    def _ending(self) -> list[Block]:
        return [*self._ruled(self._scene.answer, "good"), *self._invitation()]

    def _invitation(self) -> list[Block]:
        """No reply to it would be true of the picture that is printed."""
        text = self._scene.invitation
        return self._ruled(led_by("Try it in the app.", text), "border") if text else []


def _outcome(prediction: Scene, dealt: Dealt) -> Markdown:
    assert prediction.exercise
    right = [(at, one) for at, one in enumerate(prediction.exercise.options) if one.right]
    parts = [led_by(f"What happens is {dealt.mark_of(at)}.", one.feedback) for at, one in right]
    return Markdown("\n\n".join(filter(None, [*parts, prediction.answer])))


def _coordinates(task: Scene, given: SavedLab) -> list[Block]:
    """A task in which points are added, erased or reordered needs to know where they are."""
    state = given.state
    if not (isinstance(state, PointState) and EDITS.keys() & {*goal_of(task).free}):
        return []
    points = state.points
    places = (
        f"{points.name(at)} {value_text(tuple(points.xy[at].tolist()))}".replace(" ", "\xa0")
        for at in range(len(points))
    )
    listed: Markup = escape(", ".join(places).replace("-", "−"))
    return [label(listed, SMALL, "muted")] if len(points) <= _MOST_LISTED else []
