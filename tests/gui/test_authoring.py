"""Slides are written in the editor, and pictures and PDFs are brought in."""

import json
from io import BytesIO

import numpy as np
import PIL.Image
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from printed import handout
from slide_files import RED, blank_pdf, file_of, locked_pdf, pdf_of
from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.lesson.scene import LARGEST_PICTURE, Lesson, Scene
from statlearn_app.teaching.authoring.rows import gathered, shifted
from statlearn_app.teaching.authoring.writing import TextBox, a_line_at_a_time
from statlearn_app.teaching.importing import deck, pictures
from statlearn_core import InputError
from statlearn_core.progress import Interrupted, watching


def stored(picture, kind="PNG", **options):
    return PIL.Image.open(BytesIO(pictures.from_bytes(file_of(picture, kind, **options))))


def slides(user, *titles):
    user.window.workspace.add_scenes([Scene(title=t, note=t) for t in titles], "Set up")
    return user.window.workspace.panel


def titles(user):
    return [scene.title for scene in user.window.workspace.document.state]


def test_pictures_come_upright_in_rgb_and_on_white():
    photo, exif = PIL.Image.new("RGB", (40, 20)), PIL.Image.Exif()
    photo.paste("white", (0, 0, 20, 20))
    exif[274] = 6  # a quarter turn clockwise, so its left becomes its top
    upright = stored(photo, "JPEG", exif=exif)
    assert upright.size == (20, 40) and not upright.getexif()
    assert upright.getpixel((10, 5))[0] > 250 and upright.getpixel((10, 35))[0] < 5
    for mode, colour, kind, expected in [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 51), "PNG", (204, 204, 204)),
        ("CMYK", (255, 0, 0, 0), "JPEG", (0, 255, 255)),
        ("I;16", 257 * 100, "PNG", (100, 100, 100)),
    ]:
        got = stored(PIL.Image.new(mode, (8, 8), colour), kind).getpixel((4, 4))
        assert got == pytest.approx(expected, abs=1), mode


@pytest.mark.sweep
def test_the_least_compressible_picture_fits_a_scene():
    noise = np.random.default_rng(0).integers(0, 2, (1440, 2560, 3), np.uint8) * 255
    assert len(pictures.from_bytes(file_of(PIL.Image.fromarray(noise), "BMP"))) <= LARGEST_PICTURE
    assert stored(PIL.Image.new("L", (5120, 100))).size == (2560, 50)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: RED[:60], "damaged"),
        (lambda: RED[:12], "damaged"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "how large"),
        (lambda: b"x,y\n1,2", "no PNG, JPEG"),
        (lambda: file_of(PIL.Image.new("1", (9000, 9000)))[:200], "80 million"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        pictures.from_bytes(make())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: blank_pdf(1)[:100], "damaged"),
        (locked_pdf, "password"),
        (lambda: blank_pdf(0), "no pages"),
        (lambda: blank_pdf(1, (100, 4000)), "Page 1 measures 100 × 4,000"),
        (lambda: blank_pdf(4), "too many slides: 4.*room for at most 3"),
    ],
)
def test_a_bad_pdf_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        deck.scenes_of(make(), room=3)


def test_an_import_reports_each_page_and_can_be_cancelled():
    seen = []

    def cancel_at_second(fraction):
        seen.append(fraction)
        if fraction:
            raise Interrupted

    with watching(cancel_at_second), pytest.raises(Interrupted):
        deck.scenes_of(blank_pdf(4))
    assert [one for one in seen if one is not None] == [0, 0.25]
    assert len(deck.scenes_of(blank_pdf(1))) == 1


def test_a_title_is_whole_on_a_page_of_few_words(application):
    page = handout(Scene(title="Imported here", note="A slide"), title="Slides")
    assert deck.scenes_of(page)[0].title == "1 Imported here"


def test_a_picture_is_stored_once_and_a_wrong_index_is_refused():
    scenes = tuple(pictures.slide_of(name, Image(name, RED)) for name in "ab")
    data = encode(Lesson("pac", {}, scenes), registry)
    assert len(json.loads(data)["pictures"]) == 1 and decode(data, registry).scenes == scenes
    with pytest.raises(InputError, match="no picture 1"):
        decode(data.replace(b'"data": 0', b'"data": 1'), registry)


def test_a_line_at_a_time_keeps_formulas_and_table_heads_whole():
    text = "a\n\n$$\nx\n$$\n\\step\n| h |\n|---|\n| r |"
    paced = "a\n\n\\pause\n$$\nx\n$$\n\\step\n| h |\n|---|\n\\pause\n| r |"
    assert a_line_at_a_time(text) == a_line_at_a_time(paced) == paced


def test_insertions_get_lines_of_their_own_and_are_one_undo_step(application):
    box = TextBox("Text", "𝔼 is short", "")
    box.add_box("Theorem")
    box.insertPlainText("So ")
    box.add_formula()
    box.add_break("pause")
    assert box.written == "𝔼 is short\n\n> **Theorem.** So $w \\cdot x + b$\n\\pause"
    box.undo()
    assert box.written.endswith("b$")


def test_rows_move_together():
    assert "".join(shifted("abcde", [1, 2, 4], -1)) == "bcaed"
    assert gathered("abcde", [0, 2], 4) == (list("bdace"), range(2, 4))


def test_several_scenes_are_duplicated_moved_and_deleted_as_one_step(user):
    panel = slides(user, *"abc")
    history = []
    for keys in ("Shift+Down", "Ctrl+D", "Ctrl+Down", "Shift+Del"):
        user.press(keys)
        history.append("".join(titles(user)))
    assert history == ["abc", "ababc", "abcab", "abc"]
    for earlier in history[-2::-1]:
        user.press("Ctrl+Z")
        assert "".join(titles(user)) == earlier
    panel.list.setCurrentRow(2)
    user.wait()
    assert panel.page.preview.shown.note.text == "c" and not user.view.isVisible()
    user.press("Ctrl+1")
    assert user.view.isVisible() and not panel.page.isVisible()


def test_a_lesson_opens_at_its_bookmark_and_starts_from_the_chosen_scene(user, tmp_path):
    panel, workspace = slides(user, *"abc"), user.window.workspace
    user.save_as(tmp_path / "mine.statlearn")
    workspace.study(1)
    user.press("Ctrl+N")
    user.open_file(tmp_path / "mine.statlearn")
    assert panel.number == 1 and not user.window.isWindowModified()
    workspace.study()
    user.press("Ctrl+1")
    panel.list.setCurrentRow(2)
    workspace.present()
    assert workspace.stage.number == 2


def test_the_editor_previews_warns_and_keeps_only_the_pictures_in_use(user, tmp_path):
    user.press("Ctrl+M")
    workspace = user.window.workspace
    editor = workspace.panel.editor
    preview = editor.preview
    editor.note.setPlainText("one\ntwo")
    user.push(editor.insertions.buttons["A line at a time"])
    assert preview.shown.note.shown_text == "one\ntwo" and not preview.misfit
    preview.back.trigger()
    user.wait()
    assert preview.shown.note.shown_text == "one\n"
    editor.note.setPlainText("line\n" * 60)
    user.wait()
    assert "does not fit" in preview.misfit
    editor.note.clear()
    dropped = QMimeData()
    for name, content in (("my plot.png", RED), ("bad.png", RED[:60])):
        (tmp_path / name).write_bytes(content)
        dropped.setUrls([QUrl.fromLocalFile(tmp_path / name)])
        editor.note.insertFromMimeData(dropped)
    assert editor.note.written == "![](my-plot)" and "damaged" in editor.problem.markup
    editor.note.clear()
    QApplication.clipboard().setImage(QImage.fromData(RED))
    editor.note.paste()
    QApplication.clipboard().clear()
    editor.speaker.setPlainText("Slowly.")
    editor.beside.click()
    (draft,) = workspace.as_lesson().scenes
    assert [picture.name for picture in draft.pictures] == ["picture"]
    assert (draft.speaker, draft.lab, workspace.has_draft) == ("Slowly.", "shattering", True)
    editor.lab_alone.click()
    assert "drops the text" in editor.problem.markup
    editor.confirm.click()
    assert workspace.document.state == (replace(draft, note="", pictures=()),)


def test_a_pdf_goes_after_the_chosen_scene_as_one_step(user, tmp_path):
    slides(user, *"ab")
    user.window.files.asks = False  # or a progress dialog could take the keys
    (tmp_path / "deck.pdf").write_bytes(pdf_of("Margins <b>", ""))
    (tmp_path / "locked.pdf").write_bytes(locked_pdf())
    user.open_file(tmp_path / "deck.pdf")
    user.open_file(tmp_path / "locked.pdf")
    assert titles(user) == ["a", "Margins <b>", "Slide 2", "b"]
    (page,) = user.window.workspace.document.state[1].pictures
    assert PIL.Image.open(BytesIO(page.data)).size == (1440, 1080)
    user.press("Ctrl+Z")
    assert titles(user) == ["a", "b"]


def test_an_import_that_ends_while_a_scene_is_edited_loses_neither(user):
    panel = slides(user, "a")
    panel.edit.trigger()
    panel.editor.title.setText("edited")
    slides(user, "imported")
    panel.editor.confirm.click()
    assert titles(user) == ["edited", "imported"]


def test_ending_waits_for_an_autosave_that_goes_on(user, tmp_path):
    slide = pictures.slide_of("Large", Image("large", RED + bytes(2**21)))
    user.window.lessons.protect(tmp_path)
    user.window.workspace.document.edit((slide,), "Set up")
    user.window.lessons.autosave.write_smoothly()
    user.window.lessons.autosave.end(keep=True)
    (copy,) = tmp_path.glob("*.statlearn")
    assert decode(copy.read_bytes(), registry).scenes == (slide,)
