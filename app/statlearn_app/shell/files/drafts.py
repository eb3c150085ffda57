"""A data file on its way to a lab: its cells, its table, the choice of columns, the points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from statlearn_app.drawing.points import XY, Caption, PointSet
from statlearn_app.labs import registry
from statlearn_core import InputError, tables
from statlearn_core.tables import plotting, text
from statlearn_core.tables.grid import GUESS, Grid, Reading
from statlearn_core.tables.table import Table

_LONGEST_NAME, _LONGEST_REMARK = 80, 500
_NAMES_LABELS = re.compile(r"(^|[^a-z])(y|labels?|targets?|class(es)?)($|[^a-z])|^y(train|test)")


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | str
    labels: bytes | None = None  # a second file


@dataclass(frozen=True, eq=False)
class Draft:
    """As far as reading got. A `problem` says why it got no further."""

    source: Source
    lab: str  # the one in front
    how: Reading = GUESS
    cells: Grid | Table | None = None
    table: Table | None = None
    choice: plotting.Choice | None = None
    problem: InputError | None = None

    @property
    def any_dimension(self) -> bool:
        """Whether the lab that would show labelled points takes all their features."""
        return registry.lab_for_points(self.lab) == registry.LAB_FOR_DATA

    def guess(self, table: Table, labelled: bool) -> plotting.Choice:
        is_a_line = len(plotting.every_feature(table, table.label_column)) == 1
        takes_all = self.any_dimension or (is_a_line and self.lab == registry.LAB_FOR_A_LINE)
        return plotting.guess(table, labelled, takes_all)

    def choosing(self, **changes: object) -> "Draft":
        assert self.choice
        return replace(self, choice=replace(self.choice, **changes), problem=None)  # type: ignore[arg-type]

    def predicting(self, column: int, labelled: bool | None = None) -> "Draft":
        """With that column as the label: classes, a measured value, or as it looks."""
        assert self.table and self.choice
        table = self.table.with_label(column)
        labelled = not plotting.is_regression(table) if labelled is None else labelled
        choice = self.guess(table, labelled)
        kept = replace(choice, standardise=self.choice.standardise, seed=self.choice.seed)
        choice = kept if labelled else replace(kept, y=column)
        return replace(self, table=table, choice=choice, problem=None)


@dataclass(frozen=True, eq=False)
class OpenedPoints:
    points: PointSet
    draft: Draft
    skipped: Sequence[int]  # the lines of the table that gave no point

    @property
    def labelled(self) -> bool:
        return bool(self.draft.choice and self.draft.choice.label is not None)


def tidy(name: str, longest: int = _LONGEST_NAME) -> str:
    return "".join(c if c.isprintable() else " " for c in name[:longest])


def pair(paths: Sequence[Path]) -> Source:
    """Features and labels. The labels are the narrower table, or else go by their name."""
    contents = {path: text.read_bytes(path) for path in paths}

    def unlike_labels(path: Path) -> tuple[int, bool, bool]:
        try:
            cells = tables.cells_of(contents[path])
        except InputError as error:
            raise InputError(f"{tidy(path.name)}: {error}") from None
        return _width(cells), not _NAMES_LABELS.search(path.stem.lower()), path == paths[0]

    labels, features = sorted(paths, key=unlike_labels)
    return Source(f"{features.name} with {labels.name}", contents[features], contents[labels])


def _width(found: Grid | Table) -> int:
    """Without a column that counts the rows. A single line is a column too."""
    if isinstance(found, Table):
        return len(found.names)
    rows, columns = found.cells.shape
    counts = rows > 1 and found.cells[-1, 0] in (str(rows - k) for k in range(3))
    return 1 if min(rows, columns) == 1 or (columns == 2 and counts) else columns


def read(draft: Draft) -> Draft:
    """Its table by `draft.how`, and the guessed choice. Cells that it has are not read again."""
    source, how = draft.source, draft.how
    draft = replace(draft, table=None, choice=None, problem=None)
    try:
        cells = tables.cells_of(source.content, how) if draft.cells is None else draft.cells
        draft = replace(draft, cells=cells)
        table = tables.table_of(cells, how, source.labels)
    except InputError as error:
        return replace(draft, problem=error)
    labelled = draft.lab != registry.LAB_FOR_PAIRS and not plotting.is_regression(table)
    return replace(draft, table=table, choice=draft.guess(table, labelled))


def as_far_as_plain(source: Source, lab: str) -> Draft | OpenedPoints:
    """The points, unless there is something to choose or something wrong."""
    draft = read(Draft(source, lab))
    plain = draft.table and draft.choice and plotting.is_plain(draft.table, draft.choice)
    return as_points(draft) if plain else draft


def as_points(draft: Draft, thorough: bool = True) -> Draft | OpenedPoints:
    """Or the draft with its problem. Without `thorough`, the check of all features is left out."""
    table, choice = draft.table, draft.choice
    if table is None or choice is None:
        return draft
    try:
        plotted = plotting.plot(table, choice)
        note = plotting.about_all_features(table, choice) if thorough else ""
    except InputError as error:
        return replace(draft, problem=error)
    axes = tuple(map(tidy, plotted.axes or (XY if choice.label is None else Caption().axes)))
    minus, plus = map(tidy, plotted.classes)
    remarks = tuple(tidy(remark, _LONGEST_REMARK) for remark in plotted.notes)
    caption = Caption(
        tidy(draft.source.name), None, axes, (minus, plus), note, remarks, imported=True
    )
    points = PointSet.of(plotted.xy, plotted.labels, caption)
    return OpenedPoints(points, draft, plotted.skipped.tolist())
