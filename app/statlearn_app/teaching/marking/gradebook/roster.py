"""Who a gradebook's rows are: each student's name, and their ids and addresses."""

import re
from collections import Counter
from statistics import median_high
from typing import NamedTuple

from statlearn_app.teaching.marking.gradebook.columns import Columns
from statlearn_app.teaching.marking.gradebook.sheet import Sheet

SHORT_NUMBER = re.compile(r"\d{1,3}")  # perhaps only a place in the list

_NAMING_COLUMNS, _MOST_GROUPS = 12, 10
_ID_HEADING = re.compile(r"\b(id|sid|number|nr|no|user\w*|login)\b", re.IGNORECASE)
_ANOTHERS_HEADING = re.compile(r"partner|tutor|supervis|advis|marker|grader|teacher", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(r"(first|last|given|family|sur|fore)( ?names?)?$", re.IGNORECASE)
_NO_NAME = re.compile(r"[\d@]")
_MARK = re.compile(r"\d{0,3}|\d*[.,]\d+")
_KEPT_AS_TEXT = re.compile(r"""^'|^="|"$""")  # as spreadsheets keep the zeros of 007


class Person(NamedTuple):
    names: list[str]  # the cells of their name, such as the first and the last
    ids: list[str]
    label: str  # tells them from the others, and stays when the list is sorted or renumbered


class Roster:
    """A column that names someone else, such as a partner, is left out.

    That is known by its heading, by repeating an earlier column, or by following a whole name.
    """

    def __init__(self, sheet: Sheet, columns: Columns, target: int) -> None:
        table: dict[int, list[str]] = {}
        of_names: set[int] = set()
        name_words = 0
        for at, heading in enumerate(sheet.header[:_NAMING_COLUMNS]):
            cells = _naming_cells(sheet, columns, at)
            filled, earlier = list(filter(None, cells)), set().union(*table.values())
            repeats = 2 * sum(cell in earlier for cell in filled) >= len(filled)
            if at == target or repeats or _ANOTHERS_HEADING.search(heading):
                continue
            if not (_ID_HEADING.search(heading) or any(map(_NO_NAME.search, filled[:20]))):
                is_a_part = _PART_OF_A_NAME.match(heading)
                if not is_a_part and (name_words > 1 or not _may_be_names(cells)):
                    continue
                words = median_high(len(cell.split()) for cell in filled)
                if words > 1 and not is_a_part:  # a whole name, so an earlier word was none of it
                    table = {other: table[other] for other in table if other not in of_names}
                of_names.add(at)
                name_words += words
            table[at] = cells
        self.headings = [sheet.header[at] for at in table]
        rows = [
            {at: cells[n] for at, cells in table.items() if cells[n]}
            for n in range(len(columns.students))
        ]
        self.people = {
            row: Person(
                [cell for at, cell in cells.items() if at in of_names],
                [cell for at, cell in cells.items() if at not in of_names],
                label,
            )
            for row, cells, label in zip(columns.students, rows, _labels(rows), strict=True)
        }


def _naming_cells(sheet: Sheet, columns: Columns, column: int) -> list[str]:
    """Of each student, or "" where the cell looks like a mark."""
    may_be_short = not column or _ID_HEADING.search(sheet.header[column])
    cells = (_KEPT_AS_TEXT.sub("", sheet.rows[row][column]) for row in columns.students)
    return [cell if may_be_short or not _MARK.fullmatch(cell) else "" for cell in cells]


def _may_be_names(cells: list[str]) -> bool:
    """Not a few groups, nor what most students lack, such as a middle name."""
    filled = list(filter(None, cells))
    are_groups = len(set(filled)) < min(len(filled) / 3, _MOST_GROUPS)
    return 2 * len(filled) > len(cells) and not are_groups


def _labels(rows: list[dict[int, str]]) -> list[str]:
    """From the first cells, since later ones, such as dates, change between exports."""
    lasting = [
        [cell for cell in row.values() if not SHORT_NUMBER.fullmatch(cell)] or [*row.values()]
        for row in rows
    ]
    for count in (3, 4, 5):
        labels = [" · ".join(cells[:count]) or "No name" for cells in lasting]
        if len(set(labels)) == len(labels):
            break
    seen: Counter[str] = Counter()
    for at, label in enumerate(labels):
        seen[label] += 1
        if seen[label] > 1:
            labels[at] = f"{label} ({seen[label]})"
    return labels
