"""Handouts, as the tests make and read them."""

from pypdfium2 import PdfDocument

from statlearn_app.lesson.scene import Lesson
from statlearn_app.teaching.handout.dialog import HandoutDialog
from statlearn_app.teaching.handout.paper import Paper
from statlearn_app.teaching.handout.printing import as_pdf


def handout(*scenes, title="", with_answers=False, a_page=1):
    return as_pdf(Lesson("", {}, scenes, title=title), Paper(scenes=a_page), with_answers)


def texts_of(pdf):
    """The words of each page, with single spaces between them."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in PdfDocument(pdf)]


def handout_dialog(user):
    user.window.workspace.commands.handout.trigger()
    return next(one for one in user.window.findChildren(HandoutDialog) if one.isVisible())


def save_handout(user):
    """With one scene a page. The caller answers the file dialog."""
    dialog = handout_dialog(user)
    dialog.scenes.show_value(1)
    dialog.confirm.click()
