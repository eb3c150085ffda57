import pytest
from PySide6.QtGui import QTextTable

from statlearn_app.runtime import theme
from statlearn_app.widgets.typeset.note import Note


@pytest.fixture
def note(application, qtbot):
    theme.apply("light")
    qtbot.addWidget(note := Note(1.3))
    note.resize(600, 300)
    return note


def test_a_text_that_is_cut_says_so_once_the_cut_is_reached(note):
    def warns():
        image, colour = note.grab().toImage(), theme.colour("warning")
        foot = ((x, y) for x in range(200) for y in range(275, 300))
        return any(image.pixelColor(*place) == colour for place in foot)

    text = "- first\n\\pause\n" + "- item\n" * 40
    note.show_note(text, presses=0)
    assert not note.is_cut and not warns()
    note.show_note(text, presses=1)
    assert note.is_cut and warns()


def test_an_aligned_column_keeps_its_lines(note):
    note.show_note("| a | b | c |\n|--|--:|:-:|\n| 1 | 2 | 3 |")
    (table,) = note.document.rootFrame().childFrames()
    assert isinstance(table, QTextTable)
    for column, side in enumerate(["AlignLeft", "AlignRight", "AlignHCenter"]):
        cell = table.cellAt(1, column)
        assert cell.format().toTableCellFormat().bottomBorder() == 1
        assert side in cell.firstCursorPosition().blockFormat().alignment().name
