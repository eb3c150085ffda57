"""What the calculator is being asked, in words."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR
from decimal import Decimal as D
from fractions import Fraction

from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.bounds import WORDS
from statlearn_app.labs.pac.families import FAMILIES, filled
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup, Verdict, plain, tint
from statlearn_app.text.numbers import is_exact, percent, rounded, superscript

SMALLEST_PERCENTAGE = Fraction(1, 10**6)  # below it, 1 − δ is a row of nines
_ONE_LINE = 85  # letters


def question(state: State, may_break: bool = True, in_bold: bool = True) -> Markup:
    """A bound's question follows its setting, on a line of its own if it may and if it fits."""
    promise, family = WORDS[state.bound].promise, FAMILIES[state.family]
    asked, hypotheses = "", described(state)
    if state.unknown_field == "vc_dim":
        asked, hypotheses = "How large may d be", "a class of VC dimension d"
    elif state.unknown == "capacity":
        asked, hypotheses = family.asked, family.unsized
    epsilon = "ε" if state.unknown == "epsilon" else entries.as_text(state.epsilon)
    wish = promise.wish.format(epsilon=tint(epsilon, "focus"))
    sure, given = tint(confidence(state.delta), "weight"), tint(examples(state.n), "positive")
    asking = {
        "n": f"How many examples ensure, with confidence {sure}, that {wish}?",
        "epsilon": f"After {given}, for which ε can we say with confidence {sure} that {wish}?",
        "delta": f"After {given}, how sure can we be that {wish}?",
        "capacity": f"{asked}, if {given} must ensure with confidence {sure} that {wish}?",
    }[state.unknown]
    gap = "<br>" if may_break and len(plain(Markup(asking))) <= _ONE_LINE else " "
    setting = promise.setting.format(H=tint(hypotheses, "best"))
    return Markup(f"{setting}{gap}<b>{asking}</b>" if in_bold else f"{setting}{gap}{asking}")


def as_verdict(state: State) -> Verdict:
    """The question, which stands in the answer's place until a derivation has reached it."""
    headline = Markup(
        {
            "n": "How many examples suffice?",
            "epsilon": "Which ε can we guarantee?",
            "delta": "How likely is failure?",
            "capacity": "How large may the class be?",
        }[state.unknown]
    )
    return Verdict(headline, question(state, may_break=False, in_bold=False), "accent")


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
    risk = rounded(risk, 10 if is_exact(risk, 10) else 4, ROUND_CEILING)
    return percent(1 - risk, 12, ROUND_FLOOR)


def confidence_note(risk: Fraction | D) -> str:
    """The note that stands beside δ."""
    if risk < SMALLEST_PERCENTAGE:
        return f"confidence over {complement(SMALLEST_PERCENTAGE)}"
    return f"confidence {complement(risk)}"
