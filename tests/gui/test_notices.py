"""A notice fits its words, keeps out of the way, and leaves when it is no longer true."""

import pytest
from PySide6.QtWidgets import QApplication

from homework import BUILD, LESSON, SCENES, save

LONG = "overlays.pdf cannot be saved. It would replace its own input, overlays.pdf. " * 3


def test_a_notice_fits_its_text_whatever_came_before(user):
    notice, heights = user.window.notice, []
    for text in ("Saved.", LONG, "Saved."):
        notice.tell(text)
        QApplication.processEvents()
        assert notice.label.height() >= notice.label.heightForWidth(notice.label.width())
        heights.append(notice.height())
    assert heights[0] == heights[2] < heights[1]


def test_a_notice_widens_for_a_long_name(user):
    name, label = (
        "Week_3_homework_on_shattering_and_the_VC_dimension.statlearn",
        user.window.notice.label,
    )
    user.window.notice.tell(f"Saved {name}.")
    QApplication.processEvents()
    assert label.width() >= label.fontMetrics().horizontalAdvance(name)


def test_the_offer_sits_where_notices_do_and_they_make_room(user):
    notice, offer = user.window.notice, user.window.offer
    notice.tell(LONG)
    bottom = notice.geometry().bottom()
    offer.ask("Restore?", {"Yes": list})
    assert offer.geometry().bottom() == bottom and notice.geometry().bottom() < offer.y()
    offer.withdraw()
    assert notice.geometry().bottom() == bottom


@pytest.mark.sample(1)
@pytest.mark.parametrize("key", ["Ctrl+Z", "PgDown", "Ctrl+3"])
def test_started_again_leaves_with_its_occasion(user, tmp_path, key):
    user.open_file(save(tmp_path / "own.statlearn", LESSON))
    user.window.workspace.study(SCENES.index(BUILD))
    user.wait()
    user.drag((1, 1), (1.5, 0.5))
    user.press("R")
    user.wait()
    notice = user.window.notice
    assert notice.isVisible() and "Started again" in notice.label.text()
    user.press(key)
    assert not notice.isVisible()


@pytest.mark.sweep
def test_a_failed_save_is_on_view_until_one_succeeds(user, tmp_path):
    notice = user.window.notice
    notice.tell("Saved.")
    user.save_as(tmp_path / "gone" / "work.statlearn")
    user.click((0, 1))
    user.press("Ctrl+Z", "Ctrl+3")
    assert notice.isVisible() and "cannot be saved" in notice.label.text()
    user.save_as(tmp_path / "work.statlearn")
    assert not notice.isVisible()
    notice.tell("Another problem.", problem=True)
    user.press("Ctrl+S")
    assert notice.isVisible()
