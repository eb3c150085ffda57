"""What the cells of a column mean together: its decimal mark, its unit, its classes."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statlearn_core.arrays import Floats, Ints, frozen
from statlearn_core.progress import paced
from statlearn_core.tables.bulk import Text, numbers_at_once
from statlearn_core.tables.cells import NO, YES, folded, is_computed, is_missing, quantity, quoted
from statlearn_core.tables.grid import Cells, Undecided

MOST_CLASSES = 30
_BATCH, _WIDEST_AT_ONCE = 2000, 100
_OTHER = {".": ",", ",": "."}
# What only a decimal mark looks like: 1,5 and 0,200 and 1234,567 and 1.200,500 and 1,200e3.
_PROOF = (
    r"M(?!\d{3}[.,]\d)"
    r"(\d\d?(?![\dM])|\d{4}|\d+[eE]|((?<!\dM)|(?<=(?<!\d)0M)|(?<=[\d '.,]\d{3}M)(?<!M...M))\d)"
)
_IS_DECIMAL = {mark: re.compile(_PROOF.replace("M", re.escape(mark))) for mark in _OTHER}
_GROUPS_TWICE = {mark: re.compile(rf"[{mark}]\d{{2,3}}[{mark}]\d{{3}}") for mark in _OTHER}
_EITHER = {m: re.compile(rf"(?<![\d.,])[1-9]\d?\d?[{m}]\d{{3}}(?![\d.,eE])") for m in _OTHER}
_MONEY = re.compile("[$€£¥]")


@dataclass(frozen=True, eq=False)
class Classes:
    """A column's distinct values, and each row's index among them: −1 where it is missing."""

    names: list[str]
    keys: list[float | str]
    codes: Ints
    merged: tuple[str, str] | None = None  # two spellings of a word that count as one


class Column:
    def __init__(self, cells: Cells, nominal: bool = False) -> None:
        self.cells, self.nominal = cells, nominal
        self.decimal, self.assumed = ".", ""  # see `choose_decimals`

    @classmethod
    def of_each(cls, cells: Cells, used: list[int], nominal: set[int]) -> list["Column"]:
        """Joins their texts in the order in which the cells lie in memory, in half the time."""
        columns, width = [cls(cells[:, at], at in nominal) for at in used], cells.shape[1]
        if width <= _WIDEST_AT_ONCE:
            texts = []
            for start in paced(range(0, len(cells), _BATCH), 1):
                flat = cells[start : start + _BATCH].ravel().tolist()
                texts.append([Text("\n".join(flat[at::width])) for at in used])
            for column, own in zip(columns, zip(*texts, strict=True), strict=True):
                column._texts = list(own)
        return columns

    def _batches(self) -> Iterator[list[str]]:
        for start in paced(range(0, len(self.cells), _BATCH), 1):
            yield self.cells[start : start + _BATCH].tolist()

    @cached_property
    def _texts(self) -> list[Text]:
        return [Text("\n".join(cells)) for cells in self._batches()]

    def search(self, pattern: re.Pattern[str], needle: str = "") -> str:
        """The first match, sought only where `needle` is. To the pattern, 1 to 9 must be alike."""
        texts = (text for text in paced(self._texts, 5) if needle in text)
        matches = (pattern.search(text) for text in texts if pattern.search(text.shapes))
        return next((match[0] for match in matches if match), "")

    @cached_property
    def _spellings(self) -> tuple[list[str], Ints]:
        """The different cells, and each row's index among them."""
        index = defaultdict[str, int](itertools.count().__next__)
        parts = [np.fromiter(map(index.__getitem__, cells), np.int64) for cells in self._batches()]
        return list(index), np.concatenate(parts)

    def rows_like(self, pattern: re.Pattern[str]) -> list[int]:
        cells, codes = self._spellings
        like = np.array([bool(pattern.match(cell)) for cell in paced(cells)])
        return [*np.flatnonzero(like[codes]).tolist()]

    @cached_property
    def is_wordy(self) -> bool:
        """Whether a sample holds words and no number, which spares reading it all."""
        sample = self.cells[:: len(self.cells) // 100 + 1].tolist()
        return not any(map(quantity, sample)) and not all(map(is_missing, sample))

    @cached_property
    def proven_marks(self) -> set[str]:
        shown = {mark for mark in _OTHER if self.search(_IS_DECIMAL[mark], mark)}
        return shown or {_OTHER[mark] for mark in _OTHER if self.search(_GROUPS_TWICE[mark], mark)}

    @cached_property
    def _read(self) -> tuple[Floats, Ints, str, str]:
        """The values, the rows that hold neither number nor gap, the unit, and a 10² or ½."""
        values, kinds = np.empty(len(self.cells)), np.zeros(len(self.cells), dtype=np.int64)
        units, worked_out = {"": 0}, ""  # a row's kind is its unit's number, or −1 for a word
        for at, text in enumerate(paced(self._texts, 5)):
            rows = slice(at * _BATCH, (at + 1) * _BATCH)
            if quick := numbers_at_once(text, len(values[rows]), self.decimal):
                values[rows], kinds[rows] = quick[0], units.setdefault(quick[1], len(units))
                continue
            read, cells = {}, self.cells[rows].tolist()
            for cell in dict.fromkeys(paced(cells, 500)):
                if found := quantity(cell, self.decimal):
                    read[cell] = found[0], units.setdefault(found[1], len(units))
                    if not worked_out and (not cell.isascii() or "^" in cell or "/" in cell):
                        worked_out = cell if is_computed(cell) else ""
                else:
                    read[cell] = np.nan, 0 if is_missing(cell) else -1
            values[rows], kinds[rows] = zip(*map(read.__getitem__, cells), strict=True)
        if not kinds.any():
            return frozen(values), kinds[:0].copy(), "", worked_out
        usual = int(np.bincount(kinds[~np.isnan(values)], minlength=1).argmax())
        odd = (kinds < 0) | ((kinds != usual) & (np.abs(values) > 0))
        values[odd] = np.nan
        return frozen(values), np.flatnonzero(odd), list(units)[usual], worked_out

    @property
    def values(self) -> Floats:
        return self._read[0]

    @property
    def odd_rows(self) -> Ints:
        """Those that hold a word, or a number in another unit than the rest."""
        return self._read[1]

    @cached_property
    def is_numeric(self) -> bool:
        if self.is_wordy:
            return False
        return bool(np.count_nonzero(~np.isnan(self.values)) >= max(1, len(self.odd_rows)))

    @cached_property
    def count(self) -> int:
        """Of its different values, exact as far as MOST_CLASSES."""
        if not self.is_numeric:
            many = len(set(self.cells[:_BATCH].tolist())) > 5 * MOST_CLASSES
            return MOST_CLASSES + 1 if many else len(self.classes.names)
        found = np.unique(self.values[:200])
        found = found if len(found) > MOST_CLASSES + 1 else np.unique(self.values)
        return int(np.count_nonzero(~np.isnan(found)))

    @cached_property
    def yes_or_no(self) -> Floats | None:
        if self.is_numeric or not 2 <= self.count <= 5:
            return None
        words = [folded(name) for name in self.classes.names]
        if YES.isdisjoint(words) or NO.isdisjoint(words) or set(words) - YES - NO - {"none"}:
            return None
        meanings = [1 if word in YES else 0 if word in NO else np.nan for word in words]
        return frozen(np.array([*meanings, np.nan])[self.classes.codes])

    @cached_property
    def classes(self) -> Classes:
        spellings = dict.fromkeys(self._spellings[0], -1)
        gaps = {cell for cell in paced(spellings) if is_missing(cell)}
        if self.nominal:
            gaps &= {"?"}
        elif not self.is_numeric:  # among words of their kind, these are words too
            initials = all(re.fullmatch("[A-Z]{2}", it) for it in paced(spellings.keys() - gaps))
            gaps -= {"null", "Null"} if len(spellings) == 2 else set()
            gaps -= {
                "None",
                "none",
                "NONE",
                "Na",
                *(["-"] if "+" in spellings else []),
                *(["NA"] if initials else []),
            }
        index: dict[float | str, int] = {}
        names, keys, merged = list[str](), list[float | str](), None
        for cell in paced(cell for cell in spellings if cell not in gaps):
            found = quantity(cell, self.decimal)
            key = found[0] if found and not found[1] else folded(cell)
            code = spellings[cell] = index.setdefault(cell if self.nominal else key, len(names))
            if code == len(names):
                names.append(cell if self.nominal or isinstance(key, str) else f"{key:.15g}")
                keys.append(key)
            elif isinstance(key, str):
                merged = merged or (names[code], cell)
        codes = np.array(list(spellings.values()), dtype=np.int64)[self._spellings[1]]
        return Classes(names, keys, frozen(codes), merged)

    def remarks(self, name: str) -> list[str]:
        """How its numbers were reinterpreted."""
        if not self.is_numeric:
            return []
        _, _, unit, cell = self._read
        value, _ = quantity(cell, self.decimal) or (0, "")
        return [
            *([f"In {name}, {self.assumed}."] if self.assumed else []),
            *([f"In {name}, the unit {quoted(unit)} is left off."] if unit else []),
            *([f"In {name}, {quoted(cell)} is read as {value:g}."] if cell else []),
        ]

    def fault(self, row: int) -> str:
        """Why one of the `odd_rows` is odd."""
        cell, unit = self.cells[row], self._read[2]
        if (cell[:1] + cell[-1:] == "()" or cell.endswith("-")) and quantity(cell.strip("()-")):
            return f"{quoted(cell)} is not a number. If it is negative, put a minus before it"
        if not quantity(cell):
            return f"{quoted(cell)} is not a number"
        rest = f"are in {quoted(unit)}" if unit else "have no unit"
        return f"{quoted(cell)} does not fit its column, where others {rest}"


def choose_decimals(
    columns: Sequence[Column], lines: Ints, separator: str | None, chosen: str | None
) -> None:
    """Whether 1,200 is 1.2 or 1200: by its column, else the other columns, else the separator."""
    columns = [column for column in paced(columns, 10) if not (column.is_wordy or column.nominal)]
    in_file = {mark for column in columns for mark in column.proven_marks}
    for column in columns:
        proven = column.proven_marks
        column.decimal = chosen or ("," if proven == {","} else ".")
        column.assumed = (
            "both points and commas are read as decimal marks" if len(proven) == 2 else ""
        )
        open_marks = "," if len(proven) == 2 else [mark for mark in ",." if mark not in proven]
        cell = next(filter(None, (column.search(_EITHER[mark], mark) for mark in open_marks)), "")
        if not cell:
            continue
        mark, known = cell[-4], proven or in_file
        small, large = f"{float(cell.replace(',', '.')):g}", cell.replace(mark, "")
        if not chosen:
            known = known or _usual_marks(column, mark, separator)
            if len(known) == 2:
                line = next(lines[at] for at, it in paced(enumerate(column.cells)) if cell in it)
                raise Undecided(
                    f"Line {line}: {quoted(cell)} may be {small} or, with a thousands separator, "
                    f"{large}. The rest of the file does not settle it.",
                    "decimal",
                    {mark: small, _OTHER[mark]: large},
                )
            (column.decimal,) = known
        if column.decimal != mark:
            column.assumed = f"{quoted(cell)} is read with a thousands separator, as {large}"
        elif not (chosen or proven) and (mark == "," or (separator == ";" and not in_file)):
            column.assumed = f"{quoted(cell)} is read as {small}, not as thousands"


def _usual_marks(column: Column, mark: str, separator: str | None) -> set[str]:
    if separator == ",":
        return {"."}
    if column.search(_MONEY):  # which seldom has three decimals, but a fuel price does
        return {",", "."}
    # What writes 1.200 for 1.2 writes 950.000 too, and never 950.
    padded = column.search(re.compile(rf"[{mark}]\d\d0"), mark)
    whole = r"[1-9]\d*+" if padded or (mark, separator) == (".", ";") else r"[1-9]\d\d"
    if (padded or mark == ".") and column.search(re.compile(rf"(?<![\d.,]){whole}(?![\d.,])")):
        return {",", "."}
    return {mark} if mark == "." or separator == ";" else {",", "."}
