"""The preview's marks, questions and choices, and what the lab says of a file afterwards."""

import io

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QUrl

from statlearn_app.labs import registry
from statlearn_app.lesson import format as lesson_format

SURVEY = """Households
# checked
id,age,income,kind,town
7,34,"41,200",renter,u
9,51,"88,000",owner,u
4,45,NA,owner,v
2,23,"19,500",lodger,v
Total,153,"148,700",,
"""


@pytest.fixture
def opened(user, tmp_path):
    def open_file(content):
        path = tmp_path / "data"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        user.window.files.open(path)
        user.wait()
        return user.window.files.preview

    user.open("margins")
    return open_file


def roles(preview):
    marked = preview.cells.marked
    return [marked.role(row) for row in range(len(marked.lines))]


@pytest.mark.sweep
def test_the_guesses_are_marked_can_be_changed_and_stay_in_the_lab(user, opened):
    opened(SURVEY)
    user.confirm_preview()
    for words in ("totals on line 8", "as 41200", "“id”, “kind”", "missing value: line 6"):
        assert words in " ".join(user.view.file_bar.describe())
    user.push(user.view.file_bar.review)
    preview = user.window.files.preview
    assert roles(preview) == ["skipped", "skipped", "header", "", "", "skipped", "", "skipped"]
    assert preview.cells.marked.uses == ["not used", "across", "up", "not used", "label"]
    assert [preview.cells.marked.text(row, 0) for row in (1, 3)] == ["# checked", "7"]
    user.choose(preview.columns.choices["label"], "kind")
    user.choose(preview.columns.choices["negative"], "all the rest")
    assert preview.cells.marked.uses[3:] == ["label", "not used"]
    user.confirm_preview()
    assert user.points.xy.tolist() == [[34, 41200], [51, 88000], [23, 19500]]
    assert user.points.caption.classes == ("the rest", "owner")


@pytest.mark.sweep
def test_the_remarks_are_saved_and_outlast_an_edit(user, opened, tmp_path):
    opened(SURVEY)
    user.confirm_preview()
    remarks = user.points.caption.remarks
    with user.answering(tmp_path / "kept.statlearn"):
        user.press("Ctrl+S")
    lesson = lesson_format.decode((tmp_path / "kept.statlearn").read_bytes(), registry)
    assert lesson.labs["margins"].state.points.caption.remarks == remarks != ()
    size = user.view.canvas.size()
    user.view.edit_points(lambda points: points.without([0]), "Remove")
    user.wait()
    assert user.view.file_bar.review.isVisible() and user.view.canvas.size() == size
    user.example(user.control("points").choice.itemText(0))
    assert not user.view.file_bar.isVisible()


@pytest.mark.sample(1)
@pytest.mark.parametrize(("answer", "values"), [(0, [1.2, 950]), (1, [1200, 950])])
def test_an_ambiguous_number_is_asked_about(user, opened, answer, values):
    preview = opened("a\tb\tk\n1,200\t2\tu\n950\t3\tv\n")
    assert not preview.confirm.isEnabled() and preview.cells.marked.text(1, 0) == "1,200"
    assert preview.answers[answer].text() == f"It is {values[0]}"
    user.push(preview.answers[answer])
    user.confirm_preview()
    assert user.points.xy[:, 0].tolist() == values


def test_a_refusal_leads_to_the_cells_where_separator_and_header_can_be_set(user, opened):
    assert opened("a;b;k\n1;2;u\n3;4;v\n5;x;u\n") is None
    user.push(user.window.notice.remedy)
    preview = user.window.files.preview
    assert "Line 4: “x”" in preview.problem.markup
    user.choose(preview.how.choices["separator"], "comma")
    assert preview.cells.marked.text(1, 0) == "1;2;u" and not preview.confirm.isEnabled()
    user.choose(preview.how.choices["separator"], "semicolon")
    user.choose(preview.how.choices["header"], "line 2")
    assert roles(preview)[:3] == ["skipped", "header", ""]
    preview.reject()


def test_an_encoding_that_cannot_be_told_is_chosen(user, opened):
    preview = opened("größe,b,k\n1,2,u\n3,4,v\n".encode("mac-roman") + b"# " + bytes(range(9)))
    assert "choose its encoding" in preview.problem.markup
    user.choose(preview.how.choices["encoding"], "Western (Mac")
    user.confirm_preview()
    assert user.points.caption.axes == ("größe", "b")


@pytest.mark.sample(1)
@pytest.mark.parametrize(("answer", "text"), [(0, "It is £915"), (1, "It is Ł915")])
def test_a_code_page_that_spoils_a_column_is_asked_about(user, opened, answer, text):
    preview = opened("price,area,sold\n£915,2.5,u\n£349,3.5,v\n".encode("cp1252"))
    assert not preview.confirm.isEnabled() and preview.answers[answer].text() == text
    assert preview.how.choices["encoding"].isVisible()
    user.push(preview.answers[answer])
    assert preview.cells.marked.text(1, 0) == text[-4:] and not preview.answers[0].isVisible()
    if answer == 0:
        user.confirm_preview()
        assert user.points.xy.tolist() == [[915, 2.5], [349, 3.5]]


AIR = "ozone,wind,day\n4.5,2.5,10\n7.5,1.5,40\n3.5,6.5,95\n"


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("label", "values"), [(None, [10, 40, 95]), ("ozone", [4.5, 7.5, 3.5]), ("day", [10, 40, 95])]
)
def test_a_label_that_the_file_leaves_open_is_asked_for(user, opened, label, values):
    before = user.view.state
    preview = opened(AIR)
    assert preview.problem.isVisible() and "“day”, is a guess" in preview.problem.markup
    assert user.view.state == before
    if label:
        user.choose(preview.columns.choices["label"], "wind")
        user.choose(preview.columns.choices["label"], label)
        assert not preview.problem.isVisible()
    user.confirm_preview()
    assert user.points.xy[:, 1].tolist() == values
    assert "guess" not in " ".join(user.view.file_bar.describe())
    user.push(user.view.file_bar.review)
    assert not user.window.files.preview.problem.isVisible()


def test_with_nobody_to_ask_the_lab_says_that_the_label_is_a_guess(user, opened):
    user.window.files.asks = False
    assert opened(AIR) is None
    assert "The label, “day”, is a guess." in user.points.caption.remarks


def test_another_sheet_is_offered_when_the_first_cannot_be_read(user, opened):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    other = book.create_sheet("values")
    for x, kind in ((1.5, "u"), (3, "v")):
        book.active.append([x, "=A1*2", kind])
        other.append([x, 2 * x, kind])
    book.save(saved)
    opened(saved.getvalue())
    assert "formula with no saved value" in user.window.notice.label.text()
    user.push(user.window.notice.remedy)
    user.choose(user.window.files.preview.how.choices["part"], "values")
    user.confirm_preview()
    assert user.points.xy.tolist() == [[1.5, 3], [3, 6]]


def test_a_regression_opens_at_once_with_a_choice_of_feature(user, opened):
    assert opened("garden,area,age,target\nyes,50.5,3,1.5\nno,70,?,2.5\nno,90,8,4.25\n") is None
    feature = user.view.file_bar.feature
    assert (user.window.labs.lab_id, feature.currentText()) == ("overfitting", "area")
    user.choose(feature, "age")
    assert user.points.xy.tolist() == [[3, 1.5], [8, 4.25]]
    assert "line 3" in user.view.file_bar.label.markup
    user.press("Ctrl+Z")
    user.wait()
    assert (feature.currentText(), len(user.points)) == ("area", 3)
    user.choose(feature, "garden")
    assert user.points.xy[:, 0].tolist() == [1, 0, 0]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("files", "xy", "labels"),
    [
        (
            {"answers": "u\nv\nv", "class_data": "1 2\n3 4\n5 7"},
            [[1, 2], [3, 4], [5, 7]],
            [-1, 1, 1],
        ),
        ({"ex2y.dat": "1.5\n2.5\n4", "ex2x.dat": "7\n8\n6"}, [[7, 1.5], [8, 2.5], [6, 4]], [1] * 3),
    ],
)
def test_features_and_labels_dropped_together(user, tmp_path, files, xy, labels):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in files])
    user.window.files.take(data)
    user.wait()
    assert (user.points.xy.tolist(), user.points.labels.tolist()) == (xy, labels)
    user.push(user.view.file_bar.review)
    marked = user.window.files.preview.cells.marked
    assert (marked.uses[-1], marked.text(0, len(marked.uses) - 1)) in (
        ("label", "u"),
        ("label", "1.5"),
    )


def test_a_sparse_file_shows_its_cells_too(user, opened):
    marked = opened("# note\n+1 1:2 3:5\n-1 2:4\n").cells.marked
    assert (marked.lines.tolist(), marked.uses[0]) == ([2, 3], "label")
    assert [marked.text(0, column) for column in range(4)] == ["+1", "2", "0", "5"]
