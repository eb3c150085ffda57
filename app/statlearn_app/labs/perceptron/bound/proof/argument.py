"""The proof in words, for each bias rule."""

from dataclasses import dataclass

from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, tint

ALONG, LENGTH = tint("ŵ·ŵ*", "best"), tint("‖ŵ‖", "weight")


@dataclass(frozen=True)
class _Rule:
    weights: str  # what ŵ is
    best: str  # what ŵ* is
    gain: str  # the least that an update adds to ŵ·ŵ*
    growth: str  # the most that it adds to ‖ŵ‖²
    ceiling: str
    bound: str


_RULES = {
    "radius": _Rule(
        "= (w, b/R) makes the bias one more weight, so an update adds ηy(x, R) to it",
        "= (w*, b*/R)/√2 is the best {noun}, with ‖w*‖ = 1. As |b*| ≤ R, its length is at most 1",
        "ηγ/√2",
        "2η²R²",
        "ηR√(2k)",
        "(2R/γ)²",
    ),
    "unit": _Rule(
        "= (w, b) makes the bias one more weight, so an update adds ηy(x, 1) to it",
        "= (w*, b*)/c is the best {noun}, with ‖w*‖ = 1. As c² = 1 + b*², its length is 1",
        "ηγ/c",
        "η²(R² + 1)",
        "η√(k(R² + 1))",
        "(R² + 1)c²/γ²",
    ),
    "none": _Rule(
        "is just w, as there is no bias, so an update adds ηyx to it",
        "is the normal of the best {noun} through the origin, and its length is 1",
        "ηγ₀",
        "η²R²",
        "ηR√k",
        "(R/γ₀)²",
    ),
}


def symbols(state: State) -> list[str]:
    """A sentence on ŵ, and one on ŵ*."""
    rule = _RULES[state.bias]
    return [
        f"{tint('<b>ŵ</b>', 'weight')} {rule.weights}.",
        f"{tint('<b>ŵ*</b>', 'best')} {rule.best.format(noun=state.noun)}.",
    ]


def all_symbols(state: State) -> Markup:
    radius, margin = tint("<b>R</b>", "warning"), tint(f"<b>{state.margin_symbol}</b>", "best")
    plain = (
        f"<b>k</b> counts the updates, {radius} is the largest ‖x‖, and {margin} is the best "
        f"{state.noun}'s margin."
    )
    measures = (
        f"The <b>progress</b> {ALONG} grows as ŵ reaches along ŵ*, and "
        f"{LENGTH} is its <b>length</b>."
    )
    return Markup("".join(f"<p>{one}</p>" for one in (plain, *symbols(state), measures)))


def steps(state: State, is_brief: bool) -> Markup:
    """Each step's reason, and then what it shows."""
    rule = _RULES[state.bias]
    claims = [
        f"{ALONG} ≥ k{rule.gain}",
        f"{LENGTH} ≤ {rule.ceiling}",
        f"{ALONG} ≤ {LENGTH}",
        f"<b>k ≤ {rule.bound}</b>",
    ]
    floor, ceiling = tint("<b>Floor.</b>", "best"), tint("<b>Ceiling.</b>", "weight")
    reasons = [
        f"{floor} Each update makes progress",
        f"{ceiling} A mistake adds little length",
        "By Cauchy–Schwarz",
        "So floor ≤ ceiling",
    ]
    if not is_brief:
        reasons = [
            f"{floor} As the margin is {state.margin_symbol}, each update adds at least "
            f"{rule.gain} to the progress ŵ·ŵ*.",
            f"{ceiling} As it corrects a mistake, it adds at most {rule.growth} to ‖ŵ‖².",
            "Progress cannot exceed length, by Cauchy–Schwarz, as ‖ŵ*‖ ≤ 1.",
            "So floor ≤ ceiling, which gives",
        ]
        claims = [f"<big>{claim}</big>" for claim in claims]
    rows = (
        f'<tr><td valign="middle">{number}. {reason}</td>'
        f'<td valign="middle" style="white-space: pre">&nbsp;&nbsp;{claim}</td></tr>'
        for number, (reason, claim) in enumerate(zip(reasons, claims, strict=True), 1)
    )
    padding, body = 0 if is_brief else 2, "".join(rows)
    return Markup(f'<table width="100%" cellspacing=0 cellpadding={padding}>{body}</table>')
