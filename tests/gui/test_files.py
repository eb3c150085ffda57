from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from driver import LEFT, PLAIN


def write(folder, text):
    path = folder / "données 1.csv"
    path.write_text(text, "utf-8")
    return path


def test_open_loads_a_file_as_one_undo_step(user, tmp_path, monkeypatch):
    before = user.open("shattering").state
    path = write(tmp_path, "width,height,kind\n0,0,no\n1,0,yes\n0,1,yes\n2,NA,no\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.press("Ctrl+O")
    assert "8 of 8" in user.verdict
    assert user.points.caption.axes == ("width", "height")
    assert "line 5" in user.window.notice.label.text()
    user.press("Ctrl+Z")
    assert user.view.state == before


def test_a_file_dropped_on_the_calculator_opens_in_the_perceptron(user, tmp_path):
    user.open("pac")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(write(tmp_path, "1 0 -1\n2 0 1\n"))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(user.window, event)
    assert "converges after 9 updates" in user.verdict


def test_an_unreadable_file_is_explained_and_the_work_stays(user, tmp_path):
    before = user.open("perceptron").state
    user.window.files.open(write(tmp_path, "1,2,0\n3,x,1\n"))
    user.wait()
    assert user.window.notice.isVisible()
    assert "données 1.csv cannot be opened. Line 2: “x”" in user.window.notice.label.text()
    assert user.view.state == before
    user.press("Esc")
    assert not user.window.notice.isVisible()
