"""Saves, opens, kills and restores at random, and checks against a model of what must survive."""

import shutil
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QMessageBox

from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Lesson
from statlearn_app.shell.files.reading import read_lesson
from support import VERSION_1

THEIRS = VERSION_1 / "example.statlearn"


def work_in(lesson):
    models = {lab: registry.model_of(lab) for lab in registry.LABS}
    states = {lab: one.opening(one.page_of(one.initial())) for lab, one in models.items()}
    states |= {lab: saved.state for lab, saved in lesson.labs.items()}
    return states, lesson.scenes, (lesson.attempts, lesson.student, lesson.seed, lesson.marking)


def edits_in(work):
    """The part of it that only an edit can change."""
    states, scenes, attempts = work
    return [own_points(lab, state) for lab, state in states.items()], scenes, attempts


def own_points(lab, state):
    """None for a page's example, which a turn of the page brings without an edit."""
    model, points = registry.model_of(lab), getattr(state, "points", None)
    examples = (getattr(model.opening(page), "points", None) for page in model.pages)
    return None if points in examples else points


class Survival:
    def __init__(self, user, random, folder):
        self.user, self.random, self.folder = user, random, folder
        self.example = Path(shutil.copy(THEIRS, folder))
        self.on_disk = {self.example: work_in(read_lesson(THEIRS).lesson)}
        self.paths = [folder / "a.statlearn", folder / "b.statlearn"]
        self.checks = 0
        self.arrive()

    @property
    def lessons(self):
        return self.user.window.lessons

    @property
    def work(self):
        return work_in(self.user.window.workspace.as_lesson())

    def arrive(self):
        self.lessons.protect(self.folder / "autosave")

    def answering(self, *wishes):
        """Presses the first of these buttons that a question has, and notes it."""
        self.pressed = []

        def reply(box):
            buttons = {button.text(): button for button in box.buttons()}
            if "Save as…" in self.pressed:  # or choosing the changed file again would never end
                buttons.pop("Save as…", None)
            self.pressed.append(next(wish for wish in wishes if wish in buttons))
            buttons[self.pressed[-1]].click()

        return patch.object(QMessageBox, "exec", reply)

    def come_to_rest(self):
        """A file that is still being read, or playback, would change the work under the model."""
        self.user.window.files.jobs.cancel()
        self.user.window.workspace.leave()
        for view in self.user.window.labs.views.values():
            if view.playback:
                view.playback.pause()
        if self.lessons.follower.source:
            self.leave_source()

    def leave_source(self):
        """A lesson that was saved as text holds only scenes, so the rest needs another file."""
        source, other = self.lessons.path, self.paths[0]
        with self.answering("Replace it"), self.user.answering(other):
            if self.lessons.save():
                assert read_lesson(source).lesson.scenes == self.work[1]
            work = self.work
            assert self.lessons.save_as()
        self.on_disk[other] = work

    def open(self, path):
        self.user.window.files.open(path)
        while self.user.window.files.jobs.busy:
            self.user.qtbot.wait(2)

    def check_disk(self):
        self.checks += 1
        for path, work in self.on_disk.items():
            assert work_in(read_lesson(path).lesson) == work

    def save(self):
        self.come_to_rest()
        own, other = self.lessons.path, self.random.choice(self.paths)
        tampered = own is not None and self.random.random() < 0.4
        if tampered:  # by another copy of the app
            own.write_bytes(THEIRS.read_bytes() + b" " * self.random.randrange(1, 10**4))
            self.on_disk[own] = work_in(read_lesson(THEIRS).lesson)
        answer, work = self.random.choice(["Cancel", "Save as…", "Replace it"]), self.work
        with self.answering(answer, "Replace it"), self.user.answering(other):
            self.lessons.save()
        assert self.pressed or not tampered
        if self.pressed != ["Cancel"]:
            self.on_disk[other if own is None or "Save as…" in self.pressed else own] = work
        self.check_disk()

    def reopen(self):
        self.come_to_rest()
        path, other = self.random.choice(list(self.on_disk)), self.random.choice(self.paths)
        own, work, saved = self.lessons.path, self.work, self.saved_work()
        wishes = self.random.choice([("Cancel",), ("Discard",), ("Save", "Save as…", "Replace it")])
        with self.answering(*wishes), self.user.answering(other):
            self.open(path)
        assert self.pressed or edits_in(work) == edits_in(saved)
        if self.pressed and self.pressed[0] in ("Save", "Save as…"):
            self.on_disk[other if own is None or "Save as…" in self.pressed else own] = work
        assert self.work == (work if self.pressed == ["Cancel"] else self.on_disk[path])
        self.check_disk()

    def kill_and_restore(self):
        self.come_to_rest()
        work, saved, path = self.work, self.saved_work(), self.lessons.path
        self.lessons.autosave.write()  # as three seconds, or a signal, would
        self.user.leave(killed=True)
        self.user.arrive()
        self.arrive()
        if self.user.window.offer.isVisible():
            self.user.window.offer.answers["Restore it"].click()
            assert (self.work, self.lessons.path) == (work, path)
        else:
            assert edits_in(work) == edits_in(saved)
        self.check_disk()

    def saved_work(self):
        return self.on_disk.get(self.lessons.path) or work_in(Lesson("pac", {}))
