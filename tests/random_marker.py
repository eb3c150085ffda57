"""The random user marks a folder of homework, and the exported marks must be those of a model."""

import csv
from itertools import count
from unittest.mock import patch

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from homework import CHOICE, NUMBER, SIZE, WRITTEN, attempt, hand_in, lesson_of, needed_by, save
from survival import work_in

NAMES = "Ada", "Bo Ü", "Cy, Jr", "李"
COMMENTS = "Say why.", 'See "hulls", $x^2$', "<b>Good", ""


class Marker:
    """Its model is each task's worth, and each answer's verdict, mark by hand and comment."""

    def __init__(self, visitor, folder):
        self.visitor, self.user, self.random = visitor, visitor.user, visitor.random
        self.folder, self.numbers = folder, count()

    @property
    def dialog(self):
        return self.user.window.menus.homework.dialog

    def mark_homework(self):
        self.set_homework()
        self.hand_in()
        self.mark_folder()
        habits = [self.give_mark] * 4 + [self.comment, self.weigh, self.take_back, self.mark_again]
        for _ in range(self.random.randint(2, 7)):
            self.random.choice(habits)()
            self.check_export()
        self.dialog.close()

    def set_homework(self):
        """The lesson is one file, or else a source, whose marks are saved beside it."""
        survival = self.visitor.survival
        survival.come_to_rest()
        (folder := self.folder / f"homework {next(self.numbers)}").mkdir()
        self.handed_in, self.export = folder / "in", folder / "marks.csv"
        self.tasks = tuple(self.random.sample([CHOICE, NUMBER, SIZE, WRITTEN], 3))
        self.worth, self.verdicts, self.by_hand, self.comments = [1, 1, 1], {}, {}, {}
        self.to_come = self.random.sample(NAMES, len(NAMES))
        lesson = lesson_of(*self.tasks)
        survival.on_disk[path := save(self.folder / "marked.statlearn", lesson)] = work_in(lesson)
        survival.open(path)
        if self.random.random() < 0.4:
            with self.user.answering(folder / "lesson.md"):
                assert survival.lessons.save_as_text()

    def hand_in(self):
        for name in [self.to_come.pop() for _ in self.to_come[: self.random.randint(1, 2)]]:
            answers = [self.answer(name, task) for task in self.tasks]
            self.verdicts |= {(name, at): verdict for at, (_, verdict) in enumerate(answers)}
            made = zip(self.tasks, answers, strict=True)
            attempts = [attempt(name, task, typed) for task, (typed, _) in made if typed]
            hand_in(self.handed_in / f"{name}.statlearn", name, attempts, self.tasks)

    def answer(self, name, task):
        """What is typed, and the share of the points that it earns without the teacher."""
        answers = {
            CHOICE.id: [("2", 1), ("1", 0), ("3", 0)],
            NUMBER.id: [("4,61", 1), ("6.644", 0), ("4.7", 0)],
            SIZE.id: [(str(needed_by(name)), 1), (str(needed_by(name) - 1), 0)],
            WRITTEN.id: [("The hulls meet.", None)] * 3,
        }
        return self.random.choice([*answers[task.id], ("", 0)])

    def mark_folder(self):
        with patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(self.handed_in)):
            self.user.window.menus.homework.mark_folder()
        self.dialog.activateWindow()
        QApplication.processEvents()

    def type_in(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text) if text else QTest.keySequence(field, "Del")

    def review(self):
        """Opens some answer by its cell in the table, and gives its student and its task."""
        name, at = self.random.choice(list(self.verdicts))
        students = self.dialog.students
        row = [file.student for file in self.dialog.book.scores.submissions].index(name)
        self.dialog.pages.setCurrentIndex(0)
        students.table.clicked.emit(students.model.index(row, 3 + at))
        return name, at

    def give_mark(self):
        """An empty field leaves the app's own mark."""
        name, at = self.review()
        if self.worth[at]:
            share = self.by_hand[name, at] = self.random.choice([0, 0.25, 0.5, 1, None])
            typed = "" if share is None else f"{share * self.worth[at]:g}"
            self.type_in(self.dialog.review.mark, typed)
        self.dialog.reject()

    def comment(self):
        answer = self.review()
        self.comments[answer] = self.random.choice(COMMENTS)
        self.type_in(self.dialog.review.comment, self.comments[answer])
        self.dialog.reject()

    def weigh(self):
        """A mark by hand keeps its share of the points. The first task always counts."""
        at = self.random.randrange(len(self.tasks))
        self.worth[at] = self.random.choice([1, 2, 2.5, 10, 0] if at else [1, 4])
        self.dialog.pages.setCurrentIndex(1)
        self.type_in(self.dialog.tasks.rows[at].worth, f"{self.worth[at]:g}")

    def take_back(self):
        before = self.by_hand
        self.by_hand = dict(before)
        self.give_mark()
        if any(share != before.get(answer) for answer, share in self.by_hand.items()):
            next(one for one in self.dialog.actions() if one.text() == "Undo").trigger()
            self.by_hand = before

    def mark_again(self):
        """The marking comes back after the lesson is saved and reopened, with any late files."""
        survival = self.visitor.survival
        self.dialog.saving.trigger()
        self.dialog.close()
        if (path := survival.lessons.path) in survival.on_disk:
            survival.on_disk[path] = survival.work
        survival.lessons.new()
        survival.open(path)
        self.hand_in()
        self.mark_folder()

    def points(self, name, at):
        own = self.by_hand.get((name, at))
        share = self.verdicts[name, at] if own is None else own
        return None if share is None else share * self.worth[at]

    def check_export(self):
        with self.user.answering(self.export):
            self.export.unlink(missing_ok=True)
            self.dialog.listing.trigger()
        with self.export.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        assert sorted(row["student"] for row in rows) == sorted({name for name, _ in self.verdicts})
        for row in rows:
            name, places = row["student"], range(len(self.tasks))
            points = [self.points(name, at) for at in places]
            counted = [points[at] for at in places if self.worth[at]]
            expected = [*points, None if None in counted else sum(counted), sum(self.worth)]
            cells = [*list(row.values())[2:5], row["total"], row["out of"]]
            assert [float(cell) if cell else None for cell in cells] == pytest.approx(expected), row
            said = ((at + 1, self.comments.get((name, at))) for at in places)
            assert row["comments"] == " ".join(f"Task {n}: {text}" for n, text in said if text)
