"""What the page says of each moment of the game."""

from fractions import Fraction

from statlearn_app.labs.perceptron.expert_settings import MOST_ROUNDS
from statlearn_app.labs.perceptron.halving.game import Game, Moment, Now, present_moment
from statlearn_app.text.exact_numbers import cell
from statlearn_app.text.markup import Markup, Verdict, escape, label_colour, label_sign, tint
from statlearn_app.text.numbers import counted, upper, whole

_Told = tuple[str, str]  # a headline and its reason, as markup


def amount(weight: Fraction) -> str:
    """Such as 12, 3/4 or ≈ 0.1234."""
    return whole(weight.numerator) if weight.denominator == 1 else cell(weight)


def is_amount(weight: Fraction) -> str:
    """The same after a name, such as "= 3/4" or "≈ 0.1234"."""
    text = amount(weight)
    return text if text.startswith("≈") else f"= {text}"


def exact_bound(game: Game, rounds: int) -> int | None:
    """The bound where it is known to be a whole number."""
    size = len(game.experts)
    is_whole = size.bit_count() == 1 and (size == 1 or not game.beta) and not game.fewest(rounds)
    return size.bit_length() - 1 if is_whole else None


def is_bound(game: Game, rounds: int) -> str:
    """Such as "= 3" or "≈ 4.46"."""
    if (exact := exact_bound(game, rounds)) is not None:
        return f"= {exact}"
    return f"≈ {upper(game.bound(rounds) or 0)}"


def _sign(label: int) -> str:
    return tint(f"{label_sign(label)}1", label_colour(label))


def _theorem(moment: Moment) -> str:
    """Both of its sides, on the rounds so far."""
    game, size = moment.game, whole(len(moment.game.experts))
    mistakes = tint(f"M = {moment.mistakes}", "bad")
    if moment.bound is None:
        return f"Mistakes: {mistakes}. With β above 0, an expert that errs keeps some weight."
    value = is_bound(game, moment.rounds)
    if not game.beta:
        return f"Mistakes: {mistakes} ≤ {tint(f'log₂ {size} {value}', 'warning')}."
    bound = tint(f"(m ln(1/β) + ln {size}) / ln(2/(1 + β)) {value}", "warning")
    best = tint(f"m = {moment.fewest}", "best")
    return f"{mistakes} ≤ {bound}, where the best expert has {best}."


def _at_the_start(moment: Moment, tells_bound: bool) -> _Told:
    size = len(moment.game.experts)
    if moment.game.beta:
        headline = "Every weight starts at 1, and W is their total."
    elif tells_bound:
        who = "the only expert" if size == 1 else f"one of these {whole(size)} experts"
        most = f"at most {counted(size.bit_length() - 1, 'mistake')}" if size > 1 else "no mistake"
        headline = f"If {who} is always right, the vote makes {most}."
    else:
        headline = "No expert has erred yet."
    where = "column" if moment.game.experts.names else "point"
    return headline, f"Click a {where} to see the vote on it."


def _before_the_label(moment: Moment, tells_bound: bool) -> _Told:
    said, sides, name = moment.said, moment.sides, escape(moment.name)
    if not moment.weight:
        return f"No expert is left to vote on {name}.", f"A vote of 0 says {_sign(-1)}."
    if sides[1] == sides[-1]:
        headline = f"A tie on {name} says {_sign(-1)}."
    else:
        headline = f"On {name} the vote says {_sign(said)}."
    if tells_bound and not moment.game.beta and moment.weight > 1:
        more = int(moment.weight).bit_length() - 1
        noun = "more mistake" if moment.mistakes else "mistake"
        headline += f" You can force at most {counted(more, noun)}."
    left = sides[-said] + moment.game.beta * sides[said]
    if moment.game.beta:
        outcome: str = tint(f"W {is_amount(left)}", "weight")
    else:
        outcome = f"{tint(amount(left), 'weight')} of {counted(int(moment.weight), 'expert')}"
    return headline, f"The label {_sign(-said)} would make that a mistake, and leave {outcome}."


def _after_the_label(moment: Moment, is_brief: bool) -> _Told:
    game, before = moment.game, sum(moment.sides.values(), Fraction())
    told = f"{escape(moment.name)} is {_sign(moment.label)}"
    if not moment.weight:
        headline = "No expert was perfect, so halving promises nothing."
        return headline, f"{told}, and every expert has erred by now."
    is_mistake = moment.said != moment.label
    opening = f"{told}, so that is mistake {moment.mistakes}" if is_mistake else f"{told}, as voted"
    if game.beta:
        ending = f"now {tint(f'W {is_amount(moment.weight)}', 'weight')}"
        share = is_amount((1 + game.beta) / 2)
        reason = f"W was {amount(before)}, and a mistake leaves at most (1 + β)/2 {share} of it."
    else:
        left = counted(int(moment.weight), "expert")
        ending = f"{tint(left, 'weight')} {'is' if moment.weight == 1 else 'are'} left"
        reason = f"At least half of the {amount(before)} voted wrongly, and have gone dark."
    if not is_mistake:
        fate = "loses weight" if game.beta else "goes dark"
        reason = f"Any expert that was wrong {fate} all the same."
    if not game.beta and _all_agree(moment):
        reason = "Another mistake would leave no perfect expert."
    if moment.sides[1] == moment.sides[-1] and not is_brief:
        reason = f"The vote was a tie, which says {_sign(-1)}. {reason}"
    return f"{opening}, and {ending}.", reason


def _all_agree(moment: Moment) -> bool:
    perfect = moment.game.experts.table[moment.errors == 0]
    return bool((perfect == perfect[0]).all())


def limits(now: Now) -> Markup:
    """What the game leaves out of the user's points, if anything."""
    state, game = now.state, now.result
    if not isinstance(game, Game):
        return Markup("")
    size, told = len(game.experts.points), []
    if not state.has_typed_experts and size < len(state.points):
        told.append(
            f"The game is on the first {size:,} of your {len(state.points):,} points, because "
            "the labellings of more would take too much room or time."
        )
    if state.adversary == "data" and size > MOST_ROUNDS:
        told.append(f"A game ends after {MOST_ROUNDS} rounds, so the later points never come.")
    return Markup(" ".join(told))


def verdict(now: Now) -> Verdict:
    if isinstance(now.result, str):
        return Verdict(Markup("The game cannot begin yet."), escape(now.result), "warning")
    if (moment := present_moment(now)) is None:
        return Verdict(Markup("Gathering the experts…"), is_pending=True)
    if not now.state.has_typed_experts and len(moment.game.experts.points) <= now.state.asked < len(
        now.state.points
    ):
        name = escape(now.state.points.name(now.state.asked))
        return Verdict(Markup(f"Point {name} is not in this game."), limits(now), "warning")
    # A slide has little room for words, and its wall shows the bound anyway.
    tells_bound = "bound" not in now.presentation.omitted and not now.presentation.is_talk
    if moment.point is None:
        headline, advice = _at_the_start(moment, tells_bound)
        reason = "" if now.presentation.is_talk else advice
    elif moment.is_voting:  # the stage does not show the question that the bound answers
        headline, reason = _before_the_label(moment, tells_bound and not now.on_stage)
    else:
        headline, reason = _after_the_label(moment, now.presentation.is_talk)
    detail = f"{reason}<br>{_theorem(moment)}" if tells_bound else reason
    return Verdict(Markup(headline), Markup(detail), "accent" if moment.weight else "warning")
