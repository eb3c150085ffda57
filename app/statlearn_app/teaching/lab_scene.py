"""A scene whose words stand beside a lab."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QResizeEvent

from statlearn_app.contract.presentation import Presentation
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.teaching import talk, ties
from statlearn_app.teaching.beats import LAST, UNKNOWN_RUN, Beat, beats_of, walks
from statlearn_app.teaching.edited_fields import EditedFields
from statlearn_app.teaching.example_numbers import Example, ExampleNumbers
from statlearn_app.teaching.exercises import feedback
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.tasks import given_view, goal_of
from statlearn_app.teaching.fitting import LEAST_SHARE, largest_share
from statlearn_app.teaching.labels import Outdated, callouts_of, places_labelled
from statlearn_app.teaching.noticing.facts import Moment
from statlearn_app.teaching.noticing.watcher import Watcher
from statlearn_app.teaching.omitting import omission_of
from statlearn_app.teaching.outdating import Outdating
from statlearn_app.teaching.paging import GAP
from statlearn_app.teaching.run_player import RunPlayer
from statlearn_app.teaching.scene_view import SceneView
from statlearn_app.teaching.situation import WhatIf
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import column, insert, stack
from statlearn_app.widgets.typeset.note import Note

_TEXT, _LARGE_TEXT = 1.0, 1.1
_LONG_NOTE = 200  # characters, from which the words get more of the width


class LabScene(SceneView):
    """A scene with a lab of its own, so that showing it never touches the work in the tabs."""

    view: AnyLabView

    def __init__(self, lab: str, attempts: Attempts) -> None:
        super().__init__(attempts)
        self.view = view = registry.create(lab)
        self.is_borrowed = False  # from an earlier scene, and so its run is shown as it ended
        self.is_printed = False  # and so its lab, as in a talk, gives no advice for the mouse
        self._player, self._edited = RunPlayer(view), EditedFields(view)
        self._is_restoring = self._was_labelled = False
        self._quoted, self._lit, self._caveat_told = ties.Quoted(), "", ""
        self.written: Scene | None = None  # its scene, without what it took over from another
        self._watcher, self._example = Watcher(view), ExampleNumbers(self)
        self._outdating = Outdating()
        self.has_left_example = False  # which its fixed numbers describe
        self._example.ready.connect(self.arrange)
        self._words = column(self.note, self._card, self.trying, None, gap=GAP)
        view.enter_stage(self._words, self.exercise)
        stack(self, view)
        self._player.played.connect(self._show_change)
        self._edited.changed.connect(self._show_change)
        view.lab.jobs.busy_changed.connect(self._follow_job)
        view.lab.updated.connect(self.arrange)
        self.exercise.answered.connect(self._fit_words)
        view.redrawn.connect(self._notice)
        self._watcher.ready.connect(self._notice)
        if isinstance(view, CanvasView):
            view.canvas.selection_changed.connect(self._notice)

    @property
    def is_answered(self) -> bool:
        if not (self.is_revealed and self._shows_last_view):
            return False
        if not walks(self.scene):
            return True
        stops = self.view.clicker_stops()
        return stops.at >= stops.last if stops else not self.view.lab.jobs.busy

    @property
    def busy(self) -> bool:
        return self.view.busy or self.playing or self._watcher.busy or self._example.busy

    @property
    def playing(self) -> bool:
        return self._player.playing

    @property
    def needs_result(self) -> bool:
        return walks(self.scene) and self._shows_last_view and self.view.lab.jobs.busy

    @property
    def is_edited(self) -> bool:
        return bool(self._edited.names)

    @property
    def has_edits_aside(self) -> bool:
        """Whether a reader has changed something that only another of its views will show."""
        return any(view in self._edited.set_aside for view in self.scene.views)

    @property
    def what_if(self) -> WhatIf | None:
        """The lab as it is now. That of a task is left out, since its attempt is kept."""
        if self.scene.exercise and not self.scene.is_question:
            return None
        return WhatIf(self.view.saved(), self._edited.names, self._player.run)

    def begin(self, scene: Scene, index: int = 0, what_if: WhatIf | None = None) -> None:
        if scene is not self.scene:
            self.light("")
        self._quoted = ties.quoted_by(scene)
        holder, place = (self.exercise, -1) if scene.exercise else (self._words, 2)
        if self.trying.parentWidget() is not holder:
            insert(holder, place, self.trying)
        super().begin(scene, index, what_if)
        self.view.frame.widen(False)  # what was measured on the way here does not count
        self._fit_words()

    def edits_in(self, view: int) -> dict[str, Any]:
        """Give the changes that would hold in one of the scene's views."""
        return self._edited.edits_for(self.scene.views[self.beat.view], self.scene.views[view])

    def find_beat(self, round_up: bool) -> None:
        if not self._is_in_run or self.is_borrowed:
            return
        presses = self._player.measure(self.beat.run > 0, round_up)
        self._list_beats()
        if self.beat.words == self.beats[-1].words:  # or else the words set the pace
            wanted = self.beat._replace(run=presses)
            self.index = next(at for at, beat in enumerate(self.beats) if beat >= wanted)

    def stop_playing(self) -> None:
        self._player.stop()

    def finish_playing(self) -> None:
        self._player.finish()

    def light(self, target: str) -> None:
        if target or self._lit:
            self._lit, named = target, (self._quoted.lab, self.view.state, target)
            self.view.light(ties.objects_named(*named), ties.points_named(*named))

    def shut_down(self) -> None:
        self._player.stop()
        self._watcher.shut_down()
        self._example.shut_down()
        self.view.shut_down()

    def arrange(self) -> None:
        if self.scene.lab:
            self.view.show_as(self._arrange_words())
            self._tie_words()
            self._fit_words()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.frame.widen(False)
        self._fit_words()

    def _fit_words(self) -> None:
        """Give the words one size, and the room that they will need, so that nothing moves."""
        share, height = 1.0, 0
        if self.is_presented:
            share, height = self._fitted_words()
            if share < LEAST_SHARE and not self.view.frame.is_wide:
                self.view.frame.widen(True)  # for the rest of the scene, so that it stays still
                share, height = self._fitted_words()
        self._shrink_words(share)
        self._words.setMinimumHeight(height)

    def _fitted_words(self) -> tuple[float, int]:
        """Find the share of their size at which a talk's words fit, and their height then."""
        width, usual, most = self.view.frame.room_for_words(self.size())
        if self.view.frame.is_wide:
            self.paging.turn_over(width, most)
        else:  # they take room from the lab before they turn over
            self.paging.show_whole()
        share, cramped = (
            largest_share(lambda at: self.paging.final_height(width, at), room, talk.TEXT)
            for room in (usual, most)
        )
        share = max(share, min(cramped, LEAST_SHARE))
        if self.paging.pages.turns:  # all pages have one size, and leave a panel what room they can
            share = min(share, self.paging.pages.share if usual == most else LEAST_SHARE)
        return share, min(self.paging.words_height(width, share), most)

    def _arrange_words(self) -> Presentation:
        """Show the words of the present beat, and say how the lab should look beside them."""
        scene = self.worded
        task, canvas = self.exercise.task, self.view.shows_points
        concealed = scene.conceals and not self.is_revealed
        if scene.exercise:
            in_curtain = scene.conceals and not (canvas or self.wordless or scene.is_question)
            stays_hidden = self._attempts.is_homework and bool(goal_of(scene).asks)
            prompt = task if in_curtain else feedback.on_curtain(scene, stays_hidden)
            card = Markdown("") if in_curtain else task
        else:
            prompt = scene.question or Markdown("What do you predict?")
            card = Markdown("") if concealed else scene.question
        roomy = "evidence" in scene.hidden and not scene.exercise
        self._show_words(talk.TEXT if self.is_presented else _LARGE_TEXT if roomy else _TEXT, card)
        has_words = bool(
            notes.parse(self.note.text).html or self.card.text or self.paging.pages.turns
        )
        has_words |= self.is_presented and bool(scene.answer)  # or the picture would move for it
        has_words |= bool(scene.invitation) and not (self.wordless or scene.exercise)
        self.note.setVisible(bool(scene.note) and not self.wordless)
        self._words.setVisible(has_words)
        draws = "tools" in scene.controls or (scene.is_task and not scene.is_question)
        return Presentation(
            scene.controls,
            scene.hidden,
            concealed=concealed,
            prompt=self._asked_so_far(prompt),
            has_words=has_words or self.exercise.has_task,
            has_long_words=roomy and len(scene.note) + len(scene.answer) >= _LONG_NOTE,
            has_options=scene.is_question,
            is_narrow=self.wordless,
            is_exercise=scene.exercise is not None,
            adds_points=draws or (self.adds_points and not self.wordless),
            is_talk=self.is_presented or self.is_printed,
            is_settled=self.is_settled,
            omitted=omission_of(self.scene, self.beat.view),
            places=places_labelled(scene),
        )

    @property
    def _texts_told(self) -> list[Markdown]:
        """Those that describe its example, also while a reader's column has them."""
        scene = self.worded
        presses = self._note_presses
        note = notes.told(scene.note) if presses is None else notes.revealed(scene.note, presses)
        told = [note, self._asked_so_far(scene.question)]
        return told + ([scene.answer] if self.is_answered else [])

    @property
    def _texts_inviting(self) -> list[Markdown]:
        """Those of its "Try it", which are written for a lab that is changed."""
        invitation = [self.worded.invitation] if self.is_inviting and not self.is_printed else []
        return invitation + ([self.tied.reply.text] if self.tied.reply else [])

    @property
    def _shows_last_view(self) -> bool:
        return self.beat.view == self.beats[-1].view

    @property
    def _is_in_run(self) -> bool:
        return walks(self.scene) and self.beat.is_revealed and self._shows_last_view

    def _begin_lab(self, what_if: WhatIf | None) -> None:
        self._watcher.watch(self.scene)
        self._outdating = Outdating()
        for view in () if what_if else self.scene.views:
            self._edited.set_aside.pop(view, None)
        self._edited.names = what_if.edited if what_if else frozenset()
        self._restore(what_if.lab if what_if else self.scene.views[self.beat.view])
        self._edited.offer_undo(self.scene.views[self.beat.view])
        self._player.run = what_if.run if what_if else None
        self._enter_run()

    def _move_lab(self, before: Beat) -> None:
        beat, run, views = self.beat, self._player.run, self.scene.views
        returns_to_no_stop = run and beat.run < before.run and run.stop_after(beat.run) < 0
        if beat.view != before.view or returns_to_no_stop:
            old, new = views[before.view], views[beat.view]
            self._restore(self._edited.carry_over(old, new, sets_aside=self.wordless))
        elif not (run and self._is_in_run):
            self._player.forget()
            self.arrange()  # a lab that hides its result has no stops
        elif run.is_long and before.run < beat.run == run.presses:
            self._player.play()
        elif beat.run != before.run:
            self._player.seek(beat.run)
        self._enter_run()

    def _restore(self, saved: SavedLab) -> None:
        self._player.forget()
        self._is_restoring = True  # a job may end before the lab has drawn its result
        try:
            self.view.presentation = self._arrange_words()  # show_as would draw the old state
            self.view.restore(saved)
        finally:
            self._is_restoring = False

    def _enter_run(self) -> None:
        """Once a run that has not been measured is computed, go to the present beat's stop."""
        if self._can_enter_run:
            self._player.measure(has_begun=False)
            self._player.seek(LAST if self.is_borrowed else self.beat.run)
        self._list_beats()

    @property
    def _can_enter_run(self) -> bool:
        is_computed = not (self._is_restoring or self.view.lab.jobs.busy)
        return self._player.run is None and self._is_in_run and is_computed

    def _follow_job(self) -> None:
        if self._can_enter_run:
            self._enter_run()
            self._show_change()
        else:
            self.arrange()

    def _list_beats(self) -> None:
        run = self._player.run
        presses = 0 if self.is_borrowed else run.presses if run else UNKNOWN_RUN
        self.beats = beats_of(self.scene, presses, self.is_presented)
        self.index = min(self.index, len(self.beats) - 1)

    def _notice(self) -> None:
        """Follow what changes no state, such as a click on a point."""
        if self.scene.replies and not self._is_restoring and self._reply != self.tied.reply:
            self._tie_words()

    @property
    def _withholds(self) -> bool:
        """Whether its words get no results. A prediction has no secret once it is answered."""
        is_prediction = self.scene.exercise is not None and not self.scene.is_task
        return self.view.presentation.withholds and not (is_prediction and self.is_revealed)

    @property
    def _reply(self) -> notes.Replied | None:
        may_reply = self.is_inviting and not (self._withholds or self._is_restoring)
        return self._watcher.reply() if may_reply else None

    def _numbers_of_example(self) -> notes.Tied:
        scene, beat = self.scene, self.beat
        if scene.exercise:
            state = given_view(scene, self._attempts.numbers_for(scene)).state
        else:
            state = ties.state_at(self.written or scene, beat.view, beat.run > 0)
        if state == self.view.state:
            busy = self.view.lab.jobs.busy
            return ties.tied(self._quoted, state, self.view.result, busy, self._withholds)
        return self._example.of(Example(scene, state, self._withholds))

    def _tie_words(self) -> None:
        view, before, caveat = self.view, self.tied, self.caveat
        tied = ties.tied(self._quoted, view.state, view.result, view.lab.jobs.busy, self._withholds)
        if not self._is_restoring:  # or else the lab still has the state of other words
            tied = ties.with_example(tied, self._numbers_of_example, before.lost)
        self.tied = replace(tied, reply=self._reply)
        self.trying.show_reply(None if self.wordless else self.tied.reply)
        has_left = not self._is_restoring and self._outdating.is_outdated(
            self.worded,
            self.beat.view,
            Moment(view.state, view.result),
            self._edited.names,
            view.lab.jobs.busy,
        )
        had_left, self.has_left_example = self.has_left_example, has_left
        if self.tied != before or self.tied != notes.Tied() or has_left or caveat:
            self._tie_notes(has_left)
            self.light(self._lit)  # its points may have moved
        if self._quoted.has_labels or self._was_labelled:
            self._was_labelled = self._quoted.has_labels
            told, inviting = self._texts_told, self._texts_inviting
            outdated = Outdated(told, self.scene.views[self.beat.view].state) if has_left else None
            view.show_callouts(
                callouts_of(self._quoted.lab, view.state, told + inviting, self.tied, outdated)
            )
        if self.tied != before or self.caveat != self._caveat_told or has_left != had_left:
            self._caveat_told = self.caveat
            self.retied.emit()

    def _tie_notes(self, has_left_example: bool) -> None:
        """An answer needs no caveat on its fixed numbers, since its heading is one."""
        question = self._card.asked if self.scene.answer and self.is_answered else self.card
        outdated, own = replace(self.tied, is_outdated=has_left_example), self._card.notes
        for note in self.findChildren(Note):
            note.end_with_caveat(not (self.is_presented and note in (self.note, *own)))
            note.tie(outdated if note in (self.note, question) else self.tied, self.light)
