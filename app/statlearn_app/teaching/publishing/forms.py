"""The part of an exercise that is answered in the page. No Qt.

What is right is worked out here, and the script only looks it up.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress

from statlearn_app.lesson import steps
from statlearn_app.lesson.named_numbers import values_in
from statlearn_app.lesson.questions import has_key, option_values, reach_of, solution
from statlearn_app.lesson.scene import NUMBER, Exercise, Option, Scene
from statlearn_app.lesson.seeds import shuffled
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError

Writer = Callable[[Markdown], str]

_SOLVED, _NOT_YET = '<b class="good">✓ Solved.</b>', '<b class="warning">Not yet.</b>'
_AS_PREDICTED = '<b class="good">✓ That is what happens.</b>'
_OTHERWISE = '<b class="accent">It turns out otherwise.</b>'
_NO_SCRIPT = '<p class="notice still">Answers are checked here only if scripts may run.</p>'


def form_of(scene: Scene, asked: Writer, told: Writer) -> str:
    """`told` writes what comes with the answer, and `asked` all else. The scene is worded."""
    exercise = scene.exercise
    if exercise is None or not scene.is_question or scene.is_written:
        return ""
    if not has_key(exercise):
        return "" if exercise.goal == NUMBER else _listed(scene, asked)
    if scene.is_ordering:
        kind, inside = "order", _order(scene, exercise, asked)
    elif exercise.goal == NUMBER:
        kind, inside = "number", _number(scene, exercise, asked, told)
    else:
        kind, inside = "choice", _choice(scene, exercise, asked, told)
    # A saved answer is forgotten if the page comes again with another question in this place.
    asks = scene.id, scene.title, scene.note, scene.question, exercise.options
    stamp = hashlib.sha256(repr(asks).encode()).hexdigest()[:12]
    reply = '<div class="reply" role="status"></div>'
    return f'<form data-kind="{kind}" data-stamp="{stamp}">{inside}{reply}{_NO_SCRIPT}</form>'


def key_of(scene: Scene, told: Writer) -> str:
    """The right options or order in words, for a reader who has not answered."""
    exercise = scene.exercise
    if exercise is None or not scene.offered or not has_key(exercise):
        return ""
    if scene.is_ordering:
        others = told(solution(scene, 0).working)
        return f'<div class="key">{_listed(scene, told)}{others}</div>'
    keys = []
    for number, option in enumerate(exercise.options, 1):
        named = f"<p>Step {number} is the broken one.</p>" if scene.is_broken_proof else ""
        if option.right:
            why = told(option.feedback)
            keys.append(f'<div class="key">{named or told(option.text)}{why}</div>')
    return "".join(keys)


def _listed(scene: Scene, write: Writer) -> str:
    kind = "" if scene.is_on_proof else ' type="A"'
    return f"<ol{kind}>{''.join(f'<li>{write(text)}</li>' for text in scene.offered)}</ol>"


def _reply(words: str, attributes: str = "") -> str:
    return f"<template{attributes}>{words}</template>"


def _judged(scene: Scene, option: Option, asked: Writer, told: Writer, more: str = "") -> str:
    """The reply to an option. One that `settles` the question opens its answer."""
    settles = option.right or not scene.is_task
    if scene.is_task:
        verdict = _SOLVED if option.right else _NOT_YET
    else:
        verdict = _AS_PREDICTED if option.right else _OTHERWISE
    words = f"<p>{verdict}</p>{(told if settles else asked)(option.feedback)}"
    marks = (" data-settles" if settles else "") + (" data-right" if option.right else "")
    return _reply(words, marks + more)


def _choice(scene: Scene, exercise: Exercise, asked: Writer, told: Writer) -> str:
    def options() -> Iterator[str]:
        count = len(exercise.options)
        for at in (
            shuffled(count, scene.id) if exercise.shuffled and scene.is_task else range(count)
        ):
            option = exercise.options[at]
            number = f"<b>{at + 1}.</b>" if scene.is_broken_proof else ""
            field = f'<input type="radio" name="answer" value="{at}">'
            yield f'<label class="option">{field}{number}<div>{asked(option.text)}</div></label>'

    replies = "".join(_judged(scene, option, asked, told) for option in exercise.options)
    return f'<div role="radiogroup" aria-label="Your answer">{"".join(options())}</div>{replies}'


def _number(scene: Scene, exercise: Exercise, asked: Writer, told: Writer) -> str:
    """Each reply holds the values that lead to it, and how far from one a number may be."""
    values, replies = values_in(scene.numbers, {}), []
    for option in exercise.options:
        with suppress(InputError):  # nobody makes a slip that has no value
            for value in option_values(scene.numbers, option, values):
                near = f' data-value="{value!r}" data-reach="{reach_of(exercise, value)!r}"'
                replies.append(_judged(scene, option, asked, told, near))
    field = '<input name="answer" autocomplete="off" autocapitalize="off" spellcheck="false">'
    return (
        f'<p class="typing"><label>Answer {field}</label> <button>Check</button></p>'
        f"{''.join(replies)}{_reply(f'<p>{_NOT_YET}</p>', ' data-otherwise')}"
    )


def _order(scene: Scene, exercise: Exercise, asked: Writer) -> str:
    """The steps start in the same wrong order as in the app."""

    def step(at: int) -> str:
        option, needs = exercise.options[at], steps.needed_by(exercise.options, at)
        moves = "".join(
            f'<button type="button" data-move="{way}" aria-label="Move this step {word}">'
            f"{sign}</button>"
            for way, word, sign in ((-1, "up", "↑"), (1, "down", "↓"))
        )
        early = f"<p>{_NOT_YET} The marked step stands before something that it needs.</p>"
        return (
            f'<li data-step="{at}" data-needs="{" ".join(map(str, needs))}">'
            f"<div>{asked(option.text)}</div>{moves}{_reply(early + asked(option.feedback))}</li>"
        )

    start = steps.wrong_order(exercise.options, f"0\n{scene.id}")
    right = f"<p>{_SOLVED} Each step comes after all that it needs.</p>"
    return (
        f'<ol class="steps">{"".join(map(step, start))}</ol><p><button>Check</button></p>'
        f"{_reply(right, ' data-settles data-right')}"
    )
