"""A lesson with a recompiled PDF's slides in place of the old ones. No Qt."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
import PIL.Image
from msgspec.structs import replace

from statlearn_app.drawing.image import Image
from statlearn_app.lesson.scene import Scene, Scenes
from statlearn_app.teaching.importing.deck import NEXT, digest
from statlearn_app.teaching.importing.deck_matching import Look, matches, profile_of

_STEP = re.compile(r"(!\[[^\]\n]*\])\((slide-\d+)\)")
_PAGE = re.compile(r"(!\[[^\]\n]*\])\((page-\d+)\)")  # the one step of formats 1 and 2
_NEXT = re.compile(r"^[ \t]*\\next[ \t]*$", re.MULTILINE)
_NOTES = re.compile(r"notes-\d+")
_SHOWN_NOTES = re.compile(rf"(?:\*Step \d+:\*\n)?!\[[^\]\n]*\]\({_NOTES.pattern}\)\n*")
_HALVES = {"wide": ((0, 0, 0.5, 1), (0.5, 0, 1, 1)), "tall": ((0, 0, 1, 0.5), (0, 0.5, 1, 1))}
_MOST_PARAGRAPHS = 200  # of speaker notes, among which the PDF's are looked for


class Replacement(NamedTuple):
    """The lists hold slides' titles."""

    scenes: Scenes
    deck: str  # the old PDF's name, if the lesson knows it
    is_same_deck: bool  # whether most of the slides were found again
    added: tuple[str, ...]
    removed: tuple[str, ...]
    kept: tuple[str, ...]  # no longer in the PDF, but the lecturer added something to them
    moved: tuple[str, ...]
    retitled: tuple[str, ...]


def holds_slides(lesson: Scenes) -> bool:
    return any(map(_steps_of, lesson))


def replacement(lesson: Scenes, slides: Scenes) -> Replacement | None:
    """For the lesson's deck that these slides are most like, or that has their name."""
    assert slides[0].printed
    name, options = slides[0].printed.deck, []
    looks = [_look(slide) for slide in slides]
    for deck, places in _decks(lesson):
        became = _match([lesson[at] for at in places], slides, looks)
        found = len(set(became.values()))
        is_same = 2 * found > min(len(places), len(slides))
        if is_same or deck == name:
            fates = {place: became.get(at) for at, place in enumerate(places)}
            options.append(((is_same, found, deck == name), deck, fates))
    if not options:
        return None
    (is_same, _, _), deck, fates = max(options, key=lambda option: option[0])
    return _rebuilt(lesson, named(slides, lesson, deck), fates, deck, is_same)


def named(slides: Scenes, lesson: Scenes, replaced: str = "") -> Scenes:
    """With a name that no other deck of the lesson has, since that is how they are told apart."""
    if not (first := slides[0].printed):
        return slides
    taken = {scene.printed.deck for scene in lesson if scene.printed} - {replaced}
    name, count = first.deck, 1
    while name in taken:
        name = f"{first.deck[:100]} ({(count := count + 1)})"
    return tuple(replace(s, printed=s.printed and replace(s.printed, deck=name)) for s in slides)


def _parts(scene: Scene) -> tuple[list[str], list[str], list[str]]:
    """The text around its steps, and each step's description and name."""
    parts = _STEP.split(scene.note) if scene.printed else _PAGE.split(scene.note, 1)
    return parts[::3], parts[1::3], parts[2::3]


def _steps_of(scene: Scene) -> list[Image]:
    _, _, shown = _parts(scene)
    return [picture for picture in scene.pictures if picture.name in shown]


def _words_in(texts: Sequence[str]) -> list[str]:
    pieces = (piece.strip() for text in texts for piece in _NEXT.split(text))
    return list(filter(None, pieces))


def _note_with_steps(old: Scene, new: Scene) -> str:
    """Words stay at their step. Those of the last, and of steps that are gone, go to the last."""
    (*leading, ending), descriptions, _ = _parts(old)
    _, _, names = _parts(new)
    added = len(names) - len(leading)
    steps = zip(leading + [NEXT] * added, descriptions + ["![]"] * added, names, strict=False)
    note = "".join(f"{before}{description}({name})" for before, description, name in steps)
    return "\n\n".join([note, *_words_in(leading[len(names) :])]) + ending


def _decks(lesson: Scenes) -> list[tuple[str, list[int]]]:
    """Slides of format 2 do not know their PDF. Each joins the latest deck that lacks its page."""
    known: defaultdict[str, list[int]] = defaultdict(list)
    older: list[dict[int, str]] = []  # the pages' names by their places, the latest deck first
    for at, scene in enumerate(lesson):
        if (steps := _steps_of(scene)) and scene.printed:
            known[scene.printed.deck].append(at)
        elif steps:
            deck = next((deck for deck in older if steps[0].name not in deck.values()), {})
            deck[at] = steps[0].name
            older = [deck, *(other for other in older if other is not deck)]
    return [*known.items(), *(("", list(deck)) for deck in older)]


def _look(scene: Scene) -> Look:
    return Look(scene.title, np.array([profile_of(step.data) for step in _steps_of(scene)]))


def _match(old: Sequence[Scene], slides: Scenes, looks: Sequence[Look]) -> dict[int, int]:
    """Several may become one: copies of a slide, or the overlays that format 2 held apart."""
    firsts: dict[object, int] = {}
    originals = [
        firsts.setdefault((scene.printed and scene.printed.label, *_steps_of(scene)), at)
        for at, scene in enumerate(old)
    ]
    distinct = list(firsts.values())
    if old[0].printed:
        found = matches([_look(old[at]) for at in distinct], looks)
    else:
        owners = [at for at, look in enumerate(looks) for _ in look.profiles]
        pages = [Look(look.title, row[None]) for look in looks for row in look.profiles]
        shape = _shape(_steps_of(slides[0])[0])
        paged = matches([_page_look(old[at], shape) for at in distinct], pages)
        found = {was: owners[page] for was, page in paged.items()}
    became = {distinct[was]: now for was, now in found.items()}
    return {at: became[first] for at, first in enumerate(originals) if first in became}


def _shape(picture: Image) -> float:
    try:
        with PIL.Image.open(BytesIO(picture.data), formats=("PNG", "JPEG")) as opened:
            return opened.width / opened.height
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError):
        return 1


def _page_look(scene: Scene, shape: float) -> Look:
    """Format 2 held a page whole, with any half of notes."""
    page = _steps_of(scene)[0]
    ratio = _shape(page) / shape
    halves = (
        _HALVES["wide"] if ratio > 1.8 else _HALVES["tall"] if ratio < 0.55 else ((0, 0, 1, 1),)
    )
    return Look(scene.title, np.array([profile_of(page.data, half) for half in halves]))


def _rebuilt(
    lesson: Scenes, slides: Scenes, fates: dict[int, int | None], deck: str, is_same: bool
) -> Replacement:
    """Any other scene follows the slide that it followed, or leads the chapter that it began."""
    heirs = dict(enumerate(slides))
    before: defaultdict[int, list[Scene]] = defaultdict(list)
    after: defaultdict[int, list[Scene]] = defaultdict(list)
    order: list[int] = []  # of the new slides, as the lesson had them
    leading: list[Scene] = []  # the next slide that stays
    removed, kept, retitled, first = [], [], [], min(fates)
    gone: Scene | None = None  # the slide just removed, whose chapter passes to the next scene
    for at, scene in enumerate(lesson[first:], first):
        if gone and not scene.chapter:
            scene = replace(scene, chapter=gone.chapter, chapter_asks=gone.chapter_asks)
        gone = None
        now, last = fates.get(at), order[-1] if order else -1
        if now is not None and now not in order:
            heirs[now] = _renewed(scene, slides[now])
            if scene.printed and scene.title != heirs[now].title:
                retitled += [heirs[now].title]
            before[now], leading = leading, []
            order.append(now)
            continue
        if now == last and not (scene.printed or scene.chapter or _has_additions(scene)):
            heirs[last] = _with_notes_of(scene, heirs[last])  # a further overlay
            continue
        if now is not None:
            scene = _renewed(scene, slides[now])
        elif at in fates and not (_has_additions(scene) or _own_notes(scene)):
            removed.append(scene.title)
            gone = scene
            continue
        elif at in fates:
            kept.append(scene.title)
            scene = replace(scene, printed=None)
        is_apart = scene.chapter or (at not in fates and _steps_of(scene))
        (leading if leading or (is_apart and order) else after[last]).append(scene)
    scenes = [*lesson[:first], *after[-1]]
    for now, heir in heirs.items():
        scenes += *before[now], heir, *after[now]
    added = tuple(slide.title for now, slide in enumerate(slides) if now not in order)
    moved = tuple(slides[now].title for now in _out_of_order(order))
    lists = added, tuple(removed), tuple(kept), moved, tuple(retitled)
    return Replacement((*scenes, *leading), deck, is_same, *lists)


def _has_additions(scene: Scene) -> bool:
    words = *_words_in(_parts(scene)[0]), scene.question, scene.answer
    return any([*words, scene.lab, scene.exercise, scene.numbers])


def _own_notes(scene: Scene) -> str:
    """Without what came from the PDF. Comments that the lecturer has edited are their own."""
    paragraphs = scene.speaker.split("\n\n")
    if scene.printed and scene.printed.comments and len(paragraphs) <= _MOST_PARAGRAPHS:
        for start, end in _runs(len(paragraphs)):
            if digest("\n\n".join(paragraphs[start:end])) == scene.printed.comments:
                return "\n\n".join(paragraphs[:start] + paragraphs[end:]).strip()
    return _SHOWN_NOTES.sub("", scene.speaker).strip()


def _runs(count: int) -> Iterator[tuple[int, int]]:
    return ((start, end) for start in range(count) for end in range(count, start, -1))


def _own_pictures(scene: Scene) -> tuple[Image, ...]:
    steps = _steps_of(scene)
    return tuple(one for one in scene.pictures if not (one in steps or _NOTES.fullmatch(one.name)))


def _renewed(old: Scene, new: Scene) -> Scene:
    """A title that differs though the slide does not is the lecturer's own."""
    is_unchanged = [one.data for one in _steps_of(old)] == [one.data for one in _steps_of(new)]
    own = _own_notes(old)
    speaker = "\n\n".join(filter(None, [new.speaker if new.speaker not in own else "", own]))
    return replace(
        old,
        title=old.title if is_unchanged and old.printed else new.title,
        note=_note_with_steps(old, new),
        speaker=old.speaker if is_unchanged and _same_remarks(old, new) else speaker,
        pictures=_united(new.pictures, _own_pictures(old)),
        printed=new.printed,
    )


def _same_remarks(old: Scene, new: Scene) -> bool:
    return bool(old.printed and new.printed and old.printed.comments == new.printed.comments)


def _with_notes_of(overlay: Scene, slide: Scene) -> Scene:
    speaker = "\n\n".join(filter(None, [slide.speaker, overlay.speaker]))
    return replace(slide, speaker=speaker, pictures=_united(slide.pictures, _own_pictures(overlay)))


def _united(pictures: Sequence[Image], more: Sequence[Image]) -> tuple[Image, ...]:
    names = {picture.name for picture in pictures}
    return (*pictures, *(picture for picture in more if picture.name not in names))


def _out_of_order(order: Sequence[int]) -> list[int]:
    """The fewest whose moving explains it: those outside a longest rising run."""
    runs: list[list[int]] = []  # of each length, the one that ends lowest
    for now in order:
        length = bisect_left(runs, now, key=lambda run: run[-1])
        runs[length : length + 1] = [[*(runs[length - 1] if length else ()), now]]
    return sorted(set(order).difference(*runs[-1:]))
