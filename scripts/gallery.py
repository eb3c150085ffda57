"""Writes every lab page and built-in scene as a picture, and as contact sheets of nine."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw

from statlearn_app.labs import registry
from statlearn_app.shell.cli.unattended import settle, unattended_window
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.teaching import built_in
from statlearn_app.teaching.scene_view import END
from statlearn_app.widgets.describing import pages_within
from statlearn_app.widgets.export.figures import as_png

CELL, ACROSS, CAPTION = (640, 360), 3, 18


def lab_pages(window: MainWindow) -> Iterator[str]:
    for lab in registry.LABS:
        view = window.labs.open(lab)
        start = view.state
        yield lab
        yield from (f"{lab}-{page}" for page in pages_within(view))
        for name in list(getattr(view.lab.model, "STORIES", ()))[1:]:
            view.document.show(replace(start, experiment=name))
            yield f"{lab}-{name}"


def scenes(window: MainWindow) -> Iterator[str]:
    for lesson in built_in.TITLES:
        window.workspace.study_built_in(lesson)
        window.workspace.present()
        stage = window.workspace.stage
        assert stage
        for number, scene in enumerate(stage.scenes):
            stage.go_to(number)
            yield f"{lesson}-{number + 1:02}"
            if not scene.exercise and (scene.answer or scene.walks or scene.views[1:]):
                stage.go_to(number, END)
                yield f"{lesson}-{number + 1:02}-end"


def write_sheets(pictures: list[Path], folder: Path) -> None:
    width, height = CELL[0] + 4, CELL[1] + CAPTION
    for first in range(0, len(pictures), ACROSS**2):
        sheet = Image.new("RGB", (ACROSS * width, ACROSS * height), "#444")
        for at, path in enumerate(pictures[first : first + ACROSS**2]):
            x, y = at % ACROSS * width, at // ACROSS * height
            sheet.paste(Image.open(path).resize(CELL, Image.Resampling.LANCZOS), (x, y + CAPTION))
            ImageDraw.Draw(sheet).text((x + 4, y + 2), path.stem, font_size=13)
        sheet.save(folder / f"sheet-{first // ACROSS**2 + 1:02}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist", "gallery"))
    parser.add_argument("--theme", default="light", help="of the labs; scenes are presented")
    parser.add_argument("--against", type=Path, help="an earlier gallery, to list what differs")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    options.folder.mkdir(parents=True, exist_ok=True)
    pictures = []
    with unattended_window(None, options.theme) as window:
        for name in (name for shown in (lab_pages, scenes) for name in shown(window)):
            settle(window)
            window.grab()  # painting lays things out, which may ask for formulas
            settle(window)
            pictures.append(options.folder / f"{name}.png")
            pictures[-1].write_bytes(as_png(window.grab().toImage()))
    write_sheets(pictures, options.folder)
    for path in pictures if options.against else ():
        if not (earlier := options.against / path.name).exists():
            print(f"{path.stem}: new")
        elif box := ImageChops.difference(
            *(Image.open(p).convert("RGB") for p in (earlier, path))
        ).getbbox():
            print(f"{path.stem}: differs within {box}")
    print(f"{len(pictures)} pictures and their sheets are in {options.folder}.")


if __name__ == "__main__":
    main()
