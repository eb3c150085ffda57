"""What a source means, and where its faults are."""

import json
import math
import sys
from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.structs import asdict

from sources import EXAMPLE, png, scenes_in, written
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import MOST_SCENES, Named, Option
from statlearn_app.shell.files import reading
from statlearn_app.teaching.source.reading import read_source
from statlearn_app.teaching.source.views import default_view
from support import ROOT

LAB = '```toml perceptron\npoints = "(1, 2) +, (0, 3) -"\n```\n'


def test_the_example(tmp_path):
    source = read_source(written(tmp_path, EXAMPLE))
    four, proof, fit, row = source.scenes
    assert (source.title, source.faults) == ("What a line can do", [])
    assert [one.id for one in source.scenes] == [
        "four-points",
        "ceiling",
        "perfect-fit",
        "in-a-row",
    ]
    points = four.views[0].state.points
    assert points.xy.tolist() == [[-2, 2], [2, 2], [2, -2], [-2, -2]]
    assert points.labels.tolist() == [1, -1, 1, -1]
    assert four.speaker == "Take a show of hands first." and "hands" not in four.note
    assert four.note.endswith("(point:A,C).\n\n\\pause\n\nA line can make {{count}} of them.")
    assert not proof.lab and proof.macros[0].startswith("\\newcommand{\\norm}")
    assert fit.numbers[:2] == (
        Named("H", ("200", "500", "1000")),
        Named("eps", ("0.02", "0.05", "0.1")),
    )
    assert fit.exercise.options == (
        Option("n", True),
        Option("n - 1", False, "Round up: the bound must hold."),
    )
    assert (fit.exercise.tolerance, fit.exercise.shuffled) == (None, False)
    assert row.exercise.shuffled and row.offered == ("It is less than 3", "Nothing")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["lesson.md", "LESSON.MD", "lesson.md.txt"])
def test_files_from_windows_editors(tmp_path, ending, encoding, name):
    text = EXAMPLE.replace("Four points have", "Café “naïve” – größer: four points have")
    expected = scenes_in(written(tmp_path, text, "clean.md"))
    path = written(tmp_path, text.replace("\n", ending).encode(encoding), name)
    assert reading.read_file(path, "perceptron").lesson.scenes == expected


@pytest.mark.parametrize("words", ["R² ± 1", "2 × 3", "Añadir más", "½ of 5 °", "Café", "Größe"])
def test_a_code_page_is_never_misread(tmp_path, words):
    source = read_source(written(tmp_path, f"## A\n\n{words}".encode("cp1252")))
    faults = [(fault.line, "UTF-8" in fault.cause) for fault in source.faults]
    assert faults == [(3, True)] or source.scenes[0].note == words


def test_a_hard_space_after_a_mark_is_a_space(tmp_path):
    text = "## A\n##\xa0B {#b\xa0hide=title}\n:::\xa0choice\n-\xa0[x]\xa0a\n- [\xa0] b\n:::"
    _, scene = scenes_in(written(tmp_path, text))
    assert (scene.title, scene.id, scene.hidden, scene.offered) == (
        "B",
        "b",
        ("title",),
        ("a", "b"),
    )


def test_a_table_in_markdown_is_still_a_table(tmp_path):
    path = written(tmp_path, "| x | y | label |\n|---|---|---|\n| 1 | 2 | 1 |\n| 0 | 3 | -1 |\n")
    assert reading.read_file(path, "perceptron").points.xy.tolist() == [[1, 2], [0, 3]]


def test_bars_and_a_list_make_no_table(tmp_path):
    path = written(tmp_path, "# Sizes\n1. $|H|$ is finite\n2. $|S| = 3$\n")
    assert reading.read_file(path, "perceptron").lesson.scenes[0].chapter == "Sizes"


def test_a_path_may_lead_up_and_down(tmp_path, monkeypatch):
    written(tmp_path / "course", "{{< include a.md >}}", a_md="## A\n![](b.png)", b_png=png("red"))
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    assert reading.read_lesson(Path("../course/lesson.md")).lesson.scenes[0].title == "A"


def test_a_further_view_holds_only_what_changed(tmp_path):
    more = '```toml perceptron\neta = "1/4"\n```\n```toml perceptron\nposition = "end"\n```'
    first, second, third = scenes_in(written(tmp_path, f"## A\n{LAB}{more}"))[0].views
    assert [(v.state.eta, v.state.position) for v in (first, second, third)] == [
        (1, 0),
        (0.25, 0),
        (0.25, None),
    ]
    assert third.state.points is first.state.points


def test_the_defaults_of_format_3_never_change():
    """A source leaves them out. Add a new field to the file, but change no value in it."""
    frozen = json.loads((ROOT / "tests" / "lessons" / "source-defaults.json").read_text("utf-8"))
    for lab in registry.LABS:
        state = asdict(default_view(lab).state)
        assert len(state.pop("points", ())) == 0
        goals = {name: [one.hides, one.controls] for name, one in registry.goals_of(lab).items()}
        assert json.loads(json.dumps(to_builtins({"state": state, "goals": goals}))) == frozen[lab]


@pytest.mark.parametrize(
    ("typed", "xy", "labels"),
    [
        ("(1,2)+ (3,4)-", [[1, 2], [3, 4]], [1, -1]),
        ("(−1, .5) −1; (1e3, -2) +1,", [[-1, 0.5], [1000, -2]], [-1, 1]),
        ("(1/4, sqrt(2)) +, (max(1, 2), (1 + 2)) -", [[0.25, math.sqrt(2)], [2, 3]], [1, -1]),
        ("(1, 2, 3) -", [[1, 2, 3]], [-1]),
        ("(1, 2), (3, 4)", [[1, 2], [3, 4]], [1, 1]),
    ],
)
def test_typed_points(tmp_path, typed, xy, labels):
    (scene,) = scenes_in(written(tmp_path, f'## A\n```toml perceptron\npoints = "{typed}"\n```'))
    points = scene.views[0].state.points
    assert (points.xy.tolist(), points.labels.tolist()) == (xy, labels)


PETS = "height,width,age,kind\n1,2,3,cat\n4,5,6,dog\n7,8,9,fox\n1,5,9,cat\n"


@pytest.mark.parametrize(
    ("lab", "wanted", "xy", "labels"),
    [
        (
            "margins",
            'features = ["age", "height"], label = "kind", positive = "dog"',
            [3, 1],
            [-1, 1, -1, -1],
        ),
        ("perceptron", 'label = "kind", positive = "cat", negative = "fox"', [1, 2, 3], [1, -1, 1]),
        ("overfitting", 'features = ["width"], label = "age"', [2, 3], [1, 1, 1, 1]),
    ],
)
def test_points_from_a_data_file(tmp_path, lab, wanted, xy, labels):
    text = f'## A\n```toml {lab}\npoints = {{ file = "data/pets.csv", {wanted} }}\n```'
    points = scenes_in(written(tmp_path, text, data__pets_csv=PETS))[0].views[0].state.points
    assert (points.xy[0].tolist(), points.labels.tolist()) == (xy, labels)


def test_a_task_hides_what_would_give_it_away(tmp_path):
    name, goal = next(p for p in registry.goals_of("pac").items() if p[1].hides and not p[1].target)
    text = f"## How many?\n::: task {{goal={name} points=2.5}}\n:::\n```toml pac\n```"
    lesson = read_source(written(tmp_path, text)).lesson
    assert (lesson.scenes[0].hidden, lesson.marking.points) == (goal.hides, {"how-many": 2.5})


def test_a_chapter_asks_its_question_with_or_without_words_of_its_own(tmp_path):
    text = '# One {asks="Why?"}\nWelcome.\n## More\n# Two {#two asks="And then?"}\n## Last\n'
    found = [(s.title, s.chapter_asks) for s in scenes_in(written(tmp_path, text))]
    assert found == [("One", "Why?"), ("More", ""), ("Last", "And then?")]
    (fault,) = read_source(written(tmp_path, '## Scene {asks="Why?"}')).faults
    assert "asks" in str(fault)


def test_chapters_comments_and_quartos_spelling(tmp_path):
    text = (
        "# One {#sec-one}\n\nWelcome. <!-- to do -->\n\n<!--\n## Put aside\n-->\n"
        "## The set {a, b}\n### Small\n```python\n## no scene\n```\n::: {.notes}\nQuiet\n:::\n"
        "# Two\n## Title {hide=title}\n::: text\n# Large\n:::\n"
    )
    found = [(s.chapter, s.title, s.note, s.speaker) for s in scenes_in(written(tmp_path, text))]
    assert found == [
        ("One", "One", "Welcome.", ""),
        ("", "The set {a, b}", "### Small\n```python\n## no scene\n```", "Quiet"),
        ("Two", "Title", "# Large", ""),
    ]


def test_includes_bring_scenes_macros_and_their_own_pictures(tmp_path):
    text = "{{< include defs.tex >}}\n# First\n{{< include ch/one.md >}}\n{{< include bank.md#b >}}"
    path = written(
        tmp_path,
        text,
        defs_tex="\\def\\R{R}",
        ch__one_md="## A\n![x](dot.png) ![](../dot.png) ![](..\\my%20dot.png)",
        ch__dot_png=png("red"),
        dot_png=png("blue"),
        bank_md="```latex macros\n\\def\\Z{Z}\n```\n# Bank\n## B {#b}\nb\n## C {#c}",
        **{"my dot_png": png("green")},
    )
    a, b = scenes_in(path)
    assert (a.chapter, a.note, a.macros) == (
        "First",
        "![x](dot) ![](dot-2) ![](my-dot)",
        ("\\def\\R{R}",),
    )
    assert [one.data for one in a.pictures] == [png("red"), png("blue"), png("green")]
    assert (b.chapter, b.note, b.macros) == ("", "b", ("\\def\\R{R}", "\\def\\Z{Z}"))


@pytest.mark.parametrize("target", ["../secret.png", "link.png", "%2e%2e/secret.png", "ABSOLUTE"])
def test_nothing_outside_the_folder_is_read(tmp_path, target):
    (secret := tmp_path / "secret.png").write_bytes(png("red"))
    path = written(tmp_path / "course", f"## A\n![]({target.replace('ABSOLUTE', str(secret))})")
    if target == "link.png":
        if sys.platform == "win32":
            pytest.skip("links need a privilege there")
        (path.parent / target).symlink_to(secret)
    source = read_source(path)
    assert [(fault.line, "outside" in fault.cause) for fault in source.faults] == [(2, True)]


FAULTS = [
    ("Hello\n## A", 1, "belongs to no scene"),
    ("---\ntitle: x\n---\n## A", 1, "+++"),
    ("+++\nstatlearn = 4\n+++", 2, "newer StatLearn"),
    ('+++\n\ntitel = "x"\n+++', 3, "Do you mean “title”"),
    ("+++\ntitle = x", 1, "another +++"),
    ("## A\n\n# Empty\n", 3, "no scene"),
    ("## A\n::: notes\nsecret\n## B\n::: notes\nx\n:::", 2, "before line 4"),
    ("## A\n::: notes\nsecret\n", 2, "not closed"),
    ("## A\n::: note\nsecret\n:::", 2, "Do you mean “notes”"),
    ("## A\n::: notes secret\n:::", 2, "only attributes"),
    ("## A\ntext\n:::\n", 3, "closes no block"),
    ("## A\n:: notes\nsecret\n::\n", 2, "three colons"),
    ("## A\n- item\n\n    ::: notes\n    secret\n    :::\n", 4, "start of its line"),
    ("## A\n\n```toml pac\nn = 3\n## B", 3, "not closed"),
    ("## A\n<!-- never ends\n## B", 2, "comment is not closed"),
    ("## A\n```shattering\n```", 2, "```toml shattering"),
    ("## A\n```toml shatering\n```", 2, "Do you mean “shattering”"),
    ("## A\n```toml pac\n\nn = 5\nepsilon = 1/20\n```", 5, "TOML"),
    ("## A\n```toml pac\nn = 5\nepsilom = 0.1\n```", 4, "Do you mean “epsilon”"),
    ("## A\n```toml perceptron\nseed = 2\neta = -1\n```", 4, "eta must be"),
    ("## A\n```toml perceptron\neta = nan\n```", 2, "no number"),
    ("## A\n```toml perceptron\nbias = 'units'\n```", 3, "Do you mean “unit”"),
    ("## A\n```toml perceptron\nbudget = 1.5\n```", 3, "a whole number"),
    ("## A\n```toml margins\npoints = '(1, 2) +, (3, 4)'\n```", 3, "Point 2 has no label"),
    ("## A\n```toml margins\npoints = '(1, 2) +, (3, 4) 0'\n```", 3, "from “0”"),
    ("## A\n```toml margins\npoints = '(1, 2) +, (3,5, 4) -'\n```", 3, "3 coordinates"),
    ("## A\n```toml margins\npoints = '(1, 2, 3) +'\n```", 3, "two coordinates"),
    ("## A\n```toml margins\npoints = '(1, y) +'\n```", 3, "“y”"),
    ("## A\n```toml margins\npoints = { file = 'no.csv' }\n```", 3, "no such file"),
    (f"## A\n{LAB}```toml pac\n```", 5, "one lab"),
    ("## A {hide=verdit}", 1, "Do you mean “verdict”"),
    ("## A {hide=title verdict}", 1, "quotes"),
    ("## A\n\n##B", 3, "a space"),
    ("## A\n<!-- open\n## B\n<!-- closed -->", 2, "line 4"),
    ("## A\n<<<<<<< HEAD\nx\n=======\ny\n>>>>>>> other", 2, "git"),
    ("## A\n```toml\nkey = 1\n```", 2, "Name this block"),
    ("## A\n```toml numbers\na = [1/2, 1/3]\n```", 3, "quotation marks"),
    ("## A\n::: written\nWhy?\n- [x] Because\n:::", 4, "::: answer"),
    ("## A\n::: number\n1. [x] 3\n- [ ] 2\n:::", 3, "as words"),
    ("## A {#a} x", 1, "very end"),
    (f"## A {{controls=etta}}\n{LAB}", 1, "Do you mean “eta”"),
    ("## A {#a}\n## B {#a}", 2, "line 1 of lesson.md"),
    ("## A\n::: choice\nWhich?\n- one\n- two\n:::", 2, "- [x]"),
    ("## A\n::: choice\n- [x] one\nstray\n- [ ] two\n:::", 4, "neither an option"),
    ("## A\n::: choice\n- [x] one\n:::", 2, "two options"),
    ("## A\n::: number\n- [x] 3\n- [ ] m\n:::", 4, "m"),
    ("## A\n::: written\n:::\n::: written\n:::", 4, "one exercise"),
    ("## A\n::: hint\nx\n:::", 3, "needs an exercise"),
    ("## A\n::: task {goal=x}\n:::", 2, "needs a lab"),
    ("## A\n```toml numbers\na = 1\nb = 'a + c'\n```", 4, "c"),
    ("## A\n```toml numbers\na = []\n```", 3, "no values"),
    ("## A\n\ntext\n![](none.png)", 4, "no such file"),
    ("## A\n![](my figure.png)", 2, "angle brackets"),
    ("## A\n![](https://example.org/a.png)", 2, "Nothing is loaded"),
    ("{{< include lesson.md >}}", 1, "itself"),
    ("{{< include no.md >}}", 1, "no such file"),
    ("## A\n" + "x" * 20_001, 2, "20,000"),
    ("## A\n" * (MOST_SCENES + 50), MOST_SCENES + 1, "at most 500"),
]


@pytest.mark.parametrize(("text", "line", "words"), FAULTS, ids=[one[2] for one in FAULTS])
def test_a_fault_names_its_line_and_cause(tmp_path, text, line, words):
    (fault,) = read_source(written(tmp_path, text)).faults
    assert str(fault).startswith(f"{tmp_path / 'lesson.md'}:{line}: ") and words in fault.cause


def test_each_scene_and_file_has_its_own_fault(tmp_path):
    text = "## A {.run}\n## B\n{{< include b.md >}}\n## C {.run}"
    source = read_source(written(tmp_path, text, b_md="\n## D {.run}"))
    assert [(one.path.name, one.line) for one in source.faults] == [
        ("lesson.md", 1),
        ("lesson.md", 4),
        ("b.md", 2),
    ]


def test_includes_that_multiply_are_refused(tmp_path):
    files = {f"f{at}_md": f"{{{{< include f{at + 1}.md >}}}}\n" * 30 for at in range(7)}
    source = read_source(written(tmp_path, "{{< include f0.md >}}", **files, f7_md=""))
    assert len(source.faults) == 1 and "2,000 includes" in source.faults[0].cause
