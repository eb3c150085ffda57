"""A source in the window: followed, edited, saved and copied from."""

import random
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QFileDialog

from homework import hand_in, scores_of
from sources import EXAMPLE, png, scenes_in, written
from statlearn_app.lesson.marking_record import HandMark, MarkingRecord
from statlearn_app.lesson.wording import worded
from statlearn_app.shell.files.reading import read_lesson
from statlearn_app.teaching import built_in
from statlearn_app.teaching.authoring.macros_dialog import MacrosDialog
from statlearn_app.text.notes import plain_lines
from statlearn_core import InputError

FIRST = "## Four points {#four-points}"


@pytest.fixture
def path(user, tmp_path):
    user.window.lessons.protect(tmp_path / "autosave")
    user.open_file(path := written(tmp_path, EXAMPLE))
    return path


def scenes(user):
    return user.window.workspace.document.state


def save_elsewhere(user, path, old, new):
    """As an editor does, by a new file that takes the old one's place."""
    text = path.read_text()
    assert old in text
    with user.qtbot.waitSignal(user.window.lessons.follower.changed):
        written(path.parent, text.replace(old, new), "new.tmp").replace(path)
    user.wait()


def rename(user, at, title):
    document = user.window.workspace.document
    renamed = [
        replace(one, title=title) if k == at else one for k, one in enumerate(document.state)
    ]
    document.edit(tuple(renamed), "Rename scene")


@pytest.mark.sweep
def test_the_stage_follows_the_file_and_keeps_its_place(user, path):
    workspace = user.window.workspace
    workspace.study(1)
    user.press("PgDown")
    save_elsewhere(user, path, FIRST, f"## Before\n\n{FIRST}")
    assert workspace.stage.place == (2, 1) and "3 / 5" in workspace.stage.count.text()
    save_elsewhere(user, path, "After $k$", "Following $k$")
    assert workspace.stage.place == (2, 1)
    assert workspace.stage.shown.note.text.startswith("Following")
    assert not user.window.isWindowModified()


@pytest.mark.sweep
def test_a_what_if_outlasts_a_change_to_another_scene(user, path):
    user.window.workspace.present()
    user.wait()
    user.drag((2, 2), (1, 1))
    save_elsewhere(user, path, "Nothing", "Not much")
    assert user.points.xy[1].tolist() == pytest.approx([1, 1], abs=0.05)
    assert scenes(user)[3].offered[1] == "Not much"


def test_the_lab_of_the_chosen_scene_follows(user, path):
    save_elsewhere(user, path, "(-2, 2) +", "(-3, 1) +")
    assert user.points.xy[0].tolist() == [-3, 1] and not user.window.isWindowModified()


@pytest.mark.sweep
def test_a_fault_keeps_the_last_good_version(user, path):
    before, notice = scenes(user), user.window.notice
    save_elsewhere(user, path, "```toml shattering", "```toml shatering")
    assert scenes(user) == before and notice.label.text().startswith("lesson.md:13: There is no")
    rename(user, 1, "Mine")
    broken = path.read_text()
    user.press("Ctrl+S")
    assert path.read_text() == broken and "Mend this first" in notice.label.text()
    save_elsewhere(user, path, "```toml shatering\n", "```toml shattering\nk = 2\n")
    assert (scenes(user)[0].views[0].state.k, scenes(user)[1].title) == (2, "Mine")
    assert notice.isHidden()


@pytest.mark.sweep
def test_no_fault_is_shown_to_a_class(user, path):
    user.window.workspace.present()
    save_elsewhere(user, path, "::: notes", "::: note")
    assert user.window.notice.isHidden()
    user.window.workspace.stop_presenting()
    user.qtbot.waitUntil(user.window.notice.isVisible)


@pytest.mark.sweep
def test_an_included_file_and_a_picture_are_followed(user, tmp_path):
    path = written(tmp_path, "{{< include a.md >}}", a_md="## A\n![](b.png)", b_png=png("red"))
    user.open_file(path)
    save_elsewhere(user, tmp_path / "a.md", "## A", "## B")
    (tmp_path / "b.png").write_bytes(png("blue"))
    user.qtbot.waitUntil(lambda: scenes(user)[0].pictures[0].data == png("blue"))
    assert scenes(user)[0].title == "B"


def test_saving_keeps_a_change_that_was_not_yet_seen(user, path):
    rename(user, 1, "Mine")
    assert user.window.isWindowModified()
    path.write_text(theirs := EXAMPLE.replace("Nothing", "No more"))
    user.press("Ctrl+S")
    assert path.read_text() == theirs.replace("A proof in steps", "Mine")
    assert not user.window.isWindowModified()


@pytest.mark.sample(1)
@pytest.mark.parametrize("answer", ["Cancel", "Replace it", "take"])
def test_a_clash_loses_only_the_version_that_is_given_up(user, path, answer):
    rename(user, 1, "Mine")
    rename(user, 2, "Also mine")
    path.write_text(EXAMPLE + "\n## Also theirs\n")
    save_elsewhere(user, path, "A proof in steps", "Theirs")
    assert "changed or removed “A proof in steps” in lesson.md" in user.window.notice.label.text()
    if answer == "take":
        user.push(user.window.notice.remedy)
    else:
        with user.replying(answer):
            user.press("Ctrl+S")
    expected = {"Cancel": ("Mine", "Theirs"), "Replace it": ("Mine",) * 2, "take": ("Theirs",) * 2}
    assert (scenes(user)[1].title, scenes_in(path)[1].title) == expected[answer]
    assert (scenes(user)[2].title, scenes_in(path)[-1].title) == ("Also mine", "Also theirs")


def test_undo_takes_back_no_change_from_the_file(user, path):
    history = user.window.workspace.document.undo_stack
    rename(user, 1, "Mine")
    user.press("Ctrl+S")
    save_elsewhere(user, path, "After $k$", "Following $k$")
    save_elsewhere(user, path, FIRST, f"## Before\n\n{FIRST}")
    theirs = path.read_text()
    history.undo()
    user.press("Ctrl+S")
    assert path.read_text() == theirs.replace("Mine", "A proof in steps")
    history.redo()
    user.press("Ctrl+S")
    assert path.read_text() == theirs


def test_a_new_figure_is_no_clash(user, tmp_path):
    user.open_file(path := written(tmp_path, "## A\n![](b.png)\n", b_png=png("red")))
    rename(user, 0, "B")
    (tmp_path / "b.png").write_bytes(png("blue"))
    user.qtbot.waitUntil(lambda: scenes(user)[0].pictures[0].data == png("blue"))
    user.press("Ctrl+S")
    assert path.read_text() == "## B\n![](b.png)\n"


def test_marks_by_hand_are_kept_beside_the_source(user, path):
    marking, mark = user.window.workspace.marking, HandMark("ann", "in-a-row", "abc", share=0.5)
    marking.edit(replace(marking.state, by_hand=(mark,)), "Mark")
    assert user.window.isWindowModified() and user.window.lessons.save()
    assert path.read_text() == EXAMPLE and not user.window.isWindowModified()
    save_elsewhere(user, path, "::: choice", "::: choice {points=2}")
    assert read_lesson(path).lesson.marking == MarkingRecord({"in-a-row": 2}, (mark,))
    beside = path.with_name("lesson.marks.statlearn")
    beside.write_text(anothers := beside.read_text().replace("ann", "bob"))
    marking.edit(replace(marking.state, by_hand=()), "Mark")
    with user.replying("Cancel") as asked:
        assert not user.window.lessons.save()
    assert beside.name in asked[0] and beside.read_text() == anothers


def test_a_source_with_a_fault_can_be_opened_again(user, tmp_path):
    user.open_file(path := written(tmp_path, "## A {.run}"))
    assert "lesson.md:1" in user.window.notice.label.text()
    path.write_text("## A")
    user.push(user.window.notice.remedy)
    user.wait()
    assert user.window.lessons.path == path


def test_the_editor_warns_of_a_name_that_nothing_declares(user, path):
    panel = user.window.workspace.panel
    panel.edit.trigger()
    panel.editor.note.setPlainText("{{cuont}}")
    assert "{{cuont}} is no number" in panel.editor.problem.markup
    panel.editor.abandon()


@pytest.mark.sweep
def test_a_change_waits_for_the_scene_editor(user, path):
    panel = user.window.workspace.panel
    panel.edit.trigger()
    panel.editor.title.setText("Mine")
    save_elsewhere(user, path, FIRST, f"## Before\n\n{FIRST}")
    panel.editor.confirm.click()
    user.qtbot.waitUntil(lambda: len(scenes(user)) == 5)
    user.window.lessons.save()
    assert path.read_text() == EXAMPLE.replace(FIRST, "## Before\n\n## Mine {#four-points}")


def test_work_in_the_labs_is_not_dropped_unasked(user, path):
    user.click((0, 1))
    user.press("Ctrl+S")
    assert path.read_text() == EXAMPLE and user.window.isWindowModified()
    with user.replying("Cancel") as asked:
        assert not user.window.close()
    assert "cannot hold your work in the labs" in asked[0]
    with user.replying("Save as…"), user.answering(kept := path.with_suffix(".statlearn")):
        assert user.window.close()
    assert len(read_lesson(kept).lesson.labs["shattering"].state.points) == 5


def test_a_captured_lab_is_saved_with_its_scene(user, path):
    user.click((0, 1))
    user.press("Ctrl+K", "Ctrl+S")
    assert len(scenes_in(path)[1].views[0].state.points) == 5
    assert not user.window.isWindowModified()


def test_a_removed_source_is_asked_about(user, path):
    with user.qtbot.waitSignal(user.window.lessons.follower.changed):
        path.unlink()
    assert len(scenes(user)) == 4 and user.window.isWindowModified()
    with user.answering(path):
        user.press("Ctrl+S")
    assert path.read_text() == EXAMPLE and not user.window.isWindowModified()


@pytest.mark.sample(1)
@pytest.mark.parametrize("is_changed", [False, True])
def test_restored_work_never_undoes_a_later_change(user, path, is_changed):
    rename(user, 1, "Mine")
    user.window.lessons.autosave.write()
    user.leave(killed=True)
    path.write_bytes((EXAMPLE + "\n## Later\n" * is_changed).encode())
    user.arrive()
    user.window.lessons.protect(path.parent / "autosave")
    user.push(user.window.offer.answers["Restore it"])
    assert scenes(user)[1].title == "Mine" and user.window.isWindowModified()
    assert user.window.lessons.path == (None if is_changed else path)


def test_a_lesson_is_saved_as_text_and_then_followed(user, tmp_path):
    user.press("Ctrl+K")
    with user.answering(tmp_path / "new"):
        assert user.window.lessons.save_as_text()
    save_elsewhere(user, tmp_path / "new.md", "## Labellings", "## Three")
    assert scenes(user)[0].title == "Three"


@pytest.mark.sweep
def test_a_copied_lab_is_right_wherever_it_is_pasted(user, path):
    save_elsewhere(user, path, "```toml shattering\n", '```toml shattering\nfamily = "discs"\n')
    view = user.open("shattering", family="halfplanes", only_impossible=True)
    user.window.menus.copy_lab.trigger()
    block, state = QApplication.clipboard().text(), view.state
    save_elsewhere(user, path, "::: notes", f"{block}\n::: notes")
    save_elsewhere(user, path, "After $k$", f"{block}\nAfter $k$")
    assert scenes(user)[0].views[1].state == scenes(user)[1].views[0].state == state


@pytest.mark.sweep
def test_a_built_in_scene_is_copied_with_its_picture(user, path):
    workspace, lecture = user.window.workspace, built_in.scenes_of("pac-learning")
    at = next(at for at, scene in enumerate(lecture) if scene.pictures)
    workspace.study_built_in("pac-learning")
    workspace.stage.jump_to(at)
    user.window.menus.copy_scene.trigger()
    assert QApplication.clipboard().text().startswith(f"## {lecture[at].title}")
    user.press("Ctrl+V")
    user.wait()
    user.window.lessons.save()
    assert replace(scenes_in(path)[1], macros=()) == lecture[at]


@pytest.mark.sweep
def test_copied_scenes_bring_the_macros_that_they_need_and_take_no_id(user, path):
    workspace = user.window.workspace
    workspace.panel.list.choose([1, 3])
    workspace.panel.list.setFocus()
    user.press("Ctrl+C")
    workspace.panel.select(0)
    user.press("Ctrl+V")
    user.wait()
    assert [one.id for one in scenes(user)[3:]] == ["ceiling", "perfect-fit", "in-a-row"]
    assert scenes(user)[2].id not in ("", "in-a-row")
    with user.replying("Discard"):
        user.press("Ctrl+N")
    user.press("Ctrl+V")
    user.wait()
    assert [bool(one.macros) for one in scenes(user)] == [True, False]


def test_pasted_text_becomes_scenes(user):
    user.paste("## One\nWords\n## Two\n::: notes\nQuiet\n:::")
    assert [(one.title, one.speaker) for one in scenes(user)] == [("One", ""), ("Two", "Quiet")]
    user.paste("## One\n::: nots\n:::")
    assert len(scenes(user)) == 2 and "Line 2" in user.window.notice.label.text()


def test_macros_are_pasted_into_a_saved_lesson(user, tmp_path):
    user.paste("## One\n$\\R$")
    user.window.workspace.commands.macros.trigger()
    dialog = user.window.findChild(MacrosDialog)
    dialog.text.setPlainText("\\usepackage{amssymb}\n\\newcommand{\\R}{\\mathbb{R}}")
    dialog.confirm.click()
    user.window.workspace.capture()
    user.window.lessons.save_to(path := tmp_path / "a.statlearn")
    first, second = read_lesson(path).lesson.scenes
    assert first.macros == second.macros and "mathbb" in first.macros[0]
    assert path.read_text("utf-8").count("mathbb") == 1


def test_an_older_version_is_not_handed_out(user, path):
    path.write_text(EXAMPLE.replace("- [x] n", "- [x] m"))
    user.window.menus.homework.make_copy()
    assert user.window.menus.homework.dialog is None
    assert "lesson.md:47" in user.window.notice.label.text()


def test_what_a_task_is_worth_follows_the_file(user, path):
    marking = user.window.workspace.marking
    marking.edit(replace(marking.state, points={"perfect-fit": 4}), "Weigh")
    save_elsewhere(user, path, "::: choice", "::: choice {points=2}")
    assert marking.state.points == {"perfect-fit": 4, "in-a-row": 2}
    save_elsewhere(user, path, " {points=2}", "")
    user.press("Ctrl+S")
    assert path.read_text() == EXAMPLE.replace("::: number", "::: number {points=4}")


@pytest.mark.sample(1)
@pytest.mark.parametrize("seed", range(6))
def test_no_word_from_either_side_is_lost(user, path, seed):
    """Each side writes into scenes of its own, while the window also moves and adds scenes."""
    draw, workspace = random.Random(seed), user.window.workspace
    panel, follower, words = workspace.panel, user.window.lessons.follower, []
    for turn in range(25):
        word, action = f"word{turn}x", draw.choice("tttoomasvp")
        if action == "t":
            old = draw.choice(["Four points have", "After $k$"])
            path.write_text(path.read_text().replace(old, f"{old} {word}", 1))
            words.append(word)
            if draw.random() < 0.5:
                follower.catch_up()
        elif action == "o":
            at = [one.id for one in scenes(user)].index(draw.choice(["perfect-fit", "in-a-row"]))
            rename(user, at, f"{scenes(user)[at].title} {word}")
            words.append(word)
        elif action in "ma":
            workspace.leave()
            panel.select(draw.randrange(len(scenes(user))))
            (
                draw.choice([panel.up, panel.down])
                if action == "m"
                else workspace.commands.capturing
            ).trigger()
        elif action == "s":
            assert user.window.lessons.save()
        else:
            workspace.study() if action == "v" else workspace.present()
            user.press("PgDown")
        user.wait()
    assert user.window.lessons.save()
    assert all(path.read_text().count(word) == 1 for word in words)
    assert scenes_in(path) == scenes(user)


@pytest.mark.sweep
def test_a_deleted_scene_comes_back_as_it_was_typed(user, tmp_path):
    two = (
        "```latex macros\n\\def\\R{C}\n```\n\n## B\n\n```latex macros\n\\def\\R{R}\n```\n\n"
        "```toml margins\npoints = { file = 'p.csv' } # mine\n```\n\n$\\R$ ![](../m.png)\n\n## C\n"
    )
    text = "```latex macros\n\\def\\R{R}\n```\n## A\n{{< include w/two.md >}}\n"
    table = "x,y,label\n1,2,1\n2,1,-1\n"
    user.open_file(path := written(tmp_path, text, w__two_md=two, w__p_csv=table, m_png=png("red")))
    assert plain_lines(worded(scenes(user)[1]).note)[0].startswith("R ")
    workspace = user.window.workspace
    workspace.panel.select(1)
    workspace.panel.delete.trigger()
    user.press("Ctrl+S")
    workspace.document.undo_stack.undo()
    user.press("Ctrl+S")
    assert (path.read_text(), (tmp_path / "w" / "two.md").read_text()) == (text, two)


@pytest.mark.sweep
def test_undo_stays_at_its_scene_after_a_change_from_the_file(user, path):
    workspace = user.window.workspace
    rename(user, 2, "Mine")
    save_elsewhere(user, path, "Nothing", "No more")
    workspace.document.undo_stack.undo()
    assert workspace.panel.number == 2


@pytest.fixture
def marks(user, path):
    """The marks of one student, who has answered nothing."""
    (folder := path.parent / "in").mkdir()
    hand_in(folder / "ann.statlearn", "Ann", (), scenes(user))
    with patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(folder)):
        user.window.menus.homework.mark_folder()
    return user.window.menus.homework.dialog


@pytest.mark.sweep
def test_no_marks_leave_while_the_source_has_a_fault(user, path, marks):
    save_elsewhere(user, path, "{#ceiling}", "{#ceiling")
    with pytest.raises(InputError, match=r"lesson\.md:27"):
        marks.book.if_up_to_date(bytes)
    save_elsewhere(user, path, "{#ceiling", "{#ceiling}")
    assert marks.book.if_up_to_date(bytes) == b""


def test_a_mark_by_hand_follows_its_task_to_another_id(user, path, marks):
    scores = marks.book.scores
    given = scores.given(scores.submissions[0], scores.tasks[1], 0.5)
    marks.book.edit(scores.with_hand_marks([given]), "Mark")
    marks.saving.trigger()
    assert "lesson.marks.statlearn" in marks.status.markup
    path.write_text(EXAMPLE.replace("#in-a-row", "#q2"))
    again = scores_of(path.parent / "in", read_lesson(path).lesson)
    assert again.total(again.submissions[0]) == 0.5


@pytest.mark.sweep
def test_the_scene_at_which_a_lesson_was_left_is_the_one_on_show(user, tmp_path):
    views = (f'## S{x}\n\n```toml margins\npoints = "({x}, 0) +, (0, 1) -"\n```\n' for x in (1, 2))
    user.open_file(path := written(tmp_path, "\n".join(views)))
    panel = user.window.workspace.panel
    user.press("F5", "End", "Esc")
    assert (panel.number, user.points.xy[0, 0]) == (1, 2) and not user.window.isWindowModified()
    user.press("Ctrl+N")
    user.open_file(path)
    assert (panel.number, user.points.xy[0, 0]) == (1, 2) and not user.window.isWindowModified()
    user.place([(7, 7)], [1])
    user.press("F5", "Home", "Esc")
    assert user.points.xy.tolist() == [[7, 7]]  # which no scene holds


@pytest.mark.sweep
def test_r_clears_a_chosen_answer_but_keeps_a_construction_and_so_the_star(user, tmp_path):
    question = "## Ask\n\n::: choice\nWhich?\n\n- [x] This\n- [ ] That\n:::\n\n"
    lab = '```toml perceptron\npoints = "(2, 2) +, (-2, -2) -"\n```\n\n'
    path = written(tmp_path, f"{question}## Build\n\n{lab}::: task {{goal=spoil}}\n:::\n")
    user.window.lessons.protect(tmp_path / "autosave")
    user.open_file(path)
    user.press("F5")
    user.wait()
    user.push(user.window.workspace.stage.panel.answers.options[0])
    assert user.window.isWindowModified()
    user.press("R")
    assert not user.window.isWindowModified()
    user.press("End")
    user.wait()
    user.click((1, 0))
    user.press("R", "Esc")
    assert user.window.isWindowModified()
    with user.replying("Discard") as asked:
        user.open_file(path)
    assert "cannot hold your answers" in asked[0] and not user.window.isWindowModified()
