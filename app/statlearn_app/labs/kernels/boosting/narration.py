"""What the page says of each beat and of the whole run, and a round's arithmetic."""

from decimal import ROUND_CEILING
from fractions import Fraction

import numpy as np

from statlearn_app.contract.query import Answer, Query
from statlearn_app.labkit.scores import labelled
from statlearn_app.labs.kernels.boosting.analysis import Beat, Boosting, Moment, Now, boosting_of
from statlearn_app.labs.kernels.common import classifier
from statlearn_app.labs.kernels.common.fitting import Refusal
from statlearn_app.labs.kernels.common.scoring import in_the_plane
from statlearn_app.labs.kernels.state import State
from statlearn_app.text.exact_numbers import Line, Written, cell, is_number, symbols
from statlearn_app.text.markup import Markup, Verdict, escape, label_sign, signed_sum, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import (
    counted,
    is_exact,
    percent,
    short,
    subscript,
    told_apart,
    without_noise,
)
from statlearn_app.text.worked_sums import Sum, Value
from statlearn_core.learners.stumps import Stump

_NEAR_A_HALF = 0.4995
_ENDINGS = {
    "no_edge": "It stops here, since every stump now gets exactly half of the weight wrong.",
    "too_close": "It stops here, since thousands of digits cannot decide the next round.",
}


def rule(state: State, stump: Stump) -> str:
    """As plain text, such as "+1 where x₁ is above 2.5"."""
    if stump.threshold is None:
        return f"{label_sign(stump.sign)}1 everywhere"
    about = "" if is_exact(stump.threshold, 7) else "about "
    feature = state.points.caption.axes[stump.feature][:30]
    side = "above" if stump.sign > 0 else "at most"
    return f"+1 where {feature} is {side} {about}{short(stump.threshold, 7)}"


def _equals(value: Value) -> str:
    """Such as "= 1/3" or "≈ 0.1234"."""
    written = cell(value)
    return written if written.startswith("≈") else f"= {written}"


def verdict(now: Now) -> Verdict:
    state, fit = now.state, boosting_of(now)
    if fit is None:
        return now.result.verdict if isinstance(now.result, Refusal) else classifier.TRAINING
    moment = fit.at(state)
    if not fit.timeline.count:
        return Verdict(
            Markup("No stump beats a coin here, so AdaBoost cannot begin."),
            Markup(
                "A stump compares one feature with a threshold. Each gets exactly half of these "
                f"{classifier.learnt_noun(state)}s wrong, so its say α would be 0."
            ),
            "warning",
        )
    if moment.done == fit.timeline.count:
        return _outcome(state, fit, moment.done)
    headline, detail = _beat(state, fit, moment)
    return Verdict(Markup(headline), Markup(detail), "accent")


def _beat(state: State, fit: Boosting, moment: Moment) -> tuple[str, str]:
    t, noun = moment.round, classifier.learnt_noun(state)
    if not t:
        return (
            f"At first every {noun} has the same weight, 1/{len(fit.given.labels)}.",
            "A point’s area shows its weight. Step forward to find the first stump, which is a "
            "rule that compares one feature with a threshold.",
        )
    error, missed, stump = fit.error(t), int(fit.missed(t).sum()), tint("stump", "best")
    if moment.beat is Beat.STUMP:
        return (
            f"The best {stump} of round {t} says {escape(rule(state, fit.run.stumps[t - 1]))}.",
            "No other stump gets less weight wrong. The larger a point, the more it counts.",
        )
    if not missed:
        return f"The {stump} gets no {noun} wrong.", "So ε = 0, and it will decide alone."
    alpha = short(float(fit.run.alpha[t - 1]))
    if moment.beat is Beat.MISTAKES:
        wrong = tint(f"{counted(missed, noun)} wrong", "bad")
        just = "just " if error > _NEAR_A_HALF else ""
        return (
            f"The {stump} gets {wrong}, with a weight of {tint(f'ε {_equals(error)}', 'bad')}.",
            f"That is {just}under half of all the weight, so it beats a coin. Its say in the vote "
            f"will be α&nbsp;≈&nbsp;{alpha}.",
        )
    return (
        f"The {stump}’s {tint('mistakes', 'bad')} now hold exactly half of the weight.",
        f"So it is now no better than a coin. It has joined the {tint('vote', 'weight')} "
        f"with α ≈ {alpha}. {_errors(state, fit, t)}",
    )


def _errors(state: State, fit: Boosting, t: int) -> str:
    most = percent(without_noise(fit.run.bound[t]), 3, ROUND_CEILING)
    bound = f"The {tint('bound', 'focus')} on the training error is {most}."
    twins = f" {classifier.about_twins(state, fit.twins)}" if fit.twins else ""
    return f"{classifier.errors(state, fit.wrong(state))} {bound}{twins}"


def _outcome(state: State, fit: Boosting, t: int) -> Verdict:
    noun, vote = classifier.learnt_noun(state), tint("vote", "weight")
    if fit.run.ending == "perfect":
        headline = f"One {tint('stump', 'best')} gets every {noun} right, so it decides alone."
        reason = f"It says {escape(rule(state, fit.run.stumps[0]))}. With ε = 0, AdaBoost stops."
    elif since := fit.clean_since(t):
        headline = f"After {counted(t, 'round')}, the {vote} of the stumps gets every {noun} right."
        reason = _margins_since(fit, since, t)
    else:
        wrong = counted(int(fit.mistakes[t]), noun)
        headline = f"After {counted(t, 'round')}, the {vote} of the stumps gets {wrong} wrong."
        is_weak = fit.run.errors[t - 1] > _NEAR_A_HALF
        reason = "The last stump was hardly better than a coin." if is_weak else ""
        reason = _ENDINGS.get(fit.run.ending, reason)
    detail = Markup(f"{reason} {_errors(state, fit, t)}".strip())
    return Verdict(Markup(headline), detail, "warning" if fit.mistakes[t] else "accent")


def _margins_since(fit: Boosting, since: int, t: int) -> str:
    then, least = fit.least_margins[[since, t]].tolist()
    name, (old, new) = tint("least margin", "accent"), told_apart(then, least)
    if since == t or old == new:
        return f"The {name} is about {short(least, 3)}."
    change = "grown" if least > then else "fallen"
    return f"It has done so since round {since}, and the {name} has {change} from {old} to {new}."


def working(state: State, fit: Boosting) -> list[Line]:
    """The arithmetic of the round, as far as its beats have come."""
    moment = fit.at(state)
    t = moment.round
    if not t or moment.beat is Beat.STUMP:
        return []
    error, index = fit.error(t), subscript(t)
    lines: list[Line] = [symbols(f"ε{index}") + is_number(error)]
    if not error:
        return lines
    say = Written(" = ½ ln((1 − ε)/ε)", Latex(r"=\tfrac12\ln((1-\varepsilon)/\varepsilon)"))
    lines.append(symbols(f"α{index}") + say + is_number(float(fit.run.alpha[t - 1])))
    if moment.beat is Beat.REWEIGHTING:
        lines += [
            Markup(f"{tint('Wrong', 'bad')}: divide by 2ε {_equals(2 * error)}"),
            Markup(f"Right: divide by 2(1 − ε) {_equals(2 * (1 - error))}"),
        ]
    return lines


def answer(now: Now, x: Query) -> Answer | None:
    """The vote at a new point, term by term, or else as the two sides' totals."""
    if (fit := boosting_of(now)) is None:
        return None
    t, place = fit.moment(now.state), np.array([in_the_plane(x)], dtype=object)
    vote = float(fit.run.decision_function(place, t)[0])
    said = [int(stump.says(place)[0]) for stump in fit.run.stumps[:t]]
    terms = list(zip(said, fit.run.alpha.tolist(), strict=False))

    def steps(most: int) -> list[Line]:
        if not t:
            return [Markup("No stump has joined the vote yet.")]
        if fit.run.ending == "perfect":
            return [Markup(f"The one stump decides alone, and it says {label_sign(said[0])}1.")]
        ayes, is_short = said.count(1), t <= most
        sides = [(h, sum(alpha for one, alpha in terms if one == h)) for h in (1, -1)]
        total = signed_sum((h, short(alpha)) for h, alpha in (terms if is_short else sides))
        how = "Each adds or subtracts its α." if is_short else "Each side adds up its α."
        result = f" ≈ {short(vote)}" if vote else ", which is exactly 0"
        return [
            Markup(f"The stumps’ votes are {ayes} for +1 and {t - ayes} for −1. {how}"),
            Markup(f"f(x) = Σ αₜhₜ(x) ≈ {total}{result if t > 1 else ''}"),
        ]

    sign = Fraction((vote > 0) - (vote < 0))  # which is exact, however small the vote is
    return labelled(Sum([], [], sign, sign), x, steps, has_boundary=bool(t))
