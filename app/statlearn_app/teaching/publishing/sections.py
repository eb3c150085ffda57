"""A recorded scene as a section of the page. No Qt.

The section holds all that a reader without scripts needs. What only the script shows, which is the
slides and the other values of the controls, is packed into one of its attributes.
"""

import base64
import gzip
import json
from functools import partial
from html import escape

from statlearn_app.contract.lab import TOOLS
from statlearn_app.teaching.publishing import forms
from statlearn_app.teaching.publishing.controls import control_of
from statlearn_app.teaching.publishing.prose import Prose
from statlearn_app.teaching.publishing.recording import Frame, Recording
from statlearn_app.teaching.publishing.rows import Row, Slide, reading_of, slides_of
from statlearn_app.text import notes
from statlearn_app.text.markup import listing
from statlearn_app.text.notations import Markdown

_FILE = '<a href="#app">Get this lesson for the app.</a>'
_CURTAIN = '<p class="curtain">The picture comes with the answer.</p>'
_PARTS = {  # with all their values, and with some
    "slider": ("the slider", "some of the slider’s values"),
    "list": ("the list", "a part of the list"),
    "run": ("the steps", "some of the steps"),
}


class Section:
    def __init__(self, recording: Recording, prose: Prose) -> None:
        self._recording, self._scene, self._prose = recording, recording.scene, prose
        self._reading = reading_of(recording)
        self._texts: dict[str, int] = {}  # that are packed, each once

    def html(self, anchor: str, title: str, place: str, link: str) -> str:
        """All four are HTML already. `link` leads to the scene that teaches its exercise."""
        scene, (*earlier, asking), answer = self._scene, self._reading.told, self._reading.answer
        rows = [_row(self._passage(row), self._figure(row.frame)) for row in earlier]
        text = self._passage(asking) + self._exercise()
        if answer:
            rows.append(
                _row(text + self._answer(answer) + link, self._both_figures(asking, answer))
            )
        else:
            rows.append(_row(text + link, self._figure(asking.frame, is_last=True)))
        kinds = {
            "divider": scene.is_divider,
            "untitled": "title" in scene.hidden and not scene.is_divider,
            "exercise": scene.exercise is not None,
            "task": scene.is_task,
        }
        named = " ".join(["scene", *(kind for kind, holds in kinds.items() if holds)])
        heading = f'<h3><a href="#{anchor}">{title}</a></h3>'
        packed = self._packed(slides_of(self._recording), answer or asking)
        return (
            f'<section class="{named}" id="{anchor}" data-place="{place}" data-packed="{packed}">'
            f'{heading}<div class="rows">{"".join(rows)}</div></section>'
        )

    def _answer(self, answer: Row) -> str:
        scene = self._scene
        key = forms.key_of(scene, partial(self._text, answer.frame))
        summary = "Solution" if scene.is_task else "Just show me" if scene.exercise else "Answer"
        inside = f"<summary>{summary}</summary>{key}{self._passage(answer)}"
        return f'<details class="answer">{inside}</details>'

    def _both_figures(self, asking: Row, answer: Row) -> str:
        """The style sheet shows the second in the first one's place while the answer is open."""
        earlier, is_plain = self._reading.on_the_way, not self._recording.dials
        if not answer.frame.shot or (answer.frame == asking.frame and is_plain and not earlier):
            return self._figure(asking.frame, is_last=True)
        before = self._figure(asking.frame) or f"<figure>{_CURTAIN}</figure>"
        return before + self._figure(answer.frame, is_last=True, earlier=earlier)

    def _text(self, frame: Frame, text: Markdown, is_packed: bool = False) -> str:
        return self._prose.html(text, frame.tied, self._scene.pictures, is_packed)

    def _words(self, row: Row, is_packed: bool = False) -> str:
        written = ((role, self._text(row.frame, text, is_packed)) for role, text in row.texts)
        return "".join(f'<div class="{role}">{html}</div>' for role, html in written if html)

    def _passage(self, row: Row) -> str:
        return f'<div class="words">{self._words(row)}</div>'

    def _figure(self, frame: Frame, is_last: bool = False, earlier: tuple[str, ...] = ()) -> str:
        """The controls go with the last picture."""
        if not frame.shot:
            return ""
        dials = self._recording.dials if is_last else []
        controls = "".join(control_of(at, dial) for at, dial in enumerate(dials))
        working = {dial.name for dial in dials}
        fixed = [escape(text) for name, text in frame.settings.items() if name not in working]
        below = f'<p class="settings">{" · ".join(fixed)}</p>' if fixed else ""
        below += f'{controls}<div class="reply" role="status"></div>' if dials else ""
        below += self._notice() if is_last and not self._scene.is_task else ""
        shots = "".join(f'<div class="shot">{shot}</div>' for shot in (*earlier, frame.shot))
        return f"<figure>{shots}{below}</figure>"

    def _notice(self) -> str:
        """Say what the scene offers that only the app can do, if there is anything."""
        scene, dials = self._scene, self._recording.dials
        others = {*scene.controls} - {dial.name for dial in dials}
        is_whole = all(dial.is_whole for dial in dials)
        if is_whole and len(dials) < 2 and not (others or scene.invitation):
            return ""
        if dials:
            parts = (_PARTS[dial.kind][not dial.is_whole] for dial in dials)
            how = ", one at a time" if dials[1:] else ""
            words = (
                f'<span class="live">Here you can use {listing([*parts])}{how}. Any other control, '
                'and any click or drag in the picture, needs the app.</span><span class="still">'
                "The controls work here only if scripts may run.</span>"
            )
        elif others - {TOOLS} and not scene.invitation:
            words = "Changing the settings needs the app."
        else:
            words = "Changing the picture needs the app."
        return f'<p class="notice">{words} {_FILE}</p>'

    def _exercise(self) -> str:
        recording, scene = self._recording, self._scene
        if not scene.exercise:
            return ""
        given = self._reading.told[0].frame
        asked, told = (partial(self._text, one or given) for one in (given, recording.outcome))
        form = forms.form_of(scene, asked, told)
        hints = [asked(stage) for stage in notes.stages(recording.hint) if stage.strip()]
        nested = ""
        for at, hint in reversed([*enumerate(hints)]):
            summary = "Next hint" if at else "Hint"
            nested = f'<details class="hint"><summary>{summary}</summary>{hint}{nested}</details>'
        is_done_here = "<form" in form or not scene.is_task
        notice = (
            "" if is_done_here else f'<p class="notice">This task is done in the app. {_FILE}</p>'
        )
        return f"{form}{notice}{nested}"

    # What is packed.

    def _packed(self, slides: list[Slide], last: Row) -> str:
        ending = slides[-1].row if slides and not self._scene.exercise else last
        content = {
            "slides": [self._slide(slide, slide.row is ending) for slide in slides],
            "dials": [
                [self._value(frame, last, ending) for frame in dial.frames]
                for dial in self._recording.dials
            ],
            "texts": self._texts.keys(),
        }
        written = json.dumps(content, ensure_ascii=False, separators=(",", ":"), default=list)
        return base64.b64encode(gzip.compress(written.encode(), mtime=0)).decode()

    def _kept(self, html: str) -> int:
        return self._texts.setdefault(html, len(self._texts))

    def _slide(self, slide: Slide, is_last: bool) -> dict[str, int]:
        return {
            "words": self._kept(self._words(slide.row, is_packed=True)),
            "whole": self._kept(self._words(slide.whole, is_packed=True)),
            "figure": self._kept(self._figure(slide.row.frame, is_last)),
        }

    def _value(self, frame: Frame, read: Row, shown: Row) -> dict[str, int]:
        """The words beside a control follow it, in the reading and on the slide."""
        reply = frame.tied.reply
        said = self._text(frame, reply.text, is_packed=True) if reply else ""
        kind = "success" if reply and reply.is_success else "nudge"
        return {
            "shot": self._kept(frame.shot),
            "read": self._kept(self._words(read._replace(frame=frame), is_packed=True)),
            "shown": self._kept(self._words(shown._replace(frame=frame), is_packed=True)),
            "reply": self._kept(said and f'<div class="{kind}">{said}</div>'),
        }


def _row(text: str, figures: str) -> str:
    return f'<div class="row"><div class="text">{text}</div>{figures}</div>'
