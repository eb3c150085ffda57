"""A gradebook with the totals in one column, and a report on whoever has none."""

from collections.abc import Iterable, Iterator

from statlearn_app.teaching.marking.gradebook.columns import Columns
from statlearn_app.teaching.marking.gradebook.matching import Matcher
from statlearn_app.teaching.marking.gradebook.roster import Roster
from statlearn_app.teaching.marking.gradebook.sheet import Sheet
from statlearn_app.teaching.marking.scores import Scores, as_text
from statlearn_app.teaching.marking.submission import Submission, printable
from statlearn_app.text.markup import listing
from statlearn_app.text.numbers import counted
from statlearn_core import InputError

_MOST_CANDIDATES = 4
_EXCUSED = "EX"  # in Canvas


class Filling:
    def __init__(self, scores: Scores, sheet: Sheet, columns: Columns, column: int) -> None:
        self._scores, self._sheet, self._columns, self._column = scores, sheet, columns, column
        roster, files = Roster(sheet, columns, column), scores.submissions
        matcher, self._headings = Matcher(roster, columns), roster.headings
        cells = sheet.column(column)
        self._excused = {row for row in columns.students if cells[row].upper() == _EXCUSED}
        self.labels = matcher.labels
        self.matches = dict(zip(files, matcher.matches(files, scores.record.rows), strict=True))
        self.totals = {
            match.row: total
            for file, match in self.matches.items()
            if match.row is not None
            and match.row not in self._excused
            and (total := scores.total(file)) is not None
        }

    @property
    def objection(self) -> str:
        """Why the sheet must not be used, or ""."""
        most, highest = self._columns.maximum(self._column), max(self.totals.values(), default=0)
        if "Moodle" not in self._columns.ids or most is None or highest <= most:
            return ""
        return (
            f"Moodle would skip a total of {as_text(highest)}, since its maximum is "
            f"{as_text(most)}. Raise that in Moodle, or lower what the tasks are worth."
        )

    def content(self) -> bytes:
        if self.objection:
            raise InputError(self.objection)
        point = "," if self._columns.has_decimal_comma else "."
        texts = {row: as_text(total).replace(".", point) for row, total in self.totals.items()}
        return self._sheet.with_cells(self._column, texts)

    def report(self) -> Iterator[tuple[str, list[str]]]:
        """Sentences, each with the students or files that it is about."""
        heading, out_of = printable(self._sheet.header[self._column]), self._scores.out_of
        marks = counted(len(self.totals), "mark")
        yield f"“{heading}” gets {marks}, out of {as_text(out_of)}.", []
        if named := [f"“{printable(heading)}”" for heading in self._headings[:4]]:
            yield f"Students are known by {listing(named)}.", []
        yield from ((warning, []) for warning in self._scores.marked.warnings)
        if (most := self._columns.maximum(self._column)) not in (None, out_of):
            yield (
                f"The sheet expects marks out of {as_text(most)}. They are not scaled to that.",
                [],
            )
        yield from (pair for pair in self._lists() if pair[1])

    def _lists(self) -> Iterator[tuple[str, list[str]]]:
        cells, matches = self._sheet.column(self._column), self.matches
        rows = {match.row for match in matches.values() if match.row is not None}
        placeless = {file: match for file, match in matches.items() if match.row is None}
        in_doubt = {row for match in placeless.values() for row in match.candidates}
        replaced = (
            f"{self.labels[row]}, who had {cells[row]}"
            for row, total in self.totals.items()
            if cells[row].strip("-") and not _is_same_mark(cells[row], total)
        )
        yield "An earlier entry is replaced for:", list(map(printable, replaced))
        unclear = [
            f"{described(file)} may be {self._either(match.candidates)}"
            for file, match in placeless.items()
            if match.candidates
        ]
        yield "These files get no mark until each has one row, which no other file has:", unclear
        unknown = [described(file) for file, match in placeless.items() if not match.candidates]
        yield "These files match nobody:", unknown
        yield "These students are excused, so their cells stay:", self._named(self._excused)
        unfinished = rows - self.totals.keys() - self._excused
        yield (
            "These students' files are not fully marked, so their cells stay:",
            self._named(unfinished),
        )
        absent = self.labels.keys() - rows - in_doubt - self._excused
        yield "No file matches these students, so their cells stay:", self._named(absent)

    def _named(self, rows: Iterable[int]) -> list[str]:
        return [printable(self.labels[row]) for row in sorted(rows)]

    def _either(self, rows: tuple[int, ...]) -> str:
        more = ["another"] if rows[_MOST_CANDIDATES:] else []
        return ", or ".join([*self._named(rows[:_MOST_CANDIDATES]), *more])


def described(file: Submission) -> str:
    return f"{file.student} ({file.file})" if file.student else file.file


def _is_same_mark(cell: str, total: float) -> bool:
    try:
        return float(cell.replace(",", ".")) == total
    except ValueError:
        return False
