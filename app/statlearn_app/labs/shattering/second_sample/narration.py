"""What each step of the proof says."""

from decimal import Decimal
from fractions import Fraction

from statlearn_app.labkit.watched_proof import Telling
from statlearn_app.labs.shattering.second_sample.figures import DELTA, Figures
from statlearn_app.text.markup import tint
from statlearn_app.text.numbers import Number, counted, equals, is_exact, short, upper, upper_equals
from statlearn_core.theory.second_sample import log10_vc_bound

_ON_S, _ON_SECOND, _TRUE = r"\text{err}_S(h)", r"\text{err}_{S'}(h)", r"\text{err}_P(h)"
_DIFFERENCE = rf"|{_ON_S}-{_ON_SECOND}|"
_HOEFFDING = r"e^{-n\varepsilon^2/8}"
_GAP_SOMEWHERE = r"P(\exists h: \text{gap}(h)>\varepsilon)"


def _coloured(colour: str, latex: str) -> str:
    return rf"{{\color{{{colour}}}{{{latex}}}}}"


def _about(value: Number, digits: int = 3) -> str:
    return short(value, digits) if is_exact(value, digits) else f"about {short(value, digits)}"


def _labellings(now: Figures) -> str:
    dealing = now.dealing
    if dealing.is_counted:
        return counted(dealing.count, "labelling")
    return f"at most {upper(dealing.count)} labellings"


def _deals(now: Figures, count: int) -> str:
    return f"{count:,} of {counted(now.deals, 'deal')}"


def _errors(now: Figures, errors: tuple[Fraction, Fraction]) -> str:
    """Both as they are counted, and their difference."""
    first, second = (f"{error * now.n}/{now.n}" for error in errors)
    return f"|{first} − {second}| {equals(abs(errors[0] - errors[1]), 3)}"


def sample(now: Figures) -> Telling:
    error = now.dealing.errors(now.dealing.trained)[0]
    return Telling(
        "We want no rule to have a gap of more than ε.",
        "The gap is between its error on the sample S and its true error. But a union bound cannot "
        "cover infinitely many rules.",
        f"Here S is n = {now.n} of the points, and a rule that fits it best makes "
        f"{counted(int(error * now.n), 'mistake')}.",
        rf"\text{{gap}}(h) = |{_ON_S}-{_TRUE}|",
    )


def second(now: Figures) -> Telling:
    errors = now.dealing.errors(now.dealing.trained)
    return Telling(
        "So imagine a second sample S′.",
        "It has n more examples from the same source. We can count a rule’s error on S′, unlike "
        "its true error.",
        f"Here S′ is the other half, and the rule’s difference is "
        f"{tint(_errors(now, errors), 'weight')}.",
        rf"\text{{difference}}(h) = {_DIFFERENCE}",
    )


def stand_in(now: Figures) -> Telling:
    chance = now.chance_near_supposed
    written = "over 0.999" if chance > 0.999 else _about(chance)
    size = f"nε² {equals(now.n * now.epsilon**2, 6)}"
    check = (
        f"Here {size} ≥ 2. At a true error of {_about(now.supposed_error)}, that chance is "
        f"{written}."
    )
    if now.n < now.least_n:
        check = f"Here {size} &lt; 2, so this step needs n ≥ {now.least_n:,}."
    return Telling(
        "If nε² ≥ 2, S′ can stand in for the truth.",
        "By Chebyshev, its error is within ε/2 of the true one at least half the time, and then a "
        "gap over ε leaves a difference over ε/2.",
        check,
        rf"{_GAP_SOMEWHERE} \le 2\,P(\exists h: \text{{difference}}(h)>\varepsilon/2)",
    )


def labellings(now: Figures) -> Telling:
    return Telling(
        "Now only the labellings of 2n points count.",
        "Rules that label these points alike have the same difference, and labellings are "
        "finitely many.",
        f"Here the class gives the {2 * now.n:,} points {_labellings(now)}"
        f"{'' if now.dealing.is_counted else ', by Sauer’s lemma'}, out of "
        f"2<sup>{2 * now.n}</sup>.",
        r"\text{labellings of the } 2n \text{ points} \le \Pi_H(2n)",
    )


def deal_again(now: Figures) -> Telling:
    mistakes = counted(now.dealing.mistakes, "mistake")
    return Telling(
        "Draw all 2n first, and deal them at random.",
        "That changes no chance, as they are independent and from one source. A deal only "
        "shuffles a labelling’s mistakes.",
        f"Here the first rule makes {mistakes} on the {2 * now.n:,} points, in every deal.",
        r"\text{difference} = \frac{|\text{mistakes in } S - \text{mistakes in } S'|}{n}",
    )


def one_labelling(now: Figures) -> Telling:
    exact = f"its exact chance {equals(now.chance_for_one, 3)}"
    bound = tint(f"the bound {upper_equals(now.bound_for_one, 3)}", "warning")
    return Telling(
        "For one labelling, Hoeffding’s bound applies.",
        "It holds for deals too. Many mistakes tend to split evenly, so for a large n a "
        "difference over ε/2 is rare.",
        f"Here one came in {tint(_deals(now, now.far_apart(now.of_one)), 'weight')}: {exact}, "
        f"and {bound}.",
        _coloured("weight", r"P(\text{difference}>\varepsilon/2)")
        + r" \le "
        + _coloured("warning", f"2{_HOEFFDING}"),
    )


def worst_rule(now: Figures) -> Telling:
    dealing = now.dealing
    worst, one = (_errors(now, dealing.errors(rule)) for rule in (dealing.worst, dealing.trained))
    return Telling(
        "But the bound must cover all rules at once.",
        "So in each deal we look at the labelling whose errors on the two halves differ most.",
        f"On our first two samples that is {tint(worst, 'focus')}, and the first rule had "
        f"{tint(one, 'weight')}.",
        _coloured("focus", r"\text{worst difference}") + rf" = \max_h\,{_DIFFERENCE}",
    )


def worst_of_each(now: Figures) -> Telling:
    worst, one = now.far_apart(now.of_worst), now.far_apart(now.of_one)
    bound = tint(f"its bound {upper_equals(now.bound_for_one, 3)}", "warning")
    return Telling(
        "The bound for one does not cover the worst.",
        "The worst labelling is chosen after the deal, and can be another one each time.",
        f"Here the worst passed ε/2 in {tint(_deals(now, worst), 'focus')}. The fixed labelling "
        f"did in {tint(f'{one:,}', 'weight')}, and {bound}.",
        _coloured("focus", r"P(\text{worst difference}>\varepsilon/2)")
        + r" \ge "
        + _coloured("weight", r"P(\text{difference}>\varepsilon/2)"),
    )


def union(now: Figures) -> Telling:
    share = Fraction(now.far_apart(now.of_worst), now.deals)
    bound = tint(f"the bound is about {upper(now.union_bound, 3)}", "best")
    remark = ", which says nothing yet" if now.union_bound >= 1 else ""
    return Telling(
        "So multiply it by the number of labellings.",
        "The worst passes ε/2 only if one of the labellings does, so the union bound applies.",
        f"Here the share of such deals is {tint(_about(share), 'focus')}. With "
        f"{_labellings(now)} {bound}{remark}.",
        _coloured("focus", r"P(\text{worst difference}>\varepsilon/2)")
        + r" \le "
        + _coloured("best", rf"\text{{labellings}}\cdot 2{_HOEFFDING}"),
    )


def vc_bound(now: Figures) -> Telling:
    if needed := now.needed:
        at_n = Decimal(10) ** Decimal(log10_vc_bound(now.n, now.vc_dim, now.state.gap))
        sign = "≤" if now.dealing.shown.maths.is_vc_dim_open else "="
        check = (
            f"With d {sign} {now.vc_dim}, {tint('the bound', 'best')} is about "
            f"{upper(at_n, 3)} at your n = {now.n}, and at most {DELTA} from n = {needed:,} on."
        )
    else:
        check = "This class has no finite d, so Π(2n) = 2<sup>2n</sup> keeps the bound above 1."
    return Telling(
        "With the factor 2 for S′, this is the VC bound.",
        "If the VC dimension d is finite, Sauer’s lemma keeps Π(2n) below a polynomial, and the "
        "falling exponential wins.",
        check,
        rf"{_GAP_SOMEWHERE} \le " + _coloured("best", rf"4\,\Pi_H(2n)\,{_HOEFFDING}"),
        "good" if needed else "accent",
    )
