"""A teacher's questions with each student's own numbers, from the copy to the marks."""

import io
import math
import zipfile
from collections import Counter
from dataclasses import replace as replace_in_lesson
from itertools import permutations

import pytest
from msgspec.structs import replace

from homework import IN_A_ROW, lesson_of, save, scores_of, table
from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_scene
from statlearn_app.lesson.format import decode
from statlearn_app.lesson.named_numbers import drawn
from statlearn_app.lesson.revisions import comparable, difference, revised
from statlearn_app.lesson.scene import Named, Option, SavedAttempt, Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.exercises.trial import own_numbers, question_flaws
from statlearn_app.teaching.homework.copying import checked_copy, without_answers
from statlearn_app.teaching.marking.class_results import alike, wrong_answers
from statlearn_app.teaching.marking.feedback import feedback_zip
from statlearn_app.teaching.marking.judging import NOT_JUDGED, judge
from statlearn_app.teaching.marking.wording import solution_note
from statlearn_app.text import notes
from statlearn_core import InputError
from varying import (
    FIT,
    ROOT,
    SUBSETS,
    WHY,
    named,
    needed,
    numbers_in,
    question,
    with_exercise,
    with_numbers,
)

STUDENTS = [f"s{number:02}" for number in range(24)]


def hand_in(folder, scenes, *solvers):
    """Each solver is given only what its student sees. Returns what they saw of the first task."""
    copy, seen = decode(checked_copy(scenes), registry), {}
    for name in STUDENTS:
        attempts = []
        for task, solve in zip(copy.scenes, solvers, strict=True):
            numbers = own_numbers(name, task)
            shown = worded(task, numbers)
            seen.setdefault(name, shown)
            typed = (str(solve(shown)),)
            attempts.append(SavedAttempt(exercise=task.id, lab="", numbers=numbers, typed=typed))
        worked = replace_in_lesson(copy, student=name, seed=name, attempts=tuple(attempts))
        save(folder / f"{name}.statlearn", worked)
    return seen


def fit(shown):
    return needed(shown.question)


def choosing(work):
    return lambda shown: shown.offered.index(str(work(int(numbers_in(shown.question)[0])))) + 1


def marks(folder, *scenes):
    return Counter(tuple(row["marks"]) for row in table(folder, lesson_of(*scenes)))


def passes(scene, typed, numbers=0):
    return judge(scene, SavedAttempt(exercise="q", lab="", numbers=numbers, typed=(typed,))).passed


def test_right_work_on_what_the_copy_shows_gets_its_marks(tmp_path):
    solvers = fit, choosing(lambda m: 2**m), lambda shown: math.sqrt(*numbers_in(shown.question))
    seen = hand_in(tmp_path, (FIT, SUBSETS, ROOT), *solvers)
    assert len({shown.question for shown in seen.values()}) > 5
    assert marks(tmp_path, FIT, SUBSETS, ROOT) == {("1", "1", "1"): 24}
    assert "1. A class of 200" in table(tmp_path, lesson_of(FIT, SUBSETS, ROOT))[0]


def test_the_answer_to_other_numbers_gets_none(tmp_path):
    seen = hand_in(tmp_path, (FIT,), lambda _shown: 415)
    same = sum(numbers_in(shown.question) == [200, 0.02] for shown in seen.values())
    assert same and marks(tmp_path, FIT) == {("1",): same, ("0",): 24 - same}


def test_a_draw_is_the_same_for_ever_and_depends_on_no_other_name():
    # By sha256sum: "H" is 44bd7ae60f47…, and "7\n44bd7ae60f47" leaves 315 when divided by 1000.
    assert drawn(named(H=range(1000)), 7) == {"44bd7ae60f47": 315}
    more = replace(FIT, numbers=(*named(k=[1, 2, 3]), *FIT.numbers[1::-1], FIT.numbers[2]))
    assert all(worded(more, seed).question == worded(FIT, seed).question for seed in range(30))


def test_a_copy_tells_no_answer():
    slide = Scene(title="A slide", note="{{b}}", numbers=named(SECRET=[3, 4], b="SECRET^2"))
    data = checked_copy((FIT, SUBSETS, ROOT, WHY, slide))
    assert not [word for word in (b"SECRET", b"expression", b"ceil", b"more") if word in data]
    copies = decode(data, registry).scenes
    assert copies[0].numbers == FIT.numbers[:2]
    assert [(one.name, one.choices) for one in copies[2].numbers] == [
        ("square", ("169", "289", "361"))
    ]
    assert "operatorname" in worded(copies[0]).question and worded(copies[4]).note == "9"


def test_a_copy_shows_what_the_lesson_does():
    scene = question(
        "{{a}}, {{s}}, {{t}}, {{u}} and ${{v}}^2$",
        "1",
        a=["1/3", "2^70", "-1e-7", "0.10"],
        b=[2, 3, 4],
        c=["b + 1", "1/b"],
        s="a * b",
        t="sqrt(b) * c",
        u="1/(b - 3)",
        v="-b/7",
    )
    copy = without_answers(scene)
    check_scene(copy, registry)
    seen = {worded(copy, seed).question for seed in range(200)}
    assert all(worded(copy, seed).question == worded(scene, seed).question for seed in range(200))
    assert len(seen) == 24 and not difference(copy, scene)
    assert notes.plain_lines(worded(copy).question)[0].startswith("1/3, 2/3, ≈")


def test_a_shuffled_copy_is_the_same_wherever_the_key_was_written():
    orders = list(permutations(SUBSETS.exercise.options))
    assert len({without_answers(with_exercise(SUBSETS, options=one)) for one in orders}) == 1
    fixed = question("Which?", "Yes", "No", "All of the above", goal="choice")
    assert without_answers(fixed).offered == fixed.offered


def test_a_mended_answer_marks_again(tmp_path):
    faulty = with_numbers(FIT, SECRET_n="ceil(ln(H) / eps)")
    hand_in(tmp_path, (faulty,), fit)
    assert marks(tmp_path, faulty) == {("0",): 24}
    assert revised(faulty, FIT) == (FIT, "") and marks(tmp_path, FIT) == {("1",): 24}


@pytest.mark.sample(5)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FIT, with_numbers(FIT, H=[200, 500, 2000])),
        (FIT, with_numbers(FIT, H=[200, 1000, 500])),
        (FIT, with_numbers(FIT, eps=[0.02, 0.05, 0.1, 0.2])),
        (FIT, replace(FIT, question=FIT.question.replace("{{eps}}", "0.02"))),
        (ROOT, with_numbers(ROOT, square="SECRET_root^3")),
        (ROOT, with_numbers(ROOT, SECRET_root=[13, 17, 23])),
        (SUBSETS, with_numbers(SUBSETS, SECRET_double="3*m")),
        tuple(question(q, "a/b", a=[1, 2], b=[1, 2]) for q in ("{{a}}/{{b}}", "{{b}}/{{a}}")),
        tuple(question("Halve {{a}}.", "a/2", a=[a]) for a in (6, 8)),
        tuple(
            replace(question("Halve $\\n$.", "3"), macros=(f"\\newcommand{{\\n}}{{{n}}}",))
            for n in (6, 8)
        ),
    ],
)
def test_other_numbers_are_another_revision(tmp_path, old, new):
    assert revised(old, new)[1] == "it has other numbers"
    hand_in(tmp_path, (old,), lambda _shown: 1)
    scores = scores_of(tmp_path, lesson_of(new))
    assert {scores.mark(file, new).passed for file in scores.submissions} == {None}


def test_nobody_is_judged_by_numbers_that_they_never_saw(tmp_path):
    seen, new = hand_in(tmp_path, (FIT,), fit), with_numbers(FIT, H=[200, 500, 2000])
    for file in scores_of(tmp_path, lesson_of(new)).submissions:
        offered = file.mark(new).by_present_task
        assert offered is None if "1000" in seen[file.student].question else offered.passed


def test_mending_what_nobody_saw_keeps_the_marks(tmp_path):
    hand_in(tmp_path, (FIT, SUBSETS), fit, choosing(lambda m: 2**m))
    reworded = replace(FIT, question=FIT.question.replace("rules", "hypotheses"))
    respelt = with_numbers(reworded, eps=["1/50", "5%", "0.10"], unused=[1, 2])
    moved = with_exercise(SUBSETS, options=SUBSETS.exercise.options[::-1], shuffled=False)
    assert marks(tmp_path, respelt, moved) == {("1", "1"): 24}


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        ("1000", None, ["1000.0", "n = 1e3", "1,000"], ["1001", "999.99"]),
        ("1000", 0.5, ["1005", "995"], ["1006"]),
        ("sqrt(2)", None, ["1.41", "√2", "2^0,5"], ["1.4"]),
        ("ln(8)/ln(2)", None, ["3"], ["3.01"]),
        ("2^70", None, ["1180591620717411303424", "4^35"], ["2^70+1", "1.18e21"]),
        ("exp(300)", None, ["1.94e130"], ["1.9e130"]),
        ("0", None, ["0", "ln(1)"], ["0.0001"]),
    ],
)
def test_a_whole_answer_is_exact_unless_it_has_a_tolerance(key, tolerance, right, wrong):
    for scene in (
        question("?", key, tolerance=tolerance),
        question("?", "k", tolerance=tolerance, k=key),
    ):
        assert [typed for typed in right + wrong if passes(scene, typed)] == right


@pytest.mark.sample(4)
@pytest.mark.parametrize(
    ("scene", "option", "cause"),
    [
        (
            question("{{n}}", "n^2", "n", "2*n", n=[5, 3, 2]),
            2,
            "With n = 2, the slip “2*n” gives 4, which would be marked right",
        ),
        (question("{{n}}", "n", "n - 1", tolerance=1, n=[50, 500]), 1, "With n = 500, the slip"),
        (question("?", "3.14", "3.15"), 1, "The slip “3.15” gives 3.15"),
        (question("{{n}}", "1/k", n=[1, 2], k="n - 2"), 0, "“1/k” has no value: that divides by 0"),
        (question("{{n}}", "n", "ln(n)", n=[2, 0]), 1, "With n = 0, the slip “ln(n)” has no value"),
        (
            question("{{k}}", "1", n=[1, 2], j="1/(n-2)", k="j"),
            None,
            "{{k}} has no value: that div",
        ),
        (question("{{a}}", "a*b", a=[1, 2], b=[3, 4]), 0, "depends on b, which the question does"),
        (question("{{s}}", "r", r=[2, 3, -2], s="r^2"), 0, "the same question has the answer -2"),
        (question("{{r}}", "ceil(10^5*r)", k=[2, 3], r="√k"), 0, "r ≈ 1.414. Working from that"),
        (
            question("{{r}}", "k", k=[2, 3], r="√k"),
            0,
            "r ≈ 1.414, but the answer is computed from k",
        ),
        (
            with_exercise(question("{{k}}", "ceil(10^5*r)", k=[2, 3], r="√k"), hint="Take {{r}}."),
            0,
            "r ≈ 1.414. Working from that gives 141400, but the answer is 141422",
        ),
        (with_exercise(FIT, hint="It is {{SECRET_n}}."), None, "hint shows {{SECRET_n}}, which is"),
        (replace(FIT, title="{{SECRET_n}}"), None, "The title shows"),
        (with_numbers(SUBSETS, m=[5, 4]), 1, "With m = 4, options 1 and 2 are alike."),
        (question("{{n}}", "{{n}}", "$4.0$", goal="predict", n=[3, 4]), 1, "are alike"),
        (
            question("{{s}}", "s + 1", a=range(200), b=range(200), s="a + b"),
            None,
            "40,000 combinations",
        ),
    ],
)
def test_a_flaw_is_named_with_its_numbers(scene, option, cause):
    check_scene(scene, registry)
    ((at, told),) = question_flaws(scene)
    assert at == option and cause in told
    if scene.is_task:
        with pytest.raises(InputError, match="cannot be handed out"):
            checked_copy((scene,))


def test_sound_questions_have_no_flaw():
    rounded = question("{{r}}", "ceil(10^5*r)", k=[2, 3], r="round(√k, 3)")
    close_enough = question("{{r}}", "1/r", k=[2, 3], r="√k")
    given = question("The VC dimension of lines through 0 in {{d}} dimensions?", "d", d=[2, 3])
    for scene in (FIT, SUBSETS, ROOT, WHY, rounded, close_enough, given):
        assert question_flaws(scene) == []


def test_a_flaw_among_very_many_draws_is_found():
    scene = question(
        "{{a}} {{b}} {{c}}", "a*b*c", "a + b + c", **dict.fromkeys("abc", range(1, 40))
    )
    assert question_flaws(with_exercise(scene, options=(Option("c/(a - b)", True),)))


def test_a_draw_that_fails_in_the_copy_is_drawn_again():
    scene = with_numbers(SUBSETS, m=[5, 4, 2, 6], SECRET_double="60/(m - 6)")
    copy = without_answers(scene)
    for name in STUDENTS:
        numbers = own_numbers(name, copy)
        assert numbers == own_numbers(name, scene)
        assert numbers_in(worded(copy, numbers).question) == [5]


def test_a_key_that_fails_with_a_students_numbers_leaves_the_mark_blank(tmp_path):
    good = question("Divide 12 by {{n}}.", "12/n", n=[3, 4])
    seen = hand_in(tmp_path, (good,), lambda shown: 12 / numbers_in(shown.question)[1])
    broken = with_exercise(good, options=(Option("4/(4 - n)", True),))
    for file in scores_of(tmp_path, lesson_of(broken)).submissions:
        expected = (None, NOT_JUDGED) if "4" in seen[file.student].question else (True, "")
        assert (file.mark(broken).passed, file.mark(broken).problem) == expected
    unshown = with_numbers(with_exercise(good, options=(Option("k*n", True),)), k=[7, 8])
    assert marks(tmp_path, unshown) == {("",): 24}


def test_slips_are_counted_by_their_kind(tmp_path):
    offsets = iter([-1] * 9 + [0] * 3 + list(range(5, 17)))
    hand_in(tmp_path, (FIT, SUBSETS), lambda s: fit(s) + next(offsets), choosing(lambda m: m * m))
    scores = scores_of(tmp_path, lesson_of(FIT, SUBSETS))
    shown = [(*notes.plain_lines(one.note), *one[1:]) for one in wrong_answers(scores, FIT)]
    assert shown == [("414, with these numbers", 9, "Round up, to 415."), ("Other answers", 12, "")]
    assert wrong_answers(scores, SUBSETS) == [("25", 24, "That is 5 squared.")]
    files = scores.submissions
    assert alike(scores, files[0], FIT) == files[1:9] and alike(scores, files[20], FIT) == []


def test_a_feedback_page_has_its_students_numbers(tmp_path):
    seen = hand_in(tmp_path, (FIT, WHY), lambda shown: fit(shown) - 1, lambda _shown: "Because.")
    data = feedback_zip(scores_of(tmp_path, lesson_of(FIT, WHY)), "Week 1")
    pages = zipfile.ZipFile(io.BytesIO(data))
    for name, shown in seen.items():
        page, right = pages.read(f"{name} feedback.html").decode(), fit(shown)
        assert f"Round up, to {right}." in page and f"It takes {right}." in page
        assert f"1. {shown.title} " in page and "{{" not in page.split("<h1>")[1]
        more = int(page.split("points in ")[1][0]) + 2
        assert f"splits any {more}." in page


def test_the_working_has_the_numbers_put_in():
    assert solution_note(FIT, 0).split("\n\n") == [
        "415",
        r"$\lceil (\ln(200) + \ln(1/0.05))/0.02\rceil = 415$",
        "It takes 415.",
    ]
    chain = question("{{a}}", "3*r", a=[-2, 1], r="sqrt(a^2 + 1)")
    assert solution_note(chain, 0).split("\n\n")[1:] == [
        r"$\sqrt{(-2)^{2} + 1} \approx 2.236$",
        r"$3\cdot 2.236 \approx 6.708$",
    ]


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        (named(a="b + 1", b=[1]), "uses b, which must come before it"),
        (named(a="e", e=[1]), "uses e, which must come before it"),
        (named(a="a"), "must come before"),
        (named(a="2*x + 1"), "No number or function is called x"),
        (named(a="log(2)"), "any base"),
        (named(a=[1, "1,000"]), "without its comma"),
        (named(a=[1, "1 1/2"]), "A space parts"),
        (named(a=[0, 1], b="1/a"), "b is at fault. That divides by 0"),
        (named(a=[]), "either a list"),
        (named(**{"a b": [1]}), "A name is a letter"),
        (named(**{"ε": [1], "ϵ": [2]}), "An earlier number has that name"),
        (named(a=range(1001)), "1,000 choices"),
        (named(**{f"a{at}": [1] for at in range(51)}), "50 numbers"),
        (named(a0=[99], **{f"a{at + 1}": f"a{at}^2" for at in range(40)}), "too large"),
        ((Named("a", ("1", "2"), follows=(("lot", 3),)),), "a value for each draw"),
    ],
)
def test_faulty_numbers_are_refused(numbers, cause):
    with pytest.raises(InputError, match=cause):
        check_scene(Scene(title="", numbers=numbers), registry)


def test_a_tick_belongs_to_one_lessons_question():
    progress = Progress(None)
    progress.remember(FIT)
    assert progress.has_solved(with_exercise(replace(FIT, title="Mended"), hint=""))
    assert not progress.has_solved(replace(ROOT, id=FIT.id))
    assert not progress.has_solved(with_numbers(FIT, H=[1, 2]))
    progress.remember(drawn_id := replace(ROOT, id="0123456789ab"))
    assert progress.has_solved(replace(drawn_id, question="In other words"))


def test_a_feedback_page_has_a_labs_live_numbers(tmp_path):
    asked = question("Lines make {{count}} here. How many of {{m}} points?", "2^m", m=[1, 2])
    scene = replace(asked, lab="shattering", views=(IN_A_ROW,))
    hand_in(tmp_path, (scene,), lambda shown: 2 ** int(*numbers_in(shown.question)))
    scores = scores_of(tmp_path, lesson_of(scene))
    assert {scores.total(file) for file in scores.submissions} == {1}
    page = zipfile.ZipFile(io.BytesIO(feedback_zip(scores, ""))).read("s00 feedback.html")
    assert b"Lines make 6 here." in page  # all but + − + and − + −


HIDING = r"\def\todo#1{} \def\sol#1{\phantom{#1}} \def\key{SECRET} \let\t\phi \def\phi{\t'}"


@pytest.mark.parametrize(
    ("hidden", "macros"),
    [
        (r"$\phi \todo{SECRET {{answer}}} = \sol{\key + 4711 + {{answer}}}$", (HIDING,)),
        ("\n> $$a\n> % SECRET, or a comment as long as you like: 4711\n> + b$$", (HIDING,)),
    ],
)
def test_a_copy_holds_only_what_its_formulas_show_and_is_the_same_task(tmp_path, hidden, macros):
    numbers = named(n=[3, 5, 8], answer="n * 4711")
    task = replace(question(f"Double {{{{n}}}}. {hidden}", "2 * n"), numbers=numbers, macros=macros)
    task = replace(task, title=r"On $\phi\todo{SECRET}$")
    content = checked_copy((task,))
    assert not any(word in content for word in (b"SECRET", b"4711", b"14133", b"todo"))
    (copy,) = decode(content, registry).scenes
    assert difference(copy, task) == difference(task, copy) == ""
    assert comparable(copy).question == comparable(task).question
    assert worded(copy).title == worded(task).title == "On φ′"
    hand_in(tmp_path, (task,), lambda shown: 2 * int(shown.question[len("Double ")]))
    assert marks(tmp_path, task) == {("1",): len(STUDENTS)}


def test_a_formula_that_conceals_something_changes_no_mark_without_macros_either(tmp_path):
    task = question("Double 2.\n$$a\n% SECRET 4711\n+ \\phantom{SECRET}$$", "4")
    hand_in(tmp_path, (task,), lambda _shown: 5)
    assert marks(tmp_path, task) == {("0",): len(STUDENTS)}


def test_expanded_macros_never_make_a_copy_that_cannot_be_opened():
    macros = (r"\def\a{" + r"\,\," * 400 + "x}",)
    scene = Scene(title=r"On $\a$", chapter=r"$\a$", macros=macros)
    (copy,) = decode(checked_copy((scene,)), registry).scenes
    assert (copy.title, copy.chapter) == ("On x", "x")
    with pytest.raises(InputError, match="“On x” is too long once its macros are expanded"):
        checked_copy((replace(scene, note=r"$\a$ " * 20),))


@pytest.mark.parametrize(
    ("key", "hinted", "is_told"),
    [
        ("2*a", "a + a", True),
        ("sqrt(a)", "round(a^0.5, 3)", True),
        ("2*a", [4, 6], False),
        ("2*a", "a^2", False),  # only with the lesson's own numbers
        ("ceil(a/7)", "a/7", False),
        ("a", "a", False),
    ],
)
def test_a_hint_that_shows_the_answer_by_another_name_is_a_flaw(key, hinted, is_told):
    scene = with_exercise(question("Of {{a}}?", key, a=[2, 3], b=hinted), hint="{{a}} and {{b}}")
    assert question_flaws(scene) == [(None, "The hint shows {{b}}, which is the answer.")] * is_told


@pytest.mark.parametrize(
    ("asked", "option", "is_flaw"),
    [
        ("Which?", "All of the above", True),
        ("Which?", "*none of the above.*", True),
        ("Which?", "All the above are true", True),
        ("Which is a line?", "both a and b", True),
        ("Which?", "(a), (b) and (c)", True),
        ("Which of $A$ and $B$ is convex?", "Both A and B", False),
        ("Which?", "Both above the line", False),
        ("Which?", "None of these", False),
    ],
)
def test_a_shuffled_option_may_not_point_to_others(asked, option, is_flaw):
    scene = question(asked, "One", "Two", option, goal="choice")
    found = question_flaws(with_exercise(scene, shuffled=True))
    assert [(at, "shuffle=no" in cause) for at, cause in found] == [(2, True)] * is_flaw
    assert not question_flaws(scene)


@pytest.mark.parametrize("text", ["2a", "ln(2a)", "a a", "a 2", "2(a)", "1/2π"])
def test_a_missing_sign_for_times_is_named(text):
    for what, options in (("answer", (text,)), ("slip", ("a", text))):
        with pytest.raises(InputError, match=rf"the {what} .* Write \* between two factors"):
            check_scene(question("Of {{a}}?", *options, a=[2, 3]), registry)


def test_a_huge_whole_answer_is_shown_by_its_digits():
    scene = question("Of {{a}}?", "2^a", a=[80])
    assert solution_note(scene, 0).startswith(f"{2**80}\n")
