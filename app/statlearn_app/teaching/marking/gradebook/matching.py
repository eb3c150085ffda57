"""Finds each file's row in a gradebook. A match that is not certain is left to the teacher."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from statlearn_app.lesson.seeds import comparable_name
from statlearn_app.teaching.marking.gradebook.columns import Columns
from statlearn_app.teaching.marking.gradebook.roster import SHORT_NUMBER, Person, Roster
from statlearn_app.teaching.marking.submission import Submission

NOBODY = ""  # chosen in place of a row's label


class Match(NamedTuple):
    row: int | None = None
    candidates: tuple[int, ...] = ()  # where the row is not certain


def choice_key(file: Submission) -> str:
    """Under which the teacher's choice of a row is saved."""
    return f"{file.who}\n{file.file}"


class Matcher:
    def __init__(self, roster: Roster, columns: Columns) -> None:
        self._columns = columns
        self.labels = {row: person.label for row, person in roster.people.items()}
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._loose: dict[str, set[int]] = defaultdict(set)
        self._by_id: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, person in roster.people.items():
            self._index(row, person)

    def matches(self, files: Sequence[Submission], chosen: Mapping[str, str]) -> list[Match]:
        """`chosen` has the label of the row that the teacher has picked for a file."""
        clues = [list(self._clues(file)) for file in files]
        # If ids find some students in this sheet, a name alone is only a hint for the others.
        working = {kind for own in clues for kind, rows in own if rows}
        numbered = [bool(SHORT_NUMBER.fullmatch(file.typed_name)) for file in files]
        if 2 * sum(numbered) <= max(len(files), 2):  # then such a number is no class's custom
            for own in compress(clues, numbered):
                own.pop()
        found = [self._match(file, own, working) for file, own in zip(files, clues, strict=True)]
        rows = {label: row for row, label in self.labels.items()}
        picks = {at: chosen.get(choice_key(file)) for at, file in enumerate(files)}
        picked = {
            at: rows.get(one or "") for at, one in picks.items() if one == NOBODY or one in rows
        }
        for at, row in picked.items():
            found[at] = Match(row)
        claims = Counter(match.row for match in found)
        picked_claims = Counter(picked.values())
        for at, (row, _) in enumerate(found):
            is_settled = at in picked and picked_claims[row] == 1
            if row is not None and claims[row] > 1 and not is_settled:
                found[at] = Match(None, (row,))
        return found

    def _index(self, row: int, person: Person) -> None:
        """A part of a name, such as the first name alone, fits only roughly."""
        for platform in self._columns.ids:
            self._by_id[platform, self._columns.platform_id(row, platform)].add(row)
        name = " ".join(person.names)
        ids = [*person.ids, *(one.partition("@")[0] for one in person.ids if "@" in one)]
        words = _words(name)
        joined = "".join(words), "".join(reversed(words))  # as Canvas writes a name
        for form in (name, *joined, *ids, *(f"{name} {one}" for one in ids)):
            self._exact[_sorted_words(form)].add(row)
        for word in _loose_words(" ".join([name, *person.ids])):
            self._loose[word].add(row)

    def _clues(self, file: Submission) -> Iterator[tuple[str, set[int]]]:
        """Each kind of clue that the file has, the strongest first, with the rows that fit it."""
        if sender := file.sender:
            if sender.platform in self._columns.ids:
                keys = ((sender.platform, one.casefold()) for one in reversed(sender.ids))
                yield (
                    "own id",
                    next((self._by_id[key] for key in keys if key in self._by_id), set()),
                )
            elif sender.platform in ("Blackboard", "Gradescope"):  # the others' ids are internal
                yield "id", next(filter(None, map(self._rows_with, sender.ids)), set())
            yield "name", self._rows_with(sender.name)
        yield "typed name", self._rows_with(file.typed_name)

    def _match(
        self, file: Submission, clues: list[tuple[str, set[int]]], working: set[str]
    ) -> Match:
        for kind, rows in clues:
            if kind == "typed name" and len(rows) == 1:
                rows = rows | self._rows_that_continue(file.typed_name)
            if len(rows) == 1:
                return Match(min(rows))
            if rows:
                return Match(None, tuple(sorted(rows)))
            if kind == "own id" or (kind == "id" and kind in working):
                break
        names = {file.student, file.typed_name, *(file.sender.ids if file.sender else ())}
        near = [*(rows for _, rows in clues), *map(self._rows_near, names)]
        return Match(None, tuple(sorted(set().union(*near))))

    def _rows_with(self, name: str) -> set[int]:
        return self._exact.get(_sorted_words(name), set()) if _words(name) else set()

    def _rows_that_continue(self, name: str) -> set[int]:
        """One word, such as Sam, could be short for another student's name."""
        words = _loose_words(name)
        if len(words) != 1 or not words[0].isalpha():
            return set()
        return set().union(
            *(rows for word, rows in self._loose.items() if word.startswith(words[0]))
        )

    def _rows_near(self, name: str) -> set[int]:
        """Those with all of its words, or with two of them, whatever their accents or zeros."""
        words = _loose_words(name)
        counts = Counter(row for word in set(words) for row in self._loose.get(word, ()))
        return {row for row, count in counts.items() if count >= min(len(set(words)), 2)}


def _words(name: str) -> list[str]:
    return re.sub("[,()]", " ", comparable_name(name)).split()


def _sorted_words(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _loose_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [word.lstrip("0") or word for word in re.findall(r"[^\W_]+", plain)]
