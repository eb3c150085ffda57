"""What the command line asks the window to show."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from statlearn_app.labs.registry import LAB_FOR_DATA, LABS
from statlearn_app.runtime import precision
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.text.numbers import counted

if TYPE_CHECKING:
    from statlearn_app.shell.find.targets import LabPage


@dataclass(frozen=True)
class Launch:
    file: Path | None = None
    lab: str | None = None
    theme: str | None = None
    scene: int | None = None  # counted from 1
    present: bool = False
    page: "LabPage | None" = None
    decimals: int = 0  # 0 is the usual digits

    @property
    def first_lab(self) -> str | None:
        if self.page:
            return self.page.lab
        return self.lab or (LAB_FOR_DATA if self.file else None)

    def carry_out(self, window: MainWindow) -> None:
        precision.choose(self.decimals)
        if self.file:
            window.files.open(self.file, then=lambda: self._show(window))
            return
        self._turn_page(window)
        if self.present:
            window.workspace.present()

    def _turn_page(self, window: MainWindow) -> None:
        if self.page:
            from statlearn_app.shell.find.going import go_to

            go_to(window.workspace, self.page)

    def _show(self, window: MainWindow) -> None:
        if self.lab and window.lessons.path:
            window.labs.open(self.lab)
        is_data = not (window.lessons.path or window.workspace.document.state)
        if self.page and is_data and window.labs.lab_id != self.page.lab:
            cause = f"The page “{self.page.page.title}” cannot show this data"
            window.files.refused.emit(f"{cause}, which is for {LABS[window.labs.lab_id].title}.")
            return
        self._turn_page(window)
        count = len(window.workspace.document.state)
        if self.scene is not None and not 1 <= self.scene <= count:
            has = f"the file has {counted(count, 'scene')}"
            window.files.refused.emit(f"There is no scene {self.scene}: {has}.")
            return
        if self.scene is not None:
            window.workspace.study(self.scene - 1)
        if self.present:
            window.workspace.present()
