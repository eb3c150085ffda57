import pytest
from PySide6.QtWidgets import QPlainTextEdit

from statlearn_app.labs.registry import LABS
from support import ROOT

TEXTBOOK = ROOT / "statlearn_core" / "textbook"


def listings(user):
    user.window.menus.code.trigger()
    user.wait()
    return user.window.menus.help.page.findChildren(QPlainTextEdit)


@pytest.mark.sweep
def test_the_labs_show_every_file_of_the_textbook_as_it_is(user):
    shown = {}
    for lab in LABS:
        user.open(lab)
        own = {listing.accessibleName(): listing.toPlainText() for listing in listings(user)}
        assert own
        shown |= own
    assert shown == {path.name: path.read_text("utf-8") for path in TEXTBOOK.glob("[a-z]*.py")}


@pytest.mark.sample(1)
@pytest.mark.parametrize(("page", "file"), [("step", "perceptron"), ("dual", "dual_perceptron")])
def test_it_opens_on_the_code_of_the_page(user, page, file):
    user.open("perceptron", page=page)
    assert [one.accessibleName() for one in listings(user) if one.isVisible()] == [f"{file}.py"]
