"""From a table and a choice of columns and classes to points."""

from dataclasses import dataclass
from heapq import nsmallest

import numpy as np

from statlearn_core.arrays import Bools, Floats, InputError, Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.separation import Gap, separate
from statlearn_core.experiments.datasets import subsample
from statlearn_core.progress import paced, report
from statlearn_core.tables.cells import NO, YES, listed_lines, quoted
from statlearn_core.tables.column import MOST_CLASSES, Classes
from statlearn_core.tables.guessing import is_measured
from statlearn_core.tables.table import Table

MOST_POINTS = 100_000
LARGEST_COORDINATE = 1e12
MOST_FEATURES_CHECKED = 64
MOST_FEATURES = 10_000
MOST_VALUES = 2_000_000
TOO_MANY_VALUES = (
    f"A set of points has from 1 to {MOST_FEATURES:,} features, "
    f"and at most {MOST_VALUES:,} values in all."
)

_POSITIVE_WORDS = YES | {"+", "pos", "positive", "pass"}
_NEGATIVE_WORDS = NO | {"-", "neg", "negative", "fail", "none"}


@dataclass(frozen=True)
class Choice:
    """`positive` and `negative` index the label's classes. A `negative` of None is all the rest."""

    x: int
    y: int
    label: int | None = None  # None for a regression
    positive: int | None = None
    negative: int | None = None
    standardise: bool = False
    seed: int = 1  # of the sample, if there are too many rows
    all_features: bool = False  # instead of x and y
    guessed: bool = False  # whether neither the file nor the user has said what is predicted

    @property
    def predicted(self) -> int:
        return self.y if self.label is None else self.label


@dataclass(frozen=True, eq=False)
class Plotted:
    xy: Floats
    labels: Ints
    axes: tuple[str, ...] | None
    classes: tuple[str, str]  # the names of −1 and of +1
    notes: list[str]
    skipped: Ints  # the lines with a missing value, or of another class


def _rank(key: float | str) -> tuple[int, float, str]:
    """Higher for the label that is +1: the larger number, a word like "yes", the later word."""
    if isinstance(key, str):
        return (key in _POSITIVE_WORDS) - (key in _NEGATIVE_WORDS), 0, key
    return 0, key, ""


def ranked(classes: Classes) -> list[int]:
    return sorted(range(len(classes.keys)), key=lambda code: _rank(classes.keys[code]))


def guess_classes(classes: Classes) -> tuple[int | None, int | None]:
    """(positive, negative): the two largest classes, and among equals the first in rank."""
    keys, sizes = classes.keys, np.bincount(classes.codes + 1, minlength=len(classes.keys) + 1)[1:]
    order = nsmallest(2, paced(range(len(keys))), key=lambda at: (-sizes[at], _rank(keys[at])))
    order.sort(key=lambda at: _rank(keys[at]))
    if len(order) != 1:
        return (order[1], order[0]) if order else (None, None)
    only = classes.keys[0]
    negative = only in _NEGATIVE_WORDS or (isinstance(only, float) and only <= 0)
    return (None, 0) if negative else (0, None)


def fits(points: int, features: int) -> bool:
    return 1 <= features <= MOST_FEATURES and points * features <= MOST_VALUES


def every_feature(table: Table, label: int | None) -> list[int]:
    """With a column of ones, which is how many courses write the bias."""
    return sorted(c for c in {*table.feature_columns, *table.bias_columns()} if c != label)


def guess(table: Table, labelled: bool, any_dimension: bool = False) -> Choice:
    features, label = table.feature_columns, table.label_column
    x, y = [*features, *(c for c in range(min(3, len(table.names))) if c not in features)][:2]
    if not labelled:
        numeric = table.column(label).is_numeric and len(features) < 2
        if not (numeric or is_regression(table)):
            return Choice(x, y, guessed=True)
        x = next((c for c in features[:20] if is_measured(table.column(c))), x)
        return Choice(x, label, guessed=table.label_is_guess)
    count = len(every_feature(table, label)) if any_dimension else 2
    whole = count != 2 and fits(min(len(table), MOST_POINTS), count)
    pair = guess_classes(table.classes(label))
    return Choice(x, y, label, *pair, all_features=whole, guessed=table.label_is_guess)


def is_regression(table: Table) -> bool:
    """Whether the label is a measured value. Beside one feature, any three numbers are."""
    label = table.column(table.label_column)
    alone = len(table.feature_columns) == 1 and label.is_numeric and not label.nominal
    return label.count > 2 if alone else is_measured(label)


def is_plain(table: Table, choice: Choice) -> bool:
    """Whether the guess leaves nothing to ask. The lab itself offers a regression's features."""
    if len(table) > MOST_POINTS or choice.all_features or choice.guessed:
        return False
    if choice.label is None:
        return choice.y == table.label_column and table.column(choice.y).is_numeric
    return len(table.feature_columns) == 2 and table.column(choice.label).count <= 2


def _signs(table: Table, choice: Choice) -> tuple[Ints, Bools, tuple[str, str]]:
    """+1, −1, or 0 for another class; where the label is missing; and the two names."""
    if choice.label is None:
        return np.ones(len(table), dtype=np.int64), np.zeros(len(table), dtype=bool), ("", "")
    classes = table.classes(choice.label)
    if len(classes.names) > MOST_CLASSES:
        name, count = quoted(table.names[choice.label]), len(classes.names)
        raise InputError(f"{name} has {count:,} different values: too many for a label.")
    if choice.positive == choice.negative and classes.names:
        raise InputError("The two classes must differ.")
    codes = classes.codes
    negative = codes >= 0 if choice.negative is None else codes == choice.negative
    rest = "the rest" if len(classes.names) > 1 else ""
    pair = choice.negative, choice.positive
    minus, plus = (rest if code is None else classes.names[code] for code in pair)
    signs = np.where(codes == choice.positive, 1, -negative.astype(np.int64))
    return signs, codes < 0, (minus, plus)


def _counted(rows: Bools) -> str:
    return f"{rows.sum():,} row{'s' * int(rows.sum() != 1)}"


def plot(table: Table, choice: Choice) -> Plotted:
    columns = every_feature(table, choice.label) if choice.all_features else [choice.x, choice.y]
    if not fits(min(len(table), MOST_POINTS), len(columns)):
        raise InputError(TOO_MANY_VALUES)
    for column in paced(columns, 1):
        if fault := table.fault(column):
            raise InputError(fault)
    xy = np.column_stack([table.numbers(column) for column in paced(columns, 1)])
    report()
    signs, unlabelled, class_names = _signs(table, choice)
    incomplete = unlabelled | (np.isnan(xy).any(axis=1) & (signs != 0))
    rows = np.flatnonzero((signs != 0) & ~incomplete)
    offered = sorted({*table.feature_columns, choice.x} - {choice.y})  # by the lab of a regression
    notes = [table.on_guessing(choice.predicted)] if choice.guessed else []
    notes += table.notes_on(offered if choice.label is None else columns, choice.predicted)
    if not len(rows):
        gaps = np.isnan(xy).sum(axis=0)
        at = choice.predicted if unlabelled.sum() > gaps.max() else columns[gaps.argmax()]
        raise InputError(f"No row is complete: values are missing in {quoted(table.names[at])}.")
    if incomplete.any():
        lines = listed_lines(table.lines[incomplete])
        notes.append(f"Skipped {_counted(incomplete)} with a missing value: {lines}.")
    if choice.label is not None and (others := (signs == 0) & ~incomplete).any():
        classes = table.classes(choice.label)
        names = [quoted(classes.names[code]) for code in np.unique(classes.codes[others])]
        which = " and ".join(names) if len(names) <= 2 else f"{len(names):,} other classes"
        notes.append(f"Left out {_counted(others)} of {which}.")
    report()
    if len(rows) > MOST_POINTS:
        share = f"{MOST_POINTS:,} of {len(rows):,} rows"
        notes.append(f"This is a sample of {share}, with seed {choice.seed}.")
        rows = rows[subsample(choice.seed, len(rows), MOST_POINTS)]
    xy = xy[rows]
    axes = tuple(table.names[column] for column in columns)
    limit = 1e100 if choice.standardise else LARGEST_COORDINATE
    for row, column in np.argwhere(np.abs(xy) > limit)[:1]:
        line = table.lines[rows[row]]
        raise InputError(f"Line {line}: {xy[row, column]:g} is beyond the limit of ±10¹².")
    if choice.standardise:
        spread = np.where(np.ptp(xy, axis=0) > 1e-150, xy.std(axis=0), 1)
        xy = ((xy - xy.mean(axis=0)) / spread).round(6)
        axes = tuple(f"{name} (standardised)" for name in axes)
    complete = choice.all_features or len(table.feature_columns) <= 2
    anonymous = not table.named and complete and not choice.standardise
    skipped = table.lines[incomplete | (signs == 0)]
    return Plotted(xy, signs[rows], None if anonymous else axes, class_names, notes, skipped)


def about_all_features(table: Table, choice: Choice) -> str:
    """A caution where only two of several features are drawn; otherwise nothing."""
    features = sorted({*table.feature_columns, choice.x, choice.y} - {choice.label})
    if choice.label is None or choice.all_features or len(features) <= 2:
        return ""
    caution = f"The verdict is about these two of the {len(features):,} features."
    if len(features) > MOST_FEATURES_CHECKED:
        return f"{caution} All together are only checked up to {MOST_FEATURES_CHECKED}."
    signs, _, _ = _signs(table, choice)
    X = np.column_stack([table.numbers(column) for column in paced(features, 1)])
    used = (signs != 0) & (np.abs(X) <= 1e100).all(axis=1)
    if len(set(signs[used].tolist())) < 2:
        return caution
    report()
    points = ExactPoints(X[used])
    report()
    do = "do" if isinstance(separate(points, signs[used]), Gap) else "do not"
    rows = "" if used.sum() == np.count_nonzero(signs) else ", on the complete rows"
    return f"{caution} All of them together {do} separate the classes{rows}."
