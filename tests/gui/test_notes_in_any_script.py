import pytest

from statlearn_app.runtime import theme
from statlearn_app.widgets.typeset.note import Note


@pytest.fixture
def lines_of(application, qtbot):
    def lay_out(text):
        theme.apply("light")
        note = lay_out.note = Note()
        qtbot.addWidget(note)
        note.resize(200, 900)
        note.show_note(text)
        layout = note.document.firstBlock().layout()
        return [layout.lineAt(at) for at in range(layout.lineCount())]

    return lay_out


@pytest.mark.parametrize("text", ["感知器是一种线性分类器" * 6, "x" * 90], ids=["Chinese", "long"])
def test_text_without_spaces_wraps(lines_of, text):
    lines = lines_of(text)
    assert len(lines) > 1 and all(line.naturalTextWidth() <= 200 for line in lines)


@pytest.mark.parametrize("text", ["אחד שתיים", "واحد اثنان"], ids=["Hebrew", "Arabic"])
def test_the_first_word_of_such_a_script_is_on_the_right(lines_of, text):
    (line,) = lines_of(text)
    assert line.cursorToX(1)[0] > line.cursorToX(len(text) - 1)[0]
