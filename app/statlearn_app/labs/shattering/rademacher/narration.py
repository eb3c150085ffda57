"""The page's answer, and its two theorems on the user's own numbers."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from fractions import Fraction

from statlearn_app.contract.showing import Showing
from statlearn_app.labs.shattering.rademacher.analysis import (
    DELTA,
    Study,
    is_in_reach,
    shown_toss,
)
from statlearn_app.labs.shattering.state import TOSSES, State
from statlearn_app.text.exact_numbers import is_number
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import (
    as_shown,
    counted,
    equals,
    is_exact,
    percent,
    short,
    tex,
    whole,
)
from statlearn_core.theory.rademacher import confidence_term

_R = r"{\color{best}{R}}"
DEFINITION = Latex(
    _R + r" = \mathbb{E}_\sigma\,{\color{accent}{\max_{h\in H}\frac1n\sum_i\sigma_i h(x_i)}}"
)
_CONFIDENCE = percent(1 - DELTA)
_EVERY_DIGIT = 12


def verdict(now: Showing[State, Study]) -> Verdict:
    state, study, size = now.state, now.result, len(now.state.points)
    if not size:
        return Verdict(
            Markup("Click to add some points."), Markup("A coin will then toss their labels.")
        )
    if not is_in_reach(state):
        return Verdict(
            Markup(f"{size:,} points are too many for this class."),
            Markup(
                f"Each toss needs the very best {state.shown.noun}, which the lab finds for up to "
                f"{state.shown.maths.fit_limit:,} points."
            ),
            "warning",
        )
    if study is None or study.complexity is None:
        return Verdict(Markup("Finding the best fit of each toss…"), is_pending=True)
    detail = Markup(f"{_this_toss(state, study)} {_source(study)}".strip())
    return Verdict(_headline(state, study, study.complexity), detail, "accent")


def _headline(state: State, study: Study, complexity: Fraction) -> Markup:
    if study.is_exact and complexity == 1:
        return Markup(
            f"{tint('R = 1', 'best')}: the class fits every toss, so a fit means nothing."
        )
    mean = (1 - complexity) * study.size / 2
    value = equals(complexity) if study.is_exact else f"≈ {short(complexity, 2)}"
    about = "" if study.is_exact and is_exact(mean, 3) else "about "
    return Markup(
        f"{tint(f'R {value}', 'best')}: on average, the best {state.shown.noun} misses "
        f"{about}{short(mean, 3)} of {counted(study.size, 'tossed label')}."
    )


def _this_toss(state: State, study: Study) -> str:
    if study.fits is None:
        return ""
    toss = shown_toss(state)
    misses = int(study.fits.misses[toss])
    which = f"In toss {toss:,}" if toss else "On the points’ own labels"
    fit = tint(f"fit is 1 − 2·{misses}/{study.size}{_value(study.fit_with(misses))}", "accent")
    return f"{which} it {tint(f'misses {misses:,}', 'bad')}, so its {fit}."


def _value(value: Fraction) -> str:
    return is_number(value, digits=3).text


def _source(study: Study) -> str:
    if study.interval is None:
        return f"R is the mean best fit of all {1 << study.size:,} possible tosses."
    low, high = study.interval
    return (
        f"R is estimated from {TOSSES:,} tosses. With {_CONFIDENCE} confidence it is from "
        f"{short(low, 3, ROUND_FLOOR)} to {short(high, 3, ROUND_CEILING)}."
    )


def massart_words(state: State, study: Study | None) -> Markup:
    name = f"<b>{tint('Massart’s bound.', 'warning')}</b>"
    if study is None or study.count is None:
        return Markup(f"{name} It needs only the number of labellings.")
    most = "" if study.is_counted else "at most "
    return Markup(
        f"{name} The class{_dimension(state)} gives these points "
        f"{most}{counted(study.count, 'labelling', rounding=ROUND_CEILING)}."
    )


def _dimension(state: State) -> str:
    maths = state.shown.maths
    if maths.is_vc_dim_open:
        return ""
    return f", of VC dimension {'∞' if maths.vc_dim is None else whole(maths.vc_dim)},"


def massart_formula(study: Study | None) -> Latex | None:
    if study is None or study.complexity is None or study.count is None or study.massart is None:
        return None
    value = tex(study.complexity, 3 if study.is_exact else 2)
    sign = "=" if study.is_exact and is_exact(study.complexity, 3) else r"\approx"
    bound = r"= 0" if study.count == 1 else rf"\approx {tex(study.massart, 3, ROUND_CEILING)}"
    return Latex(
        rf"{{\color{{best}}{{{value} {sign} R}}}} \le {{\color{{warning}}{{"
        rf"\sqrt{{\frac{{2\ln({tex(study.count, 15 if study.count < 10**9 else 4)})}}"
        rf"{{{study.size}}}}} {bound}}}}}"
    )


GUARANTEE = Latex(r"\text{err}_P \le \text{err}_S + " + _R + r" + 3\sqrt{\frac{\ln(2/\delta)}{2n}}")
GUARANTEE_WORDS = Markup(
    f"<b>The guarantee.</b> For independent examples, "
    f"with probability 1 − δ = {_CONFIDENCE} or more:"
)


def _terms(study: Study) -> list[Decimal]:
    """Those of the guarantee as they are printed. It says something only where R is an estimate."""
    assert study.training_error is not None
    assert study.complexity is not None
    error, rest = float(study.training_error), confidence_term(study.size, DELTA)
    return [round(Decimal(error), 3), as_shown(study.complexity, 2), round(Decimal(rest), 3)]


def has_guarantee(study: Study) -> bool:
    """Whether the guarantee says anything."""
    return study.guarantee is not None and study.guarantee < 1


def no_guarantee(study: Study | None) -> Markup:
    if study is None or study.guarantee is None:
        return Markup("")
    return Markup("<b>The guarantee</b> on the true error is not below 1 here, so it says nothing.")


def guarantee_worked(state: State, study: Study) -> Markup:
    """The total is that of the terms as they are printed, so that a reader can check it."""
    terms = _terms(study)
    error, complexity, rest, total = (short(one, _EVERY_DIGIT) for one in (*terms, sum(terms)))
    return Markup(
        f"For the best {state.shown.noun} on the points’ own labels, the right side is about "
        f"{error} + {tint(complexity, 'best')} + {rest} = {total}."
    )
