"""PDFs of slides. What each fixture holds can be read in lecture.tex, or in any PDF viewer."""

from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from msgspec.structs import replace

from slide_files import frame, words_at, written_pdf
from statlearn_app.drawing.image import Image
from statlearn_app.lesson.scene import MOST_SCENES, Printed, Scene
from statlearn_app.teaching import numbering
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.importing import deck, pictures
from statlearn_app.text import notes
from statlearn_core import InputError

HERE = Path(__file__).parent
LECTURE = [
    ("1", "Shattering", 3),
    ("2", "Example", 1),
    ("3", "Théorème de Červonenkis", 1),
    ("4", "Example", 1),
    ("4", "An aside", 1),
    ("5", "Margins", 1),
]


@cache
def read(name):
    return deck.scenes_of((HERE / f"{name}.pdf").read_bytes())


def outline(scenes):
    return [(one.printed.label, one.title, len(notes.breaks(one.note)) + 1) for one in scenes]


def pixels(picture):
    return np.asarray(PIL.Image.open(BytesIO(picture.data)).convert("RGB")).astype(int)


def has_red(picture):
    red, green, blue = pixels(picture).transpose(2, 0, 1)
    return bool(((red > 200) & (green < 90) & (blue < 90)).any())


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("lecture", LECTURE),
        ("overlays", [("1", "Shattering", 3), ("2", "Sauer", 1), ("3", "The VC bound", 1)]),
        ("headline", [("1", "Shattering", 1), ("2", "Sauer", 1), ("3", "The VC bound", 1)]),
        ("cropped", [("1", "Cropped page", 1)]),
        ("notes_right", [("1", "Shattering", 1), ("2", "The growth function", 1)]),
    ],
)
def test_a_frame_is_a_scene_with_its_title_number_and_steps(name, wanted):
    assert outline(read(name)) == wanted


@pytest.mark.sample(1)
@pytest.mark.parametrize("name", ["notes-left", "notes-above", "notes-pages"])
def test_beamers_notes_go_only_to_the_speaker(name):
    """The notes are written in red, and nothing on a slide is."""
    scenes = read(name)
    assert outline(scenes) == LECTURE
    private = [[has_red(one) for one in scene.pictures_in([scene.speaker])] for scene in scenes]
    assert private == [[True], [], [True], [], [], []]
    assert notes.plain_lines(scenes[0].speaker) == ["Step 1:", "[Picture: Ask the class first.]"]
    handed_out = [one for scene in student_copy(scenes).scenes for one in scene.pictures]
    assert len(handed_out) == 8 and not any(map(has_red, handed_out))
    assert all(abs(pixels(one).shape[1] - 1440) < 3 for one in handed_out)


def test_notes_written_after_their_frames_leave_steps_and_numbers_alone():
    rest = [(str(int(label) + 2), title, steps) for label, title, steps in LECTURE]
    assert outline(read("notes-after")) == [("1", "Aims", 1), ("2", "Plan", 1), *rest]


@pytest.mark.parametrize(
    ("name", "cause"), [("notes-only", "only Beamer's notes"), ("notes-paper", "on paper")]
)
def test_notes_that_cannot_be_kept_from_the_class_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        read(name)
    with pytest.raises(InputError, match=cause):
        pictures.as_held((HERE / f"{name}.pdf").read_bytes(), 1)


def test_slides_on_paper_without_notes_are_taken():
    assert sum(len(scene.pictures) for scene in read("paper")) == 4


@pytest.mark.parametrize("name", ["notes-left", "notes-above", "notes_right"])
def test_a_page_that_a_source_names_is_only_its_slide(name):
    held = Image("page", pictures.as_held((HERE / f"{name}.pdf").read_bytes(), 1))
    assert not has_red(held) and pixels(held).shape[:2] == pytest.approx((1080, 1440), abs=3)


def test_a_source_cannot_name_a_page_of_notes():
    data = (HERE / "notes-pages.pdf").read_bytes()
    assert not has_red(Image("page", pictures.as_held(data, 3)))
    with pytest.raises(InputError, match="Page 2 holds only Beamer's notes"):
        pictures.as_held(data, 2)


def test_a_notes_half_is_known_without_beamers_marks():
    scene = read("notes_right")[0]
    assert "NOTE TO SELF" in scene.speaker
    assert abs(pixels(scene.pictures[0]).shape[1] - 1440) < 3


LEFT, RIGHT = frame("Wide", "on the left"), words_at(400, 190, 11, "on the right")


@pytest.mark.parametrize(
    ("page", "size"),
    [
        (LEFT, (726, 272)),
        (LEFT + RIGHT + words_at(340, 100, 11, "across the middle"), (726, 272)),
        ("1 1 0 rg 0 0 726 272 re f 0 g " + LEFT + RIGHT, (726, 272)),
        (LEFT + words_at(600, 190, 11, "a second column"), (1024, 384)),
        ("0 700 595 142 re f " + LEFT, (595, 842)),
    ],
    ids=["one side", "crossing", "ground", "two columns", "letterhead"],
)
def test_a_page_without_notes_is_not_cut(page, size):
    (scene,) = deck.scenes_of(written_pdf(page, size=size))
    height, width, _ = pixels(scene.pictures[0]).shape
    assert scene.speaker == "" and width / height == pytest.approx(size[0] / size[1], 0.01)


def test_two_of_beamers_slides_on_a_sheet_of_paper_are_no_slide_and_notes():
    sheet = written_pdf(
        words_at(50, 700, 20, "One") + words_at(50, 300, 20, "Two"), size=(595, 842)
    )
    marked = sheet.replace(b"/Catalog", b"/Catalog/Dests<</Navigation1[3 0 R/Fit]>>")
    assert deck.scenes_of(marked)[0].speaker == ""


def test_a_comment_is_a_speaker_note_and_has_no_icon():
    (scene,) = read("annot")
    assert scene.speaker == "Say: ask the class first"
    assert (pixels(scene.pictures[0])[180:320, 1160:1300] == 255).all()  # where the icon would be


def test_a_comment_is_shown_as_it_was_typed():
    lines = ["# $5 and $6, *x* [[y]] {{z}}", "- ![a](slide-1) <b>", "\\pause", "1. \\(a\\) `c` |"]
    typed = "\r".join(lines).encode().hex()
    comment = f"/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents<{typed}>>>]"
    (scene,) = deck.scenes_of(written_pdf(frame("A"), frame("A"), labels="1 1", extra=comment))
    assert notes.plain_lines(scene.speaker) == lines


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Théorème à Červonenkis — ε".encode(), "Théorème à Červonenkis — ε"),
        ("Größe".encode(), "Grö\ufffde"),
        ("Théorème".encode("latin-1"), "Théorème"),
        ("\ufeffé ß ε".encode("utf-16-be"), "é ß ε"),
    ],
)
def test_a_comment_keeps_its_accents(written, shown):
    comment = f"/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents<{written.hex()}>>>]"
    assert deck.scenes_of(written_pdf(frame("A"), extra=comment))[0].speaker == shown


def test_a_title_is_no_running_head_and_no_footer():
    theme = words_at(20, 258, 15, "Machine Learning") + words_at(20, 8, 20, "Autumn term")
    pages = [theme + frame(title, f"about {title}") for title in ("One", "Two", "Three")]
    scenes = deck.scenes_of(written_pdf(*pages, words_at(20, 8, 20, "Autumn term")))
    assert [scene.title for scene in scenes] == ["One", "Two", "Three", "Slide 4"]


def test_a_turned_page_has_its_title():
    page = "0 1 -1 0 272 0 cm " + frame("Turned", "some words")
    (scene,) = deck.scenes_of(written_pdf(page, size=(272, 363), extra="/Rotate 90"))
    assert scene.title == "Turned"


def test_the_limit_counts_frames_and_not_pages():
    pages = [frame("A"), frame("A", "more"), frame("B")]
    assert len(deck.scenes_of(written_pdf(*pages, labels="1 1 2"), room=2)) == 2
    with pytest.raises(InputError, match=f"too many slides: 501.*{MOST_SCENES}"):
        deck.scenes_of(written_pdf(*[""] * 501))


def test_a_source_can_name_one_page():
    data = written_pdf("1 0 0 rg 0 0 363 272 re f", "0 0 1 rg 0 0 363 272 re f")
    assert PIL.Image.open(BytesIO(pictures.as_held(data, 2))).getpixel((9, 9)) == (0, 0, 255)
    for page, cause in ((None, "Say which"), (3, "no page 3"), (0, "no page 0")):
        with pytest.raises(InputError, match=cause):
            pictures.as_held(data, page)


def lesson_of(text):
    """Such as "a1 - a2": two slides of the deck a, with a lab between them."""
    own = Scene(title="")
    return tuple(replace(own, printed=Printed(w[0], w[1:])) if w[1:] else own for w in text.split())


def test_scenes_between_slides_take_no_number_from_them():
    scenes = lesson_of("- a1 a2 - - a3")
    assert numbering.labels(scenes) == ["0a", "1", "2", "2a", "2b", "3"]
    assert [numbering.place(scenes, at) for at in (3, 5)] == ["2a / 3", "3 / 3"]
    assert [numbering.find(scenes, typed, 0) for typed in (1, 3, 4)] == [1, 5, None]


def test_a_typed_number_keeps_to_its_deck_and_then_goes_round():
    scenes = lesson_of("a1 a2 b1 - b2")
    assert [numbering.find(scenes, 2, present) for present in range(5)] == [1, 4, 4, 4, 1]


def test_a_lesson_with_few_slides_counts_its_scenes():
    scenes = lesson_of("- - - - a7")
    assert numbering.labels(scenes) == list("12345") and numbering.place(scenes, 4) == "5 / 5"
