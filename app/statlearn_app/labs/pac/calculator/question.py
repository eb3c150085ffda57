"""What the calculator is being asked, in words."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR
from decimal import Decimal as D
from fractions import Fraction

from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.families import FAMILIES, filled
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import as_shown, is_exact, percent, superscript

SMALLEST_PERCENTAGE = Fraction(1, 10**6)  # below it, 1 − δ is a row of nines
_QUESTIONS = {
    "n": "How many examples are enough?",
    "epsilon": "How small an ε can these examples guarantee?",
    "delta": "How likely is it that the guarantee fails?",
    "capacity": "How large may the class of hypotheses be?",
}


def question(state: State) -> Markup:
    return Markup(_QUESTIONS[state.unknown])


def as_verdict(state: State) -> Verdict:
    """The question, which stands in the answer's place until a derivation has reached it."""
    sure = "1 − δ" if state.unknown == "delta" else confidence(state.delta)
    sample = "n examples" if state.unknown == "n" else examples(state.n)
    epsilon = "ε" if state.unknown == "epsilon" else entries.as_text(state.epsilon)
    wish = promise(state, sure, sample, epsilon)
    return Verdict(
        question(state), Markup(f"We want that, with {wish}{about_class(state)}"), "accent"
    )


def promise(state: State, sure: str, sample: str, epsilon: str) -> str:
    """What the bound guarantees, to follow "with" in a sentence."""
    conclusion = WORDS[state.bound].promise.format(epsilon=tint(epsilon, "focus"))
    return (
        f"probability at least {tint(sure, 'weight')} over {tint(sample, 'positive')}, "
        f"{conclusion}."
    )


def about_class(state: State) -> str:
    """A sentence to follow another, unless the class is the unknown."""
    return "" if state.unknown == "capacity" else f" Here H is {tint(described(state), 'best')}."


def described(state: State, typeset: Callable[[str], str] = str) -> str:
    """The class in words. Each number that may have a power in it goes through `typeset`."""
    if state.capacity_field == "vc_dim":
        return f"a class of VC dimension {state.vc_dim:,}"
    template = FAMILIES[state.family].described
    if state.capacity_field == "k":
        raised = superscript(state.k)
        return filled(template, state.k, twos=typeset(f"2{raised}"), threes=typeset(f"3{raised}"))
    size = entries.as_text(state.size)
    return filled(template, 1 if size == "1" else 0, typeset(size))


def examples(n: entries.Entry) -> str:
    text = entries.as_text(n)
    return f"{text} example{'s' if text != '1' else ''}"


def confidence(delta: entries.Entry) -> str:
    risk = entries.exact(delta)
    return f"1 − {entries.as_factor(delta)}" if risk < SMALLEST_PERCENTAGE else complement(risk)


def complement(risk: Fraction | D) -> str:
    """1 − risk in per cent, never overstated."""
    risk = as_shown(risk, 10 if is_exact(risk, 10) else 4, ROUND_CEILING)
    return percent(1 - risk, 12, ROUND_FLOOR)


def confidence_note(risk: Fraction | D) -> str:
    """The note that stands beside δ."""
    if risk < SMALLEST_PERCENTAGE:
        return f"confidence over {complement(SMALLEST_PERCENTAGE)}"
    return f"confidence {complement(risk)}"
