"""What becomes of the numbers that a scene writes out, once its lab is changed."""

import pytest
from msgspec.structs import replace

from statlearn_app.labs import registry
from statlearn_app.lesson.scene import SavedLab, Scene
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.text import notes
from statlearn_app.text.fixed_numbers import fixed_numbers
from trying import source_of

CAVEAT = "Fixed numbers are for the example as it was. R brings it back."


def scene(note, **fields):
    """Its line is −2x₁ + x₂ − 1 = 0, and D = (−1, −2) is a − point."""
    state = replace(registry.model_of("margins").initial(), page="compare")
    return Scene(title="A line", lab="margins", note=note, views=(SavedLab(state),), **fields)


def labels(user):
    return [callout.words for callout in user.view.canvas.callouts.wanted]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (r"They weigh $\varepsilon=\frac18$.", {8}),
        (r"Take $w=(0,1),\ b=-2$.", {0, 1, 2}),
        ("It takes 2 of 1,000 updates, or 0.2%.", {2, 1000, 0.2}),
        (r"$x_3^4+2\,w\cdot z\le 0$, and $f(x)=0$", set()),
        ("**1.** Say +1 or −1 (Radon, 1921).", set()),
        ('[Here](place:3,4 "at 5") it is {{x1_A}}.', set()),
    ],
)
def test_only_quantities_are_fixed_numbers(text, numbers):
    assert fixed_numbers(text) == numbers


def test_a_drag_takes_fixed_labels_away_and_the_footer_says_why_the_text_is_dim(user):
    live = '[](point:D "{{label_D}}, {{x2_D}}, {{score_D}}, {{functional_D}}")'
    stage = user.present(scene(f'A has margin 4. [](point:A "4") [](point:B "$x_2$") {live}'))
    note = stage.shown.note
    words, place = note.shown_text, note.geometry()
    assert labels(user) == ["4", "x₂", "−1, −2, −1, 1"] and not stage.footer.caveat
    user.drag((-1, -2), (-1, 2))
    assert labels(user) == ["x₂", "−1, 2, 3, −3"]
    assert note.is_dimmed and stage.footer.caveat == CAVEAT
    assert notes.plain_lines(note.shown_text) == notes.plain_lines(words)
    assert note.geometry() == place
    user.press("R")
    assert labels(user)[0] == "4" and not (note.is_dimmed or stage.footer.caveat)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("note", "is_dimmed"),
    [("There are 8 points.", False), ("Take $b=-1$.", True), ("The margin is 0.45.", True)],
)
def test_an_offered_control_counts_only_if_it_changes_a_fixed_number(user, note, is_dimmed):
    stage = user.present(scene(note, controls=("b",)))
    user.view.document.edit(replace(user.view.state, b=-4), "Shift")
    wait_while(lambda: stage.busy, lambda: None)
    assert stage.shown.note.is_dimmed == is_dimmed


CHAPTER = """\
# Margins

## A line

```toml margins
points = "(-2, 1) +, (2, -1) -, (0, 3) +, (-1, -2) -"
page = "compare"
```

The margin is 0.447. [](point:D "a near miss") [](point:A "far off")

{}
## After

The end.
"""
TRY_IT = '::: try\nMove [B](point:B "this one").\n\n- [x] changed\n  Good.\n:::\n'


@pytest.mark.sweep
def test_a_chapter_dims_the_passage_in_hand_and_drops_the_label_of_a_moved_point(user, tmp_path):
    user.open_file(source_of(tmp_path, CHAPTER.format("")))
    user.window.workspace.study(0)
    user.wait()
    section = user.window.workspace.stage.reader.column.section
    assert labels(user) == ["a near miss", "far off"] and not section.note.is_dimmed
    user.drag((-1, -2), (-1, 2))
    user.wait()
    assert labels(user) == ["far off"] and section.note.caveat == CAVEAT
    user.press("R")
    user.wait()
    assert labels(user)[0] == "a near miss" and not section.note.is_dimmed
    user.drag((-1, -2), (-1, 2))
    user.window.workspace.stage.go_to(1)
    user.wait()
    assert not section.note.is_dimmed


@pytest.mark.sweep
def test_a_passage_that_invites_a_change_keeps_its_ink_and_its_label(user, tmp_path):
    user.open_file(source_of(tmp_path, CHAPTER.format(TRY_IT)))
    user.window.workspace.study(0)
    user.wait()
    section = user.window.workspace.stage.reader.column.section
    user.drag((2, -1), (1, -1))
    user.wait()
    assert "Good." in section.trying.reply.text and not section.note.is_dimmed
    assert "this one" in labels(user)
