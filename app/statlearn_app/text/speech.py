"""Signs as words. A screen reader skips most signs, and so would read 2^10 as "2 10"."""

import re
import unicodedata

_SIGNS = {
    "=": "equals",
    "≠": "is not equal to",
    "≈": "is about",
    "≤": "is at most",
    "≥": "is at least",
    "<": "is less than",
    ">": "is greater than",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "×": "times",
    "√": "the square root of",
    "∑": "the sum",
    "Σ": "the sum",
    "∏": "the product",
    "∞": "infinity",
    "∈": "in",
    "∉": "not in",
    "⊆": "is a subset of",
    "∪": "union",
    "∩": "intersection",
    "∧": "and",
    "∨": "or",
    "¬": "not",
    "∀": "for all",
    "∃": "there is",
    "∂": "partial",
    "∇": "gradient",
    "→": "to",
    "←": "becomes",
    "⇒": "implies",
    "⟹": "implies",
    "⇔": "if and only if",
    "⟺": "if and only if",
    "⌈": "the ceiling of",
    "⌉": "end ceiling",
    "⌊": "the floor of",
    "⌋": "end floor",
    "𝟙": "the indicator of",
    "½": "one half",
    "∫": "the integral",
    "ŵ": "w hat",
    "ĥ": "h hat",
    "ŷ": "y hat",
    "\u0302": "hat",
    "\u0304": "bar",
    "′": "prime",
}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵈᵏᵐᵖᵀᴺ", "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₜ"
_PHRASES = [
    (r"(?<=\S)/(?=\S)", " over "),
    (r"(?<=\S)[·⋅](?=\S)", " dot "),
    (r"‖([^‖]+)‖", r" the norm of \1 "),
    (r"(?<![\w)])-(?=\d)", "−"),
    (r"\^(?:2|\(2\))(?![\w(]|[.,]\d)", " squared "),
    (r"\^(?:3|\(3\))(?![\w(]|[.,]\d)", " cubed "),
    (r"\^\(\*\)|\^\*", " star "),
    (r"\^\(([^()]*)\)", r" to the power \1, end power, "),
    (r"\^", " to the power "),
    (r"\|([A-Z])\|", r" the size of \1 "),
    (r"\|([^|\s](?:[^|]*[^|\s])?)\|", r" the absolute value of \1, "),
    (r"\bln\b", " natural log "),
    (r"(?<![^\W\d]{2})_(?=\S)", " sub "),
]


def spoken(text: str) -> str:
    """A line with signs in it."""
    text = re.sub(f"[{_RAISED}]+", lambda found: _script("^", found[0]), text)
    text = re.sub(f"[{_LOWERED}]+", lambda found: _script(" ", found[0]) + " ", text)
    for pattern, words in _PHRASES:
        text = re.sub(pattern, words, text)
    text = re.sub("[α-ωΓΔΘΛΠΦΨΩϵϕ]", _greek, "".join(map(_sign, text)))
    return _tidied(text.replace(" | ", ", ").replace(" · ", "; "))


def _script(mark: str, characters: str) -> str:
    text = unicodedata.normalize("NFKC", characters)
    return f"^({text})" if mark == "^" and not text.isalnum() else mark + text


def _sign(character: str) -> str:
    return f" {_SIGNS[character]} " if character in _SIGNS else character


def _greek(found: re.Match[str]) -> str:
    """In a Greek sentence, which has accents, a letter is no symbol."""
    if re.search("[άέήίόύώ]", found.string):
        return found[0]
    name = unicodedata.name(unicodedata.normalize("NFKC", found[0])).split()[-1].lower()
    return f" {'capital ' if found[0].isupper() else ''}{name.replace('lamda', 'lambda')} "


def _tidied(text: str) -> str:
    text = re.sub(r" (?=[,.;:)](?!\d))|(?<=\() ", "", " ".join(text.split()))
    return re.sub(r",(?=[,.;:])", "", text)
