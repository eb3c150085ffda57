"""The teacher's own marks, each student's page, and the results for the class."""

import html
import io
import re
import zipfile
from dataclasses import replace as replace_in_lesson
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from homework import (
    BUILD,
    CHOICE,
    LESSON,
    NUMBER,
    SCENES,
    SIZE,
    WRITTEN,
    attempt,
    download,
    file_of,
    hand_in,
    lesson_of,
    load,
    needed_by,
    plane,
    save,
    scores_of,
    table,
    zipped,
)
from released import folder
from statlearn_app.__main__ import main
from statlearn_app.lesson.scene import Exercise, Option
from statlearn_app.teaching import built_in
from statlearn_app.teaching.marking.class_results import alike, outcomes, wrong_answers
from statlearn_app.teaching.marking.feedback import feedback_zip
from statlearn_app.teaching.marking.scores import Scores
from statlearn_app.teaching.marking.wording import solution_note
from statlearn_app.text import notes

WITH_WRITING = lesson_of(CHOICE, WRITTEN)


def work(name, chosen="2", text="Because."):
    made = attempt(name, CHOICE, chosen), attempt(name, WRITTEN, text)
    return file_of(name, made, WITH_WRITING.scenes)


def by_hand(scores, at, task, **given):
    marked = replace(scores.given(scores.submissions[at], task, given.get("share")), **given)
    return Scores(scores.marked, scores.with_hand_marks([marked]))


def pages(scores):
    with zipfile.ZipFile(io.BytesIO(feedback_zip(scores, "Week <1>"))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def test_the_teachers_marks_are_saved_and_survive_late_files(tmp_path):
    ada, bo, cy = (f"{who}_assignsubmission_file/a.statlearn" for who in ("Ada_1", "Bo_2", "Cy_3"))
    scores = scores_of(download(tmp_path, {bo: work("Bo", "1"), cy: work("Cy")}), WITH_WRITING)
    scores = Scores(scores.marked, scores.with_worth(WRITTEN, 3))
    scores = by_hand(scores, 0, CHOICE, share=0.5, comment="=Close")
    scores = by_hand(by_hand(scores, 0, WRITTEN, share=1 / 3), 1, WRITTEN, share=1)
    own = save(tmp_path / "own.statlearn", replace_in_lesson(WITH_WRITING, marking=scores.record))
    again = {
        ada: work("Ada"),
        bo.replace("/a", "/renamed"): work("Bo", "1"),
        cy: work("Cy", text="No."),
    }
    rows = table(download(tmp_path, again), load(own))
    assert [(row["marks"], row["total"], row["out of"], row["comments"]) for row in rows] == [
        (["1", ""], "", "4", ""),
        (["0.5", "1"], "1.5", "4", "Task 1: =Close"),
        (["1", ""], "", "4", ""),
    ]
    assert rows[1]["problem"] == "" and rows[2]["problem"].startswith("Changed since you marked it")


def test_marks_given_anonymously_stay_when_the_names_come_but_never_go_to_a_friend(tmp_path):
    def totals(name, record):
        marked = scores_of(download(tmp_path, {name: work("Ada")}), WITH_WRITING).marked
        return Scores(marked, record).total(marked.submissions[0])

    for first, later, total in (
        ("anon_x_1_a", "ada_501_1_a", 2),
        ("ada_501_1_a", "bo_502_2_a", None),
    ):
        scores = scores_of(download(tmp_path, {first: work("Ada")}), WITH_WRITING)
        assert totals(later, by_hand(scores, 0, WRITTEN, share=1).record) == total


def test_answers_marked_by_the_present_revision_follow_its_key(tmp_path):
    def with_options(right):
        texts = "Five", "Four", "Three", "Two"
        options = tuple(Option(text, text == right) for text in texts)
        return lesson_of(replace(CHOICE, exercise=Exercise("choice", options=options)))

    source = download(tmp_path, {"a": work("Ada", "2"), "b": work("Bo", "3")})
    scores = scores_of(source, with_options("Three"))
    assert "can lines shatter? Two Three Four Your answer Three" in words(
        pages(scores)["a feedback.html"]
    )
    for at in range(2):
        scores = by_hand(scores, at, CHOICE, despite_revision=True)
    for right, totals, wrong in (("Three", [1, 0], "Four"), ("Four", [0, 1], "Three")):
        again = Scores(scores_of(source, with_options(right)).marked, scores.record)
        assert [again.total(file) for file in again.submissions] == totals
        assert "marked by your teacher's version" in words(pages(again)["a feedback.html"])
        assert [one.note for one in wrong_answers(again, again.tasks[0])] == [wrong]


def test_a_mark_by_hand_stays_when_the_name_is_corrected(tmp_path):
    made = [attempt("Ana", WRITTEN, "Because.")]
    hand_in(tmp_path / "a", "Ana", made, (WRITTEN,), typed_as="Ana Lpez")
    record = by_hand(scores_of(tmp_path, WITH_WRITING), 0, WRITTEN, share=0.5).record
    hand_in(tmp_path / "a", "Ana", made, (WRITTEN,), typed_as="Ana Lopez")
    assert table(tmp_path, replace_in_lesson(WITH_WRITING, marking=record))[0]["total"] == "0.5"


def test_a_mark_by_hand_is_flagged_once_a_corrected_key_contradicts_it(tmp_path):
    hand_in(tmp_path / "a", "A", [attempt("A", NUMBER, "6")], (NUMBER,))
    record = by_hand(scores_of(tmp_path), 0, NUMBER, share=0).record
    keyed = replace(NUMBER, exercise=Exercise("number", tolerance=0, options=(Option("6", True),)))
    for task, problem in (
        (NUMBER, ""),
        (keyed, "Judged otherwise since you marked it: “A logarithm”."),
    ):
        (row,) = table(tmp_path, replace_in_lesson(lesson_of(task), marking=record))
        assert (row["total"], row["problem"]) == ("0", problem)


def test_tasks_that_the_lesson_lacks_are_named(tmp_path, capsys):
    own = save(tmp_path / "own.statlearn", lesson_of(CHOICE))
    assert main([str(own), "--mark", str(download(tmp_path, {"a": work("Ada")}))]) == 0
    assert "lacks tasks that are in 1 file, such as “Why?”" in capsys.readouterr().err


def test_a_task_that_is_worth_nothing_holds_no_total_up(tmp_path):
    scores = scores_of(download(tmp_path, {"a": work("Ada"), "b.statlearn": b"{"}), WITH_WRITING)
    scores = Scores(scores.marked, scores.with_worth(WRITTEN, 0))
    assert [scores.total(file) for file in scores.submissions] == [1, None]


def test_a_page_has_the_answer_the_slip_the_solution_and_the_comment(tmp_path):
    short = needed_by("Ada") - 1
    made = (
        attempt("Ada", BUILD, view=plane([[0, 0], [1, 0], [5, 0]])),
        attempt("Ada", SIZE, f"n = {short}"),
        attempt("Ada", CHOICE, "1"),
        attempt("Ada", NUMBER, "4,6"),
    )
    hand_in(tmp_path / "ada.statlearn", "Ada", made)
    hand_in(tmp_path / "friend.statlearn", "Ada", made, typed_as="Someone Else")
    scores = by_hand(scores_of(tmp_path), 0, SIZE, share=0.5, comment="Nearly there")
    scores = by_hand(scores, 1, SIZE, comment="See me")
    page = pages(scores)["ada feedback.html"]
    for expected in (
        "Week <1> Ada: 1.5 of 4",
        "Your answer Points: A (0, 0) +1; B (1, 0) +1; C (5, 0) +1",
        "C (0, 1) +1 SECRET triangle",
        "2. How many? 0.5 of 1",
        f"Your answer n = {short} Feedback One short: n must be rounded up.",
        f"Solution {short + 1}",
        "Comment Nearly there",
        "Your answer Two Feedback SECRET more Solution Three SECRET Radon",
        "4. A logarithm 1 of 1",
    ):
        assert expected in words(page)
    assert not re.search("Someone|friend|See me|SECRET remark", page)


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.attributes = set(), set()
        self.feed(page)

    def handle_starttag(self, name, attributes):
        self.names.add(name)
        self.attributes |= {(key, (value or "")[:11]) for key, value in attributes}


def test_what_people_typed_stays_text(tmp_path):
    nasty = (
        '<script>x</script><img src=x onerror="y"> ![](http://a) $\\text{<script>}$ $"><a href=z>$'
    )
    scenes = replace(WRITTEN, title="<script>", note=nasty), NUMBER
    made = attempt("A", WRITTEN, nasty), attempt("A", NUMBER, "<script>")
    files = {"<script>_1_assignsubmission_file/a": file_of("<script>", made, scenes)}
    scores = by_hand(
        scores_of(download(tmp_path, files), lesson_of(*scenes)), 0, WRITTEN, comment=nasty
    )
    (page,) = pages(scores).values()
    tags = Tags(page)
    assert not tags.names & {"script", "a"} and not any(
        k in ("onerror", "href") for k, _ in tags.attributes
    )
    assert {value for key, value in tags.attributes if key == "src"} <= {"data:image/"}
    assert 'Your answer <script>x</script><img src=x onerror="y"> ![](http://a)' in words(page)


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("Ada L_12_assignsubmission_file/hw/a.zip", "Ada L_12_assignsubmission_file/feedback.html"),
        ("Ada L_12_assignsubmission_file_/a.zip", "Ada L_12_assignsubmission_file_/feedback.html"),
        ("Ada L_12_assignsubmission_file_a.zip", "Ada L_12_assignsubmission_file_feedback.html"),
        ("in/ada_LATE_501_9001_a.zip", "ada_LATE_501_9001_feedback.html"),
        (
            "H_ada_attempt_2026-03-01-09-30-00_a.zip",
            "H_ada_attempt_2026-03-01-09-30-00_feedback.html",
        ),
        ("../c:/a.zip", "c_/a.zip/hw feedback.html"),
    ],
)
def test_a_page_has_the_name_that_its_platform_wants(tmp_path, name, page):
    source = download(tmp_path, {name: zipped({"hw.statlearn": work("Ada")})})
    assert list(pages(scores_of(source, WITH_WRITING))) == [page]


@pytest.mark.sweep
def test_every_built_in_task_has_an_answer_and_a_solution_in_words():
    lesson = lesson_of(*built_in.scenes_of(built_in.EXERCISES))
    page = pages(scores_of(folder(2) / "handed-in" / "all-right.statlearn", lesson))[
        "all-right feedback.html"
    ]
    # The page has the 48 tasks that there were when this file was handed in.
    assert page.count("<h3>Solution</h3>") == page.count('"good">1 of 1') == 48
    assert all(solution_note(task, 0) for task in lesson.scenes[48:])
    assert "<p>None.</p>" not in page and "<code>$" not in page


@pytest.mark.parametrize(("title", "heading"), [("Margins", "Margins"), ("", "week-3")])
def test_a_page_is_headed_with_the_lesson_s_title_or_else_its_file_s_name(tmp_path, title, heading):
    own = save(tmp_path / "week-3.statlearn", replace_in_lesson(LESSON, title=title))
    hand_in(tmp_path / "in" / "a", "A")
    out = tmp_path / "pages.zip"
    assert main([str(own), "--mark", str(tmp_path / "in"), "--feedback", str(out)]) == 0
    with zipfile.ZipFile(out) as archive:
        assert f"<h1>{heading}</h1>" in archive.read(archive.namelist()[0]).decode()


def test_feedback_replaces_only_earlier_feedback(tmp_path, capsys):
    own, out = save(tmp_path / "own.statlearn", LESSON), tmp_path / "in" / "pages.zip"
    hand_in(tmp_path / "in" / "a", "A")
    other = download(tmp_path, {"a": file_of("B")})
    before = other.read_bytes()

    def run(source, target, *more):
        return main([str(own), "--mark", str(source), "--feedback", str(target), *more])

    assert run(out.parent, out) == run(out.parent, out) == 0
    assert "pages.zip" not in capsys.readouterr().out
    assert run(out.parent, other) == run(other, other, "--force") == run(other, own) == 1
    assert other.read_bytes() == before and capsys.readouterr().out == ""


def test_the_class_sees_counts_and_the_commonest_wrong_answers(tmp_path):
    typed = ["4.6", "6.644", "6.6440", "x = 6.644", "2", "Ada Lovelace", ""]
    for at, text in enumerate(typed):
        name = f"Student {at}"
        size = needed_by(name) + (-1 if at < 4 else 0)
        made = (
            attempt(name, NUMBER, text),
            attempt(name, SIZE, str(size)),
            attempt(name, CHOICE, "3"),
        )
        hand_in(tmp_path / name, name, made, SCENES[2:])
    scores = by_hand(scores_of(tmp_path), 4, NUMBER, share=0.5)
    assert list(outcomes(scores, NUMBER).values()) == [1, 1, 3, 2, 0]

    def shown(task):
        return [(*notes.plain_lines(one.note), one.students) for one in wrong_answers(scores, task)]

    assert shown(NUMBER) == [("6.644", 3), ("2", 1)]
    assert shown(SIZE) == [("One short: n must be rounded up.", 4)]
    assert shown(CHOICE) == [("Four", 7)]
    assert alike(scores, scores.submissions[0], SIZE) == scores.submissions[1:4]


def test_a_comment_may_use_the_lessons_macros(tmp_path):
    task = replace(WRITTEN, macros=("\\newcommand{\\eps}{\\varepsilon}",))
    hand_in(tmp_path / "a", "A", [attempt("A", task, "Because.")], (task,))
    scores = scores_of(tmp_path, lesson_of(task))
    short, full = (
        pages(by_hand(scores, 0, task, comment=f"Halve ${name}$."))
        for name in ("\\eps", "\\varepsilon")
    )
    assert short == full and "Halve" in short["a feedback.html"]


def test_a_value_from_a_list_is_worded_by_its_title():
    tasks = built_in.scenes_of(built_in.EXERCISES)
    task = next(task for task in tasks if "feature_map" in task.controls)
    assert "Map φ: (x₁ + x₂, x₁x₂)" in notes.plain_lines(solution_note(task, 0))
