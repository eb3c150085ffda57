"""Each preset's VC dimension for any number N of bits, with its proof.

The argument for formulas with negations is that of Natschläger and Schmitt (1996).
"""

from dataclasses import dataclass

from statlearn_app.contract import parts as ui
from statlearn_app.labs.shattering.table_text.presets import Preset
from statlearn_app.text.markup import Markup, listing, tint


@dataclass(frozen=True)
class _Proof:
    claim: str
    lone_bit: str  # the i-th shattered point has this at bit i, and the other value elsewhere
    rule: str  # that gives them any labelling
    at_most: str


def _by_literals(noun: str, label: str, here: str, elsewhere: str) -> str:
    return (
        f"If N&nbsp;+&nbsp;1 points were shattered, each would have a {noun} that labels it alone "
        f"{label}, and so a literal (xᵢ or ¬xᵢ) that is {here} there and {elsewhere} at the rest. "
        "Two of these N&nbsp;+&nbsp;1 different literals share a bit, so they are xᵢ and ¬xᵢ. "
        f"But both would be {elsewhere} at a third point."
    )


_BY_COUNTING = (
    "Each bit is in the rule or not, so there are only 2ᴺ rules. "
    "That is too few for the 2ᴺ⁺¹ labellings of N&nbsp;+&nbsp;1 points."
)
_WITH_NEGATIONS = (
    "the 3ᴺ&nbsp;+&nbsp;1 {} have VC dimension N if N&nbsp;≥&nbsp;2. For one bit it is 2."
)
_WITHOUT = "the 2ᴺ {} have VC dimension N."
_AND = "For each − point i, join xᵢ to “true” with ∧. That marked rule is − at just those."
_OR = "For each + point i, join xᵢ to “false” with {}. That marked rule is + at just those."
_PROOFS = {
    "conjunctions": _Proof(
        _WITH_NEGATIONS, "0", _AND, _by_literals("conjunction", "−", "false", "true")
    ),
    "monotone conjunctions": _Proof(_WITHOUT, "0", _AND, _BY_COUNTING),
    "disjunctions": _Proof(
        _WITH_NEGATIONS, "1", _OR.format("∨"), _by_literals("disjunction", "+", "true", "false")
    ),
    "monotone disjunctions": _Proof(_WITHOUT, "1", _OR.format("∨"), _BY_COUNTING),
    "parities": _Proof(_WITHOUT, "1", _OR.format("⊕"), _BY_COUNTING),
}


def shattered_points(preset: Preset) -> list[str]:
    """The names of the points that the proof shatters."""
    lone = _PROOFS[preset.kind].lone_bit
    other = "1" if lone == "0" else "0"
    return [other * at + lone + other * (preset.bits - at - 1) for at in range(preset.bits)]


def proof(preset: Preset) -> ui.Part:
    words = _PROOFS[preset.kind]
    at_least = (
        f"Let point i have a {words.lone_bit} at bit i alone, as the marked "
        f"{listing(shattered_points(preset))} do, and take any labels. {words.rule}"
    )
    halves = (
        ui.Paragraph(Markup(f"{tint(f'<b>{title}</b>', 'accent')} {text}"))
        for title, text in (("At least N.", at_least), ("At most N.", words.at_most))
    )
    claim = Markup(f"<b>On N bits, {words.claim.format(preset.kind)}</b>")
    return ui.column(ui.Paragraph(claim), *halves, margins=(0, 4, 0, 2), gap=4)
