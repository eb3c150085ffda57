"""--convert loses nothing of a scene, and --check names each fault."""

import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import released
from homework import LESSON, save
from sources import EXAMPLE, png, scenes_in, written
from statlearn_app.__main__ import main
from statlearn_app.drawing.image import Image
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import CHOICE, Exercise, Lesson, Option, SavedLab, Scene
from statlearn_app.shell.files.reading import read_lesson
from statlearn_app.teaching import built_in
from statlearn_app.teaching.source.scene_writing import comparable
from statlearn_app.teaching.source.writing import as_source
from support import ROOT

STORED = [
    path for version in released.VERSIONS for path in released.folder(version).glob("*.statlearn")
]


def through_text(scenes, folder):
    as_source(Lesson("pac", {}, tuple(scenes)), folder / "out.md").write()
    return scenes_in(folder / "out.md")


def run(*arguments):
    return main([str(one) for one in arguments])


@pytest.mark.sample(2)
@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_what_the_releases_saved_converts_both_ways(tmp_path, path):
    assert run(path, "--convert", tmp_path / "a.md") == 0
    assert run(tmp_path / "a.md", "--convert", tmp_path / "b.statlearn") == 0
    before, after = (read_lesson(one).lesson.scenes for one in (path, tmp_path / "b.statlearn"))
    assert [*map(comparable, before)] == [*map(comparable, after)]


def test_the_example_keeps_its_title_macros_and_numbers(tmp_path):
    path = written(tmp_path, EXAMPLE)
    assert run(path, "--convert", tmp_path / "a.statlearn") == 0
    assert run(tmp_path / "a.statlearn", "--convert", tmp_path / "b.md") == 0
    assert (tmp_path / "b.md").read_text() == EXAMPLE


AWKWARD = st.lists(
    st.sampled_from(
        [
            *(
                "a",
                " ",
                "\n",
                "\n\n",
                "## x",
                "# x",
                ":::",
                "::: notes",
                "```",
                "```toml pac",
                "+++",
            ),
            *("<!--", "-->", "- [x] y", "{#id}", "{{< include a.md >}}", '"', "\\", "'", "$", "\t"),
            *("![](dot)", "![](none.png)", "é\u2028", "\x7f", "\ufeff", "    ", '"""', "#"),
        ]
    ),
    max_size=5,
).map("".join)


@given(st.lists(AWKWARD, min_size=11, max_size=11), st.booleans())
def test_any_text_survives(tmp_path_factory, texts, asks):
    title, chapter, note, question, answer, speaker, hint, option, feedback, own, macros = texts
    options = Option(f"o{option}", True, feedback), Option("other")
    scene = Scene(
        title=title,
        id=f"i{own}",
        chapter=chapter,
        note=note,
        question=question,
        answer=answer,
        speaker=speaker,
        exercise=Exercise(CHOICE, hint=hint, options=options, section=own) if asks else None,
        pictures=(Image("dot", png("red")),) * any("(dot)" in text for text in texts),
        macros=(f"%{macros}".strip(),),
    )
    scenes = scene, Scene(title="Next", macros=scene.macros)
    found = through_text(scenes, tmp_path_factory.mktemp("any"))
    assert [*map(comparable, found)] == [*map(comparable, scenes)]


def test_many_points_are_written_once_and_exactly(tmp_path):
    rng = np.random.default_rng(3)
    xy = rng.normal(size=(2000, 2)) * 10.0 ** rng.integers(-30, 10, (2000, 2))
    state = replace(
        registry.model_of("kernels").initial(), points=PointSet.of(xy, np.sign(xy[:, 0]))
    )
    scenes = tuple(Scene(title=name, lab="kernels", views=(SavedLab(state),)) for name in "AB")
    assert through_text(scenes, tmp_path) == scenes
    assert len(list(tmp_path.rglob("*.points"))) == 1 and (tmp_path / "out.md").stat().st_size < 400


def test_a_picture_never_takes_the_place_of_another_file(tmp_path):
    written(tmp_path, png("black"), "out-files/dot.png")
    scenes = tuple(
        Scene(title="A", note=f"![]({name})", pictures=(Image(name, png(colour)),))
        for name, colour in (("dot", "red"), ("Dot", "blue"), ("dot", "red"), ("con", "green"))
    )
    assert through_text(scenes, tmp_path) == scenes
    assert (tmp_path / "out-files" / "dot.png").read_bytes() == png("black")
    assert len({str(path).lower() for path in tmp_path.rglob("*.png")}) == 4


def test_no_output_replaces_a_source_or_what_it_reads(tmp_path, capsys):
    text = "{{< include part.md >}}"
    path = written(
        tmp_path, text, part_md="## A\n![](dot.png)", dot_png=png("red"), other_md="Mine"
    )
    before = {one: one.read_bytes() for one in tmp_path.iterdir()}
    assert run(path, "--convert", tmp_path / "other.md") == 1
    assert "--force" in capsys.readouterr().err
    assert run(path, "--convert", tmp_path / "part.md", "--force") == 1
    assert run(path, "--screenshot", tmp_path / "dot.png", "--force") == 1
    assert run(path, "--student-copy", tmp_path / "copy.md") == 1
    assert run(path, "--convert", tmp_path / "out.txt") == 1
    assert {one: one.read_bytes() for one in tmp_path.iterdir()} == before
    assert run(path, "--convert", tmp_path / "other.md", "--force") == 0
    assert scenes_in(tmp_path / "other.md") == scenes_in(path)


def test_converting_says_what_stays_behind(tmp_path, capsys):
    shutil.copy(released.folder(2) / "every-field.statlearn", path := tmp_path / "work.statlearn")
    assert run(path, "--convert", tmp_path / "work.md") == 0
    assert "Only work.statlearn has the work in the labs" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in built_in.LECTURES else pytest.mark.sweep)
        for name in built_in.TITLES
    ],
)
def test_the_built_in_lessons_have_no_fault(name, capsys):
    assert run(ROOT / "resources" / "lessons" / f"{name}.md", "--check") == 0
    assert capsys.readouterr().out == ""


def test_check_names_every_fault(tmp_path, capsys):
    assert run(written(tmp_path, EXAMPLE), "--check") == 0
    text = (
        EXAMPLE.replace("{{count}}", "{{cuont}}")
        .replace("\\le kR^2", "\\le \\nrom{R}")
        .replace("point:A,C", "point:A,Q")
        .replace("- [ ] n - 1", "- [ ] ceil(n - 1/2)")
        .replace("- [x] Nothing", "- [ ] Nothing")
    )
    assert run(path := written(tmp_path, text), "--check") == 1
    printed = capsys.readouterr().out.splitlines()
    lines = text.splitlines()
    wrong = "point:A,Q", "cuont", "begin{align", "ceil(n -", "::: choice"
    numbers = [next(at for at, line in enumerate(lines, 1) if mark in line) for mark in wrong]
    assert [line.split(": ")[0] for line in printed] == [f"{path}:{at}" for at in numbers]


def test_check_gives_the_line_of_a_saved_scene(tmp_path, capsys):
    scenes = (*LESSON.scenes, Scene(title="Last", note="$\\nosuch$"))
    save(path := tmp_path / "a.statlearn", Lesson("pac", {}, scenes))
    assert run(path, "--check") == 1
    line = path.read_text("utf-8").splitlines().index('   "title": "Last",')
    assert capsys.readouterr().out.startswith(f"{path}:{line}: Scene 6: ")


def test_the_manuals_example_has_no_fault(tmp_path):
    page = (ROOT / "docs" / "lessons-as-text.md").read_text(encoding="utf-8")
    path = written(tmp_path, page.split("````")[1].removeprefix("markdown\n"))
    assert run(path, "--check") == 0 and len(scenes_in(path)) == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(" {#in-a-row}", "", "{#three-in-a-row}"), ("{{H}}", "{{h}}", "lesson.md:45: {{h}}")],
)
def test_a_task_without_an_id_or_with_a_fault_is_not_handed_out(tmp_path, capsys, old, new, cause):
    copy = tmp_path / "copy.statlearn"
    assert run(path := written(tmp_path, EXAMPLE.replace(old, new)), "--student-copy", copy) == 1
    assert cause in capsys.readouterr().err and not copy.exists()
    assert run(path, "--check") == 1
    assert run(written(tmp_path, EXAMPLE), "--student-copy", copy) == 0
