"""What the words share, and why the new one gets its label."""

from itertools import groupby

from statlearn_app.labs.kernels.common.sums import products
from statlearn_app.labs.kernels.state import Entry
from statlearn_app.labs.kernels.words.study import SOFT_C, Decision, Study
from statlearn_app.text.digits import Fixed
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Colour, Markup, Verdict, escape, label_colour, listing, tint
from statlearn_app.text.numbers import counted, is_exact, short

DIGITS = 3
_MOST_TERMS, _MOST_NAMED, _LONGEST_NAME = 6, 4, 16


def colour(study: Study, at: int) -> Colour:
    return label_colour(study.labels[at]) if at < len(study.labels) else "ink"


def name(study: Study, at: int) -> str:
    word = study.words[at]
    return word if len(word) <= _LONGEST_NAME else f"{word[: _LONGEST_NAME - 1]}…"


def _quoted(study: Study, at: int) -> str:
    return f"“{tint(escape(name(study, at)), colour(study, at))}”"


def verdict(study: Study) -> Verdict:
    if len(set(study.labels.tolist())) < 2:
        return Verdict(
            Markup("Type words in both lists."), Markup("Put commas or spaces between them.")
        )
    if not study.decisions:
        detail = Markup("So no weights are shown, and no word is labelled. Use fewer words.")
        return Verdict(Markup("The SVM’s optimum was not reached."), detail, "warning")
    reasons = [_about_new_word(study), _about_training(study)]
    detail = Markup(
        " ".join(filter(None, reasons))
        or (
            f"K counts the matching pairs of substrings of length {study.p}, one from each word. "
            "The perceptron and the SVM see only this Gram matrix."
        )
    )
    settled = all(decision.converged for decision in study.decisions)
    return Verdict(_headline(study), detail, "accent" if settled else "warning")


def _headline(study: Study) -> Markup:
    if not study.has_new:
        return Markup("Type a new word to classify.")
    word, (first, second) = _quoted(study, len(study.labels)), map(_answer, study.decisions)
    if first != second:
        return Markup(f"{word}: the perceptron says {first}, the SVM {second}.")
    if not study.decisions[0].score:
        return Markup(f"Both learners put {word} on the boundary.")
    return Markup(f"Both learners label {word} {first}.")


def _answer(decision: Decision) -> str:
    if not decision.score:
        return "neither"
    return tint("+1", "positive") if decision.score > 0 else tint("−1", "negative")


def _about_new_word(study: Study) -> str:
    if not study.has_new or study.gram[:, -1].any():
        return ""
    if not study.spectra[-1]:
        return f"The new word is shorter than p = {study.p}, so only b is left of each sum."
    return f"The new word shares no substring of length {study.p}, so only b is left of each sum."


def _about_training(study: Study) -> str:
    perceptron = study.decisions[0]
    stopped = f"stopped after {counted(int(sum(map(abs, perceptron.weights))), 'update')}"
    if study.conflict:
        return f"{_conflict(study)}: the perceptron {stopped}, and the SVM has C = {SOFT_C}."
    return (
        "" if perceptron.converged else f"The lists can be separated, but the perceptron {stopped}."
    )


def _conflict(study: Study) -> str:
    rows = study.conflict
    if len(rows) > _MOST_NAMED:
        return "This kernel cannot separate the lists"
    names = listing([_quoted(study, at) for at in rows])
    if len(rows) > 2:
        return f"This kernel cannot separate {names}"
    if study.words[rows[0]] == study.words[rows[1]]:
        return f"{_quoted(study, rows[0])} is in both lists"
    if study.spectra[rows[0]]:
        return f"{names} have the same substrings"
    return f"{names} are both shorter than p"


def digits_of(decision: Decision) -> int:
    """Those of a solution in floats are not raised."""
    return DIGITS if decision.exact else Fixed(DIGITS)


def deciding_sum(decision: Decision) -> Markup:
    digits = digits_of(decision)
    terms, score = decision.terms, decision.score
    numbers = [decision.b, *(weight for weight, _ in terms)]
    whole = decision.exact and all(is_exact(number, digits) for number in numbers)
    text = f"{'=' if whole else '≈'} {products(terms, decision.b, _MOST_TERMS, digits)}"
    if terms:
        text += f" {'=' if whole and is_exact(score, digits) else '≈'} {short(score, digits)}"
    remark = " (b is not unique: this is the middle one)" if decision.other_b else ""
    return Markup(f"<b>{decision.learner}:</b> f {text}, so <b>{_answer(decision)}</b>{remark}")


def about_entry(study: Study, entry: Entry) -> Markup:
    pair = ", ".join(_marked(study, at, entry) for at in entry)
    return Markup(f"K({pair}) = <b>{study.gram[entry]:,}</b>")


def _marked(study: Study, at: int, entry: Entry) -> str:
    """The word, with the letters of its shared substrings underlined."""
    word, parts = study.words[at], {part for part, _, _ in study.shared(entry)}
    starts = [start for start in range(len(word)) if word[start : start + study.p] in parts]
    lit = {start + offset for start in starts for offset in range(study.p)}
    runs = groupby(enumerate(name(study, at)), lambda placed: placed[0] in lit)
    texts = ((is_lit, escape("".join(letter for _, letter in run))) for is_lit, run in runs)
    marked = (f"<b><u>{text}</u></b>" if is_lit else text for is_lit, text in texts)
    return tint("".join(marked), colour(study, at))


def nothing_shared(study: Study, entry: Entry) -> Markup:
    for at in entry:
        if not study.spectra[at]:
            return Markup(
                f"{_quoted(study, at)} is too short to have a substring of length {study.p}."
            )
    return Markup(f"They share no substring of length {study.p}.")


def matrix_as_csv(study: Study) -> bytes:
    """With each learner's α·y, and its b in a last row."""
    decisions = study.decisions
    rows: list[list[object]] = [
        [study.words[at], label, *values, *(float(one.weights[at]) for one in decisions)]
        for at, (label, values) in enumerate(zip(study.labels, study.gram.tolist(), strict=True))
    ]
    if decisions:
        rows.append(["b", "", *[""] * len(study.words), *(float(one.b) for one in decisions)])
    weights = [f"{one.learner} alpha*y" for one in decisions]
    return as_csv([["word", "y", *study.words, *weights], *rows])
