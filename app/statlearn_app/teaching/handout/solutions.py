"""A task's solution in words, with the letters that its options have on one sheet. No Qt."""

from collections.abc import Iterator
from contextlib import suppress

from statlearn_app.lesson.named_numbers import drawn, values_in
from statlearn_app.lesson.questions import has_key, option_values
from statlearn_app.lesson.scene import NUMBER, Scene
from statlearn_app.lesson.steps import has_one_order, needed_by
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.handout.sheets import Dealt
from statlearn_app.teaching.marking.wording import solution_note, with_live_numbers
from statlearn_app.text import notes
from statlearn_app.text.answers import plainly
from statlearn_app.text.markup import listing
from statlearn_app.text.notations import Markdown
from statlearn_core import InputError


def led_by(lead: str, text: Markdown) -> Markdown:
    """The lead is in bold, and runs into the text if that begins with a paragraph."""
    is_paragraph = notes.parse(text).html.startswith("<p>")
    return Markdown(f"**{lead}** {text.lstrip()}" if is_paragraph else f"**{lead}**\n\n{text}")


def solution_of(task: Scene, dealt: Dealt) -> Markdown:
    """The answer, its working, and what the lesson says to each wrong one."""
    shown = worded(task, dealt.numbers)
    assert shown.exercise
    options = shown.exercise.options
    if not (shown.offered and has_key(shown.exercise)):
        parts = [solution_note(task, dealt.numbers), *_on_numbers(shown, task, dealt.numbers)]
    elif task.is_ordering:
        parts = [*_on_order(shown, dealt), shown.answer]
    else:
        right = [at for at in dealt.order if options[at].right]
        names = {at: dealt.mark_of(at) for at in dealt.order}
        if task.is_broken_proof:
            names = {at: f"Step {mark}" for at, mark in names.items()}
        parts = [
            text
            for at in right
            for text in (led_by(f"{names[at]}.", options[at].text), options[at].feedback)
        ]
        parts.append(shown.answer)
        parts += [
            led_by(f"Not {names[at].replace('Step', 'step')}:", options[at].feedback)
            for at in dealt.order
            if options[at].feedback and at not in right
        ]
    unknown = "This answer is marked by hand." if task.is_written else "None is known."
    text = Markdown("\n\n".join(filter(None, parts)) or unknown)
    return with_live_numbers(led_by("Solution.", text), task, dealt.numbers)


def _on_numbers(shown: Scene, task: Scene, numbers: int) -> Iterator[Markdown]:
    """The feedback of a question that asks for a number."""
    if not (shown.exercise and shown.exercise.goal == NUMBER):
        return
    values = values_in(task.numbers, drawn(task.numbers, numbers))
    told = [option for option in shown.exercise.options if option.feedback]
    has_one_key = sum(option.right for option in shown.exercise.options) == 1
    for option in sorted(told, key=lambda option: not option.right):
        if option.right and has_one_key:
            yield option.feedback
            continue
        with suppress(InputError):  # nobody makes a slip that has no value
            value = plainly(option_values(task.numbers, option, values)[0])
            yield led_by(f"{'For' if option.right else 'Not'} {value}:", option.feedback)


def _on_order(shown: Scene, dealt: Dealt) -> Iterator[Markdown]:
    assert shown.exercise
    steps = shown.exercise.options
    marks = [dealt.mark_of(at) for at in range(len(steps))]
    yield Markdown(f"A right order is **{', '.join(marks)}**.")
    if not has_one_order(steps):
        needs = (
            f"{mark} comes after {listing([marks[one] for one in needed_by(steps, at)])}"
            for at, mark in enumerate(marks)
            if needed_by(steps, at)
        )
        yield Markdown(f"Any order is right in which {'; '.join(needs)}.")
    for mark, step in zip(marks, steps, strict=True):
        if step.feedback:
            yield led_by(f"If {mark} comes too early:", step.feedback)
