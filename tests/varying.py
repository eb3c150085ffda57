"""Questions whose numbers vary by student, and their answers as a student would find them."""

import math
import re

from msgspec.structs import replace

from statlearn_app.lesson.scene import Exercise, Named, Option, Scene


def named(**definitions):
    """A list is a choice, and a string an expression."""
    return tuple(
        Named(name, expression=one) if isinstance(one, str) else Named(name, tuple(map(str, one)))
        for name, one in definitions.items()
    )


def question(text, key, *others, goal="number", tolerance=None, **definitions):
    options = Option(key, True), *map(Option, others)
    exercise = Exercise(goal, options=options, tolerance=tolerance)
    return Scene(title="Q", id="q", question=text, numbers=named(**definitions), exercise=exercise)


def with_exercise(scene, **changes):
    return replace(scene, exercise=replace(scene.exercise, **changes))


def with_numbers(scene, **definitions):
    changed = {one.name: one for one in (*scene.numbers, *named(**definitions))}
    return replace(scene, numbers=tuple(changed.values()))


FIT = Scene(
    title="A class of {{H}}",
    id="fit",
    macros=(
        "% SECRET remark\n\\DeclareMathOperator{\\err}{err}\n\\newcommand{\\key}{\\text{SECRET}}",
    ),
    numbers=named(
        H=[200, 500, 1000], eps=[0.02, 0.05, 0.1], SECRET_n="ceil((ln(H) + ln(1/0.05)) / eps)"
    ),
    question="A class has {{H}} rules. How many examples make \\(\\err(h) \\le {{eps}}\\)?",
    answer="It takes {{SECRET_n}}.",
    exercise=Exercise(
        "number",
        hint="Begin with $\\ln {{H}}$.",
        options=(
            Option("SECRET_n", True),
            Option("SECRET_n - 1", feedback="Round up, to {{SECRET_n}}."),
        ),
    ),
)
SUBSETS = Scene(
    title="Labellings",
    id="labellings",
    numbers=named(m=[5, 6, 7, 8, 9], SECRET_right="2^m", SECRET_square="m^2", SECRET_double="2*m"),
    question="How many labellings have {{m}} points?",
    exercise=Exercise(
        "choice",
        options=(
            Option("{{SECRET_right}}", True),
            Option("{{SECRET_square}}", feedback="That is {{m}} squared."),
            Option("{{SECRET_double}}"),
            Option("None of these"),
        ),
        shuffled=True,
    ),
)
ROOT = question("Which positive number has the square {{square}}?", "SECRET_root")
ROOT = with_numbers(replace(ROOT, id="root"), SECRET_root=[13, 17, 19], square="SECRET_root^2")
WHY = Scene(
    title="Why?",
    id="why",
    numbers=named(d=[2, 3, 4], more="d + 2"),
    question="Why are some points in {{d}} dimensions not shattered?",
    answer="Radon's theorem splits any {{more}}.",
    exercise=Exercise("written"),
)


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def needed(text):
    """From the words of FIT."""
    size, epsilon = numbers_in(text)
    return math.ceil(math.log(size / 0.05) / epsilon)
