"""From a PDF of slides to scenes: one for each frame, with a step for each overlay. No Qt."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

import PIL.Image
import pypdfium2
from PIL import ImageChops

from statlearn_app.drawing.image import Image
from statlearn_app.lesson.checks import UNWRITABLE
from statlearn_app.lesson.scene import (
    LONGEST_NOTE,
    MOST_PICTURES,
    MOST_SCENES,
    Printed,
    Scene,
    Scenes,
)
from statlearn_app.teaching.importing import deck_layout, pdf_pages, pictures
from statlearn_app.teaching.importing.deck_layout import Sheet
from statlearn_app.teaching.importing.pdf_lines import lines_in
from statlearn_app.teaching.importing.slide_titles import Words, words_of
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError
from statlearn_core.progress import report

MOST_BYTES = 200 * 1024**2  # of the file, and of its pages as pictures
MOST_PAGES = 3000
NEXT = "\n\n\\next\n\n"
_MOST_OBLONG = 5
_CONSOLE = 1280, 960  # pixels
_LONGEST_DESCRIPTION = 150
# Not the opening bracket, whose escape would begin a formula.
_MARKUP = re.compile(r"[\\`*_\]$|~{}]|^[#>+=:-]|(?<=\d)[.)](?!\S)", re.MULTILINE)


@dataclass
class _Frame:
    label: str
    words: Words  # of its last overlay
    pages: list[int] = field(default_factory=list)  # its overlays, and any pages of notes


def scenes_of(data: bytes, room: int = MOST_SCENES, name: str = "") -> Scenes:
    """`room` is the most scenes that the lesson could take, and `name` is the file's."""
    with pdf_pages.opened(data) as document:
        _check_pages(document, room)
        sheets = deck_layout.sheets_of(document)
        frames = _frames(document, sheets)
        _check_room(len(frames), room)
        scenes, size = [], 0
        for frame in frames:
            scenes.append(_scene_of(document, sheets, frame, name))
            if (size := size + sum(len(one.data) for one in scenes[-1].pictures)) > MOST_BYTES:
                pages, limit = frame.pages[-1] + 1, f"{MOST_BYTES // 1024**2} MB"
                raise InputError(f"As pictures, its first {pages} pages take over {limit}.")
        return tuple(scenes)


def digest(speaker: str) -> str:
    """By which the speaker notes that came from a PDF are told from the lecturer's own."""
    return hashlib.sha256(speaker.encode()).hexdigest()[:8] if speaker else ""


def _check_pages(document: pypdfium2.PdfDocument, room: int) -> None:
    """Before any is drawn, so that a refusal comes at once."""
    if (count := len(document)) > MOST_PAGES:
        raise InputError(f"It has too many pages: {count:,}. The most is {MOST_PAGES:,}.")
    if not deck_layout.is_beamers(document):  # whose pages of notes have labels too
        _check_room(len(list(groupby(deck_layout.labels_of(document, count)))), room)
    for at in range(count):
        try:
            width, height = document.get_page_size(at)
        except pypdfium2.PdfiumError:
            raise InputError(f"Page {at + 1} is damaged.") from None
        if not 0 < max(width, height) <= _MOST_OBLONG * min(width, height):
            raise InputError(
                f"Page {at + 1} measures {width:,.0f} × {height:,.0f} points. To be read on a "
                f"screen, one side may be at most {_MOST_OBLONG} times the other."
            )


def _check_room(slides: int, room: int) -> None:
    if slides > room:
        left = f", and this one has room for at most {room} slides" if room < MOST_SCENES else ""
        limit = f"A lesson holds at most {MOST_SCENES} scenes{left}"
        raise InputError(f"It has too many slides: {slides:,}. {limit}.")


def _frames(document: pypdfium2.PdfDocument, sheets: Sequence[Sheet]) -> list[_Frame]:
    lines, tallness = {}, []
    for at, (_, slide, _) in enumerate(sheets):
        report()
        if slide:
            with pdf_pages.page_of(document, at) as page:
                lines[at], (width, height) = lines_in(page, slide), page.get_size()
            tallness.append(
                height * (slide.bottom - slide.top) / width / (slide.right - slide.left)
            )
    if not lines:
        raise InputError("It holds only Beamer's notes. Compile it with its slides.")
    words = dict(zip(lines, words_of(list(lines.values()), tallness), strict=True))
    frames: list[_Frame] = []
    for at, sheet in enumerate(sheets):
        if at in words:
            if not (frames and _goes_on(frames[-1], sheet.label, words[at])):
                frames.append(_Frame(sheet.label, words[at]))
            frames[-1].words = words[at] if words[at].title else frames[-1].words
        if frames:
            frames[-1].pages.append(at)
    frames[0].pages[:0] = range(frames[0].pages[0])
    return frames


def _goes_on(frame: _Frame, label: str, words: Words) -> bool:
    """A section's title page, or a frame that takes no number, has the label of the one before."""
    last = frame.words
    if label != frame.label or 2 * len(frame.pages) + 2 > MOST_PICTURES:
        return False
    if last.is_headed and words.is_headed and last.title in words.lines:
        return True
    return last.title == words.title or (not last.is_headed and last.lines <= words.lines)


def _scene_of(
    document: pypdfium2.PdfDocument, sheets: Sequence[Sheet], frame: _Frame, name: str
) -> Scene:
    steps: list[Image] = []
    private: dict[bytes, Image] = {}
    remarks: dict[str, list[int]] = {}  # with the steps that have each
    for at in frame.pages:
        report(at / len(sheets))
        _, slide, notes = sheets[at]
        with pdf_pages.page_of(document, at) as page:
            said = [_as_typed(comment) for comment in pdf_pages.comments_on(page)]
            if slide:
                steps.append(
                    Image(f"slide-{at + 1}", pictures.packed(pdf_pages.drawn(page, slide)))
                )
            if notes and (written := _trimmed(pdf_pages.drawn(page, notes, _CONSOLE))):
                data = pictures.packed(written)
                picture = private.setdefault(data, Image(f"notes-{at + 1}", data))
                text = " ".join(line.text for line in lines_in(page, notes))
                description = " ".join(re.findall(r"[^\\`*_\[\]$|~{}\s]+", text))
                said.append(f"![{description[:_LONGEST_DESCRIPTION]}]({picture.name})")
        for remark in filter(None, said):
            remarks.setdefault(remark, []).append(max(len(steps), 1))
    speaker = Markdown(
        "\n\n".join(
            remark if len(set(at)) == len(steps) else f"*Step {at[0]}:*\n{remark}"
            for remark, at in remarks.items()
        )
    )
    if len(speaker) > LONGEST_NOTE:
        limit = f"{LONGEST_NOTE:,} letters"
        raise InputError(f"The comments on page {frame.pages[0] + 1} have over {limit}.")
    return Scene(
        title=frame.words.title or f"Slide {frame.label}",
        note=Markdown(NEXT.join(f"![]({step.name})" for step in steps)),
        hidden=("title",),
        speaker=speaker,
        pictures=(*steps, *private.values()),
        printed=Printed(name, frame.label, digest(speaker)),
    )


def _as_typed(comment: str) -> str:
    """A note that shows it letter for letter."""
    lines = (UNWRITABLE.sub("", line).strip() for line in comment.splitlines())
    return _MARKUP.sub(r"\\\g<0>", "\n".join(lines).strip())


def _trimmed(notes: PIL.Image.Image) -> PIL.Image.Image | None:
    """Down to the last thing written, if there is any. The edges may hold the slide's colour."""
    notes = notes.crop((3, 3, notes.width - 3, notes.height - 3))
    ground = PIL.Image.new("RGB", notes.size, notes.getpixel((0, notes.height - 1)))
    if not (ink := ImageChops.difference(notes, ground).getbbox()):
        return None
    air = notes.width // 40
    margin = max(min(ink[0], notes.width - ink[2], 3 * air) - air, 0)
    return notes.crop((margin, 0, notes.width - margin, min(ink[3] + air, notes.height)))
