"""The count of labellings that survive a margin, and its bound, in words."""

from statlearn_app.labs.margins.capacity.census import Census, survivors
from statlearn_app.labs.margins.state import State
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, short, upper_equals
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.theory.margin_capacity import MOST_POINTS, most_shattered

_TOO_MANY = Markup(f"Labellings are counted for up to {MOST_POINTS} points.")


def _from_lines(left: int) -> str:
    """How the lines that are drawn add up to this many labellings."""
    lines = left // 2 - 1
    if not lines:
        return (
            "No line splits the points without cutting a disc of radius γ. All + and all − count."
        )
    give = "1 line gives" if lines == 1 else f"{lines:,} lines each give"
    return f"No line may cut a disc. Here {give} 2 labellings, and all + and all − make {left:,}."


def verdict(state: State, census: Census | None) -> Verdict:
    size = len(state.points)
    if not size:
        return Verdict(Markup("Click to place points."), Markup("Their labels do not matter here."))
    if size > MOST_POINTS:
        advice = Markup(
            f"Erase {size - MOST_POINTS:,} of your {size:,}, or choose a smaller example."
        )
        return Verdict(_TOO_MANY, advice, "warning")
    if census is None or census.margins is None:
        return Verdict(Markup("Finding the margin of every labelling…"), is_pending=True)
    left, possible = survivors(census.margins, state.required), survivors(census.margins, 0)
    share = f"{left:,} of {2**size:,} labellings"
    where = f"In {census.dimension:,} dimensions" if state.padded_by else "In the plane"
    how_many = f"all {possible:,}" if possible == 2**size else f"{possible:,}"
    if not state.required:
        return Verdict(
            Markup(f"{where}, {share} are possible."), Markup("Now require a margin γ."), "accent"
        )
    reason = "All + and all − always count." if state.padded_by else _from_lines(left)
    return Verdict(
        Markup(f"{share} survive a margin of {short(state.required, 15)}."),
        Markup(f"{reason} {where}, {how_many} are possible at γ = 0."),
        "accent",
    )


def bound(state: State, census: Census) -> Markup:
    """From the radius to the most points shattered, and from that to Sauer's count."""
    d, count = census.most_shattered(state.required), census.bound(state.required)
    why = f"In {census.dimension:,} dimensions"
    if state.required:
        least = decimal_value(state.required) ** 2
        estimate = census.radius_squared / least + 1
        by_margin = most_shattered(census.radius_squared, least)
        radius = "R² = r² + length²" if state.padded_by else "R²"
        ratio = f"{radius} {equals(census.radius_squared)} gives R²/γ² + 1 {upper_equals(estimate)}"
        if by_margin > d:
            why = f"{ratio}, but in {census.dimension:,} dimensions"
        else:
            why = f"{ratio}{', which an odd number may just exceed' if d > estimate else ''}:"
    shattered = f"{why} at most <b>{counted(d, 'point')}</b> can be shattered."
    if d >= census.size:
        return Markup(f"{shattered} That sets no limit on your {census.size}.")
    return Markup(
        f"{shattered} Sauer's lemma leaves {tint(f'at most {count:,} labellings', 'warning')}."
    )


def csv(state: State, census: Census) -> bytes:
    """A margin is left empty where no hyperplane gives the labelling."""
    assert census.margins is not None
    every, least = 2**census.size - 1, decimal_value(state.required) ** 2
    names = [state.points.name(at) for at in range(census.size)]
    rows: list[list[object]] = [[*names, "margin", "survives"]]
    for labelling in range(every + 1):
        labels = [1 if labelling >> at & 1 else -1 for at in range(census.size)]
        squared = census.margins.get(labelling ^ every if labelling & 1 else labelling)
        if labelling in (0, every):
            rows.append([*labels, "unlimited", 1])
        elif squared is None:
            rows.append([*labels, "", 0])
        else:
            rows.append([*labels, square_root(squared), int(squared >= least)])
    return as_csv(rows)
