"""What a gradebook's columns mean: which takes the marks, and which holds a platform's ids."""

import re
from collections.abc import Sequence
from functools import cached_property

from statlearn_app.teaching.marking.gradebook.sheet import Sheet
from statlearn_app.teaching.marking.platforms import Platform
from statlearn_app.text.markup import listing
from statlearn_core import InputError

_CANVAS_TITLE = re.compile(r"(.*?) *\(\d+\)", re.DOTALL)
_BLACKBOARD_TITLE = re.compile(
    r"(.*?) *(?:\[[^\[\]]*?(\d+(?:[.,]\d+)?)[^\[\]]*\])? *\|\d+", re.DOTALL
)
_PARTICIPANT = re.compile(r"(\D{3,})(\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_MARK = re.compile(r"\d{0,3}([.,]\d+)?|-")
_FOR_WORDS = re.compile(r"|notes|comments?|remarks?|feedback")
_USUAL_HEADINGS = "grade", "mark", "marks", "points", "score"
_MOST_NAMED = 12


class Columns:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._headings = [heading.casefold() for heading in sheet.header]
        self._moodle_maximum = self._find_moodle_maximum()
        self.ids: dict[Platform, int] = {}  # where it is that platform's own sheet
        if self._moodle_maximum is not None:
            self.ids["Moodle"] = 0
        elif "id" in self._headings and any(map(_CANVAS_TITLE.fullmatch, sheet.header)):
            self.ids["Canvas"] = self._headings.index("id")
        elif "username" in self._headings:
            self.ids["Blackboard"] = self._headings.index("username")
        # Canvas puts rows such as "Points Possible" above its students.
        has_id = sheet.column(self.ids["Canvas"]) if "Canvas" in self.ids else None
        self.students = [at for at in range(len(sheet.rows)) if has_id is None or has_id[at]]

    @cached_property
    def fillable(self) -> list[int]:
        """All but those that name the students."""
        first = 0 if self._headings[0] in _USUAL_HEADINGS else 1
        return [at for at in range(first, len(self._headings)) if not self._names_students(at)]

    def platform_id(self, row: int, platform: Platform) -> str:
        cell = self._sheet.rows[row][self.ids[platform]]
        return re.sub(r"\D", "", cell) if platform == "Moodle" else cell.casefold()

    def usual(self) -> int | None:
        """The column for the marks, where the sheet leaves no doubt about that."""
        if self._moodle_maximum is not None:
            return self._moodle_maximum - 1
        fillable = self.fillable
        empty = [at for at in fillable if not any(self._cells(at))]
        found = (
            [at for at in fillable if _title(self._sheet.header[at]) and not self._is_computed(at)]
            or [at for at in fillable if self._headings[at] in _USUAL_HEADINGS]
            or [at for at in empty if not _FOR_WORDS.fullmatch(self._headings[at])]
        )
        return found[0] if len(found) == 1 else None

    def named(self, name: str | None) -> int:
        """By its heading, with or without the platform's id in that. With no name, the usual."""
        header = self._sheet.header
        if name is None:
            found = [] if (usual := self.usual()) is None else [usual]
            problem = "It is not clear which column takes the marks."
        else:
            wanted = name.strip().casefold()
            found = [at for at, heading in enumerate(self._headings) if heading == wanted]
            found = found or [at for at, one in enumerate(self._headings) if _title(one) == wanted]
            problem = f"{'Several columns are' if found else 'No column is'} called “{name}”."
            if len(found) == 1 and found[0] not in self.fillable:
                found = []
                problem = f"The column “{name}” holds names or other words, and not marks."
        if len(found) == 1:
            return found[0]
        offered = [f"“{header[at]}”" for at in found or self.fillable if header[at]]
        if not offered:
            raise InputError(f"{problem} Add a column with a heading for the marks.")
        offered[_MOST_NAMED:] = ["others"] if offered[_MOST_NAMED:] else []
        raise InputError(f"{problem} With --column, name one of {listing(offered, 'or')}.")

    def maximum(self, column: int) -> float | None:
        """The highest mark that the platform expects in that column, if the sheet says."""
        stated: Sequence[str | None] = ()
        if self._moodle_maximum == column + 1:
            stated = self._cells(column + 1)
        elif "Canvas" in self.ids:
            first = self.students[0] if self.students else 0
            stated = self._sheet.column(column)[:first]
        elif found := _BLACKBOARD_TITLE.fullmatch(self._sheet.header[column]):
            stated = [found[2]]
        numbers = (one for one in stated if one and _NUMBER.fullmatch(one))
        return next((float(one.replace(",", ".")) for one in numbers), None)

    @property
    def has_decimal_comma(self) -> bool:
        cells = (row[at] for at in self.fillable for row in self._sheet.rows)
        signs = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}
        return signs == {","} if signs else self._sheet.delimiter == ";"

    def _cells(self, column: int) -> list[str]:
        return [self._sheet.rows[row][column] for row in self.students]

    def _is_computed(self, column: int) -> bool:
        """Blackboard works its totals out itself, and says "up to" of their points."""
        return "up to" in self._headings[column]

    def _names_students(self, column: int) -> bool:
        """Most of its cells are words or long numbers, and its heading is no assignment's."""
        cells = self._cells(column)
        is_for_marks = (
            _title(self._sheet.header[column]) or self._headings[column] in _USUAL_HEADINGS
        )
        has_words = 2 * sum(not _MARK.fullmatch(cell) for cell in cells) > len(cells)
        return column in self.ids.values() or (has_words and not is_for_marks)

    def _find_moodle_maximum(self) -> int | None:
        """Moodle translates its headings, so its worksheet is known by its cells.

        Each row begins with one word and a number, and the mark is followed by a constant maximum.
        """
        sheet = self._sheet
        words = {found and found[1] for found in map(_PARTICIPANT.fullmatch, sheet.column(0))}
        if len(words) > 1 or None in words:
            return None
        if "maximum grade" in self._headings[2:]:
            return self._headings.index("maximum grade")
        constant = [
            at
            for at in range(2, len(sheet.header))
            if len(set(sheet.column(at))) == 1 and re.fullmatch(r"\d+[.,]\d+", sheet.rows[0][at])
        ]
        return next((at for at in constant if at + 1 not in constant), None)


def _title(heading: str) -> str:
    """An assignment's name without the platform's id, or "" for another kind of heading."""
    found = _CANVAS_TITLE.fullmatch(heading[:500]) or _BLACKBOARD_TITLE.fullmatch(heading[:500])
    return found[1] if found else ""
