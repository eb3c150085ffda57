"""How a recorded scene falls into rows to read, and into slides to step through. No Qt."""

from typing import Literal, NamedTuple

from statlearn_app.drawing.derivations import with_change_marked
from statlearn_app.teaching.beats import Beat, question_breaks
from statlearn_app.teaching.publishing.recording import Frame, Recording
from statlearn_app.text import notes
from statlearn_app.text.notations import Markdown


class Text(NamedTuple):
    role: Literal["note", "question", "answer", "try"]
    text: Markdown


class Row(NamedTuple):
    """Some words, and the picture that they speak of."""

    texts: tuple[Text, ...]
    frame: Frame


class Reading(NamedTuple):
    told: list[Row]
    answer: Row | None = None  # waits until it is asked for, and then has the last picture's place
    on_the_way: tuple[str, ...] = ()  # the shots that lead up to the answer's


def reading_of(recording: Recording) -> Reading:
    """As in a chapter, a passage ends where the lab moves on. A run shows its start and its end.

    Words that stay for a further picture come again if they have live numbers.
    """
    if recording.scene.exercise:
        return _exercise(recording)
    scene, beats, frames = recording.scene, [*recording.frames], [*recording.frames.values()]
    ends, asked = notes.passage_ends(scene.note), len(notes.breaks(scene.note))
    parts = notes.told_apart(scene.note, ends)
    told = [
        Row((Text("note", part),), frames[at])
        for part, at in zip(parts, [*ends, asked], strict=True)
    ]
    told.append(Row((Text("question", scene.question),), frames[asked]))
    is_kept = (not beat.run or beat == beats[-1] for beat in beats[asked + 1 :])
    rest = [
        Row((), frame) for frame, kept in zip(frames[asked + 1 :], is_kept, strict=True) if kept
    ]
    rest.append(Row((Text("answer", scene.answer), Text("try", scene.invitation)), frames[-1]))
    if not scene.answer and beats[asked].is_revealed:
        rows, quotes = _joined(told + rest), notes.names_in(parts[-1])
        first = len(_joined(told))  # of those that bring no words of their own
        again = (Text("note", parts[-1]),) if quotes and scene.lab else ()
        return Reading(rows[:first] + [Row(again + row.texts, row.frame) for row in rows[first:]])
    *before, answer = _joined(rest)
    return Reading(_joined(told), answer, tuple(row.frame.shot for row in before))


def _exercise(recording: Recording) -> Reading:
    scene, [given] = recording.scene, recording.frames.values()
    asking = Text("note", notes.told(scene.note)), Text("question", notes.told(recording.task))
    inviting = Text("try", scene.invitation)
    if recording.outcome is None:
        return Reading([Row((*asking, inviting), given)])
    answer = Text("answer", recording.solution), inviting
    return Reading([Row(asking, given)], Row(answer, recording.outcome))


def _joined(rows: list[Row]) -> list[Row]:
    """Rows that would show the same picture are one."""
    joined: list[Row] = []
    for row in rows:
        is_same = joined and joined[-1].frame.shot == row.frame.shot
        joined.append(Row((joined.pop().texts if is_same else ()) + row.texts, row.frame))
    return joined


class Slide(NamedTuple):
    row: Row
    whole: Row  # with the words that are still to be added, which keep their room


def slides_of(recording: Recording) -> list[Slide]:
    """One for each press in a talk. Those of an exercise end before it is all asked."""
    scene, frames = recording.scene, recording.frames
    told, waits = len(notes.breaks(scene.note)), question_breaks(scene)
    beats = [*frames]
    if scene.exercise:
        steps = [(Beat(words), frames[beats[0]]) for words in range(told + waits)]
    else:
        steps = [(beat, frames[beat]) for beat in beats[:told]]
        steps += [(Beat(told + at), frames[beats[told]]) for at in range(waits)]
        steps += [(beat._replace(words=told + waits), frames[beat]) for beat in beats[told:]]
    ending = Text("answer", scene.answer), Text("try", scene.invitation)
    slides = []
    for at, (beat, frame) in enumerate(steps):
        words = min(beat.words, told)
        note = notes.revealed(with_change_marked(scene.note, words), words)
        is_asking = not scene.exercise or beat.words >= told
        question = notes.revealed(scene.question if is_asking else Markdown(""), beat.words - words)
        texts = Text("note", note), Text("question", question)
        whole = Text("note", notes.frame_at(scene.note, words)), Text("question", scene.question)
        last = () if scene.exercise else ending
        is_last = at == len(steps) - 1
        slides.append(
            Slide(Row(texts + last if is_last else texts, frame), Row(whole + last, frame))
        )
    return slides
