"""The field for the title of the scene that teaches an exercise."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.teaching import built_in


class SectionChoice(QComboBox):
    """It offers the lesson's titles, and the course's once those are read. Call `shut_down`."""

    def __init__(self, scenes: Scenes, title: str) -> None:
        super().__init__(editable=True, minimumContentsLength=6)
        self.setAccessibleName("The scene that teaches it")
        self.jobs = JobRunner(self)
        self.jobs.delivered.connect(self._offer)
        self.addItem("")
        self._offer(scenes)
        self.setEditText(title)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.jobs.submit(lambda: [built_in.scenes_of(built_in.COURSE)], wait=False)

    def shut_down(self) -> None:
        self.jobs.close()
        wait_for_closed()

    def _offer(self, scenes: Scenes) -> None:
        titles = dict.fromkeys(scene.title for scene in scenes if not scene.exercise)
        self.addItems([title for title in titles if self.findText(title) < 0])
