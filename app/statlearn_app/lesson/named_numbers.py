"""A scene's named numbers: how they are drawn for a student, worked out and shown."""

import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

import msgspec

from statlearn_app.lesson.scene import Named, Scene
from statlearn_app.text import expressions, reals
from statlearn_app.text.expressions import Expression
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import require_one_number, rounded
from statlearn_app.text.reals import Real
from statlearn_core import InputError
from statlearn_core.progress import report

MOST_NAMES, LONGEST_NAME, MOST_CHOICES = 50, 40, 1000
MOST_VALUES = 20_000  # of one name that a student copy shows
ROUGHLY, NO_VALUE = "≈", Latex("?")

_FULL_DIGITS, _ROUNDED_DIGITS = 10, 4
_LONG = 10_000  # a denominator that nobody would write out

Numbers = tuple[Named, ...]
# Each list of choices has a lot, which a student's seed draws. A draw says which choice each gives.
Lots = Mapping[str, int]  # how many choices each has
Draw = Mapping[str, int]  # a lot that it leaves out gives its first choice
Values = Mapping[str, Real | InputError]


class NamedNumberError(InputError):
    def __init__(self, name: str, cause: object) -> None:
        super().__init__(f"the number {name[:LONGEST_NAME]} is at fault. {cause}")
        self.name = name


def check_numbers(scene: Scene) -> None:
    """Every expression must be readable, and have a value with the lesson's own numbers."""
    _check(scene.numbers)


@lru_cache(256)
def _check(numbers: Numbers) -> None:
    if len(numbers) > MOST_NAMES:
        raise InputError(f"a scene may name {MOST_NAMES} numbers")
    for at, named in enumerate(numbers):
        try:
            _check_named(named, numbers[:at], names_of(numbers))
        except InputError as error:
            raise NamedNumberError(named.name, error) from None
    for name, value in values_in(numbers, {}).items():
        if isinstance(value, InputError):
            raise NamedNumberError(name, value)


def _check_named(named: Named, earlier: Numbers, names: tuple[str, ...]) -> None:
    spelling = expressions.comparable(named.name)
    if not re.fullmatch(r"[^\W\d_]\w*", spelling) or len(named.name) > LONGEST_NAME:
        raise InputError(
            f"A name is a letter and then letters, digits or _, up to {LONGEST_NAME} in all."
        )
    if spelling in map(expressions.comparable, names_of(earlier)):
        raise InputError("An earlier number has that name.")
    if bool(named.choices) == bool(named.expression):
        raise InputError("It needs either a list of choices or an expression.")
    if named.follows:
        counts = [count for _, count in named.follows]
        if min(counts) < 1 or not math.prod(counts) == len(named.choices) <= MOST_VALUES:
            raise InputError("It needs a value for each draw that it follows.")
        return
    if len(named.choices) > MOST_CHOICES:
        raise InputError(f"It may have {MOST_CHOICES:,} choices.")
    if later := sorted(_inputs(named, names) - set(names_of(earlier))):
        raise InputError(f"It uses {later[0]}, which must come before it.")


def names_of(numbers: Numbers) -> tuple[str, ...]:
    return tuple(named.name for named in numbers)


@lru_cache(4096)
def expression_of(text: str, names: tuple[str, ...]) -> Expression:
    require_one_number(text)
    return expressions.read(text, names=names)


@lru_cache(1024)
def _inputs(named: Named, names: tuple[str, ...]) -> frozenset[str]:
    texts = () if named.follows else named.choices or (named.expression,)
    read = (expression_of(text.removeprefix(ROUGHLY), names) for text in texts if text != NO_VALUE)
    return frozenset().union(*map(expressions.names_in, read))


def needed_for(numbers: Numbers, names: Iterable[str], known: Iterable[str] = ()) -> Numbers:
    """These names, and all that they are computed from, without going past those `known`."""
    wanted, known, declared = set(names), set(known), names_of(numbers)
    for named in reversed(numbers):
        if named.name in wanted - known:
            wanted |= _inputs(named, declared)
    return tuple(named for named in numbers if named.name in wanted - known)


def own_lots(named: Named) -> Lots:
    """A lot is called by a digest, so that a student copy can follow one without naming it."""
    if named.follows or len(named.choices) < 2:
        return dict(named.follows)
    return {hashlib.sha256(named.name.encode()).hexdigest()[:12]: len(named.choices)}


def lots_of(numbers: Numbers) -> Lots:
    return dict(sorted(lot for named in numbers for lot in own_lots(named).items()))


def drawn(numbers: Numbers, seed: int) -> Draw:
    """Seed 0 gives the lesson's own. Copies that are handed out rely on this never changing."""
    return {
        lot: int.from_bytes(hashlib.sha256(f"{seed}\n{lot}".encode()).digest()) % count
        for lot, count in (lots_of(numbers).items() if seed else ())
    }


def every_draw(lots: Lots) -> Iterator[Draw]:
    return (dict(zip(lots, at, strict=True)) for at in product(*map(range, lots.values())))


def text_in(named: Named, draw: Draw) -> str:
    """Its expression, or the choice that is drawn."""
    at = 0
    for lot, count in own_lots(named).items():
        at = at * count + draw.get(lot, 0) % count
    return named.choices[at] if named.choices else named.expression


def values_in(numbers: Numbers, draw: Draw, given: Values | None = None) -> Values:
    """A name that has no value has the reason instead. Those `given` are not worked out."""
    values: dict[str, Real | InputError] = dict(given or {})
    names = names_of(numbers)
    for named in numbers:
        if named.name not in values:
            try:
                values[named.name] = _value(text_in(named, draw), names, values)
            except InputError as error:
                values[named.name] = error
    return values


def _value(text: str, names: tuple[str, ...], values: Values) -> Real:
    if text == NO_VALUE:
        raise InputError("It has no value.")
    value = value_of(expression_of(text.removeprefix(ROUGHLY), names), values)
    return reals.near(value.value) if text.startswith(ROUGHLY) else value


def value_of(expression: Expression, values: Values) -> Real:
    """Raises InputError if it has none, or none that is precise enough to show."""
    inputs = {}
    for name in sorted(expressions.names_in(expression)):
        if not isinstance(value := values.get(name), Real):
            raise InputError(f"It needs {name}, which has no value.")
        inputs[name] = value
    found = expressions.worked_out(expression, inputs)
    _ = found.value
    return found


def spelt(value: Real | InputError) -> str:
    """As a question shows it, and as a choice that reads back: 0.02, 1/3, ≈1.414 or ?."""
    if isinstance(value, InputError):
        return NO_VALUE
    number = value.value
    above, below = number.as_integer_ratio()
    full = rounded(number, 15 if below == 1 else _FULL_DIGITS)
    if value.is_exact and Fraction(full) == number:
        return str(above) if below == 1 and abs(above) < 10**15 else str(full).lower()
    if value.is_exact and below < _LONG and abs(above) < 100 * _LONG:
        return f"{above}/{below}"
    return f"{ROUGHLY}{rounded(number, _ROUNDED_DIGITS)}".lower()


@lru_cache(256)
def tabulated(numbers: Numbers, name: str) -> Named:
    """The name with the value that it shows in each draw, and nothing of how that is computed."""
    needed = needed_for(numbers, [name])
    if needed[-1].follows:
        return needed[-1]
    lots = lots_of(needed)
    if (count := math.prod(lots.values())) > MOST_VALUES:
        raise InputError(
            f"{{{{{name}}}}} comes from {count:,} combinations of choices, and a student copy "
            f"can hold {MOST_VALUES:,}."
        )
    choices = []
    for draw in every_draw(lots):
        report()
        choices.append(spelt(values_in(needed, draw)[name]))
    table = Named(name, tuple(choices))
    is_plain = lots == own_lots(table) and count <= MOST_CHOICES
    return table if is_plain else Named(name, table.choices, follows=tuple(lots.items()))


@lru_cache(256)
def stamp(numbers: Numbers, name: str) -> str:
    """Digits that two names share if they show the same in every draw, as in a lesson's copy."""
    try:
        tables: Numbers = (tabulated(numbers, name),)
    except InputError:  # no copy holds it
        tables = needed_for(numbers, [name])
    told = msgspec.json.encode([(one.choices, one.expression, own_lots(one)) for one in tables])
    return str(10**9 + int.from_bytes(hashlib.sha256(told).digest()) % (9 * 10**9))
