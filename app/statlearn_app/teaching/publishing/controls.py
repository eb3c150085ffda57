"""A recorded dial as a slider or a list in the page. No Qt."""

import json
from html import escape

from statlearn_app.teaching.publishing.recording import Dial

_OFF = 'disabled autocomplete="off"'  # until the script takes it up; a reload restores no value
_PLAY = '<button type="button" data-play aria-pressed="false" disabled>Play</button>'


def control_of(at: int, dial: Dial) -> str:
    """`at` is its place among the scene's dials."""
    field = _list(dial) if dial.kind == "list" else _slider(dial)
    labels = escape(json.dumps(dial.labels, ensure_ascii=False))
    values = f'data-own="{dial.own}" data-resting="{dial.resting}" data-labels="{labels}"'
    own = "" if dial.kind == "run" else f"The text was written for {escape(dial.labels[dial.own])}."
    moved = f'<span class="moved">{own} <button type="button" data-reset>Reset</button></span>'
    return f'<div class="dial" data-dial="{at}" {values}>{field}{moved}</div>'


def _list(dial: Dial) -> str:
    options = (
        f'<option value="{at}"{" selected" if at == dial.own else ""}>{escape(label)}</option>'
        for at, label in enumerate(dial.labels)
    )
    return f"<label>{escape(dial.caption)} <select {_OFF}>{''.join(options)}</select></label>"


def _slider(dial: Dial) -> str:
    caption, label = escape(dial.caption), escape(dial.labels[dial.own])
    back, on = (
        f'<button type="button" data-by="{by}" aria-label="{caption}: {word}" disabled>'
        f"{sign}</button>"
        for by, word, sign in ((-1, "back", "‹"), (1, "on", "›"))
    )
    values = f'max="{len(dial.labels) - 1}" value="{dial.own}" aria-valuetext="{label}"'
    slider = f'<input type="range" {values} aria-label="{caption}" {_OFF}>'
    parts = back + _PLAY + on + slider if dial.kind == "run" else back + slider + on
    return f'<span aria-hidden="true">{caption}</span>{parts}<span class="value">{label}</span>'
