"""Scenes and labs on the clipboard: whole for another lesson, and as text for an editor."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from statlearn_app.labs import registry
from statlearn_app.lesson.format import encode
from statlearn_app.lesson.macros import under
from statlearn_app.lesson.scene import Lesson, SavedLab, Scene
from statlearn_app.teaching.source.telling import SCENES
from statlearn_app.teaching.source.writing import as_pasted_text, lab_as_text


def copy_scenes(scenes: Sequence[Scene]) -> None:
    copied, data = tuple(under((), scene) for scene in scenes), QMimeData()
    data.setData(SCENES, encode(Lesson(next(iter(registry.LABS)), {}, copied), registry))
    data.setText(as_pasted_text(copied))
    QApplication.clipboard().setMimeData(data)


def copy_lab(lab: str, view: SavedLab, lesson: Sequence[Scene]) -> None:
    others = [one for scene in lesson if scene.lab == lab for one in scene.views]
    QApplication.clipboard().setText(lab_as_text(lab, view, others))
