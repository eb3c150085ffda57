"""Which entries answer what was typed, and in which order. No Qt.

An entry is listed if it has more than half of the typed words, and those that have them all come
first. It scores by how well each word matches, where it stands, and how little else stands there.
An entry that changes the user's work comes after the others, unless the words really name it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from statlearn_app.shell.find.words import (
    FILLERS,
    GENERAL,
    SYNONYMS,
    is_telling,
    slips,
    stem,
    synonyms_of,
    undoubled,
    without_formula,
    words_of,
)

T = TypeVar("T")

# What a match is worth, by where it is.
_NAME, _KEYWORD, _CONTEXT, _ABOUT = 1.0, 0.9, 0.8, 0.4
_LATER_KEYWORD = 0.002  # less for each keyword that comes before it
# And by how it matches. A word that is only begun is worth more as it grows.
_OTHER_FORM, _SYNONYM, _ACRONYM, _BEGUN, _SLIP = 0.93, 0.85, 0.85, 0.65, 0.75
_WHOLE_PHRASE = 0.3  # more, if the words are all of a name or a keyword
_SECOND_PHRASE = 0.05  # likewise, for the words that are left
_FIRST_WORD = 0.04  # more, if they begin it
_SPARE_WORD = 0.05  # more, for each word that matches and did not have to
_LINKS = {"a", "at", "in", "of", "the"}  # a name is whole without these
_MOST_WORDS, _MOST_LETTERS = 12, 40  # of what was typed, and of each word


@dataclass(frozen=True, eq=False)
class Entry(Generic[T]):
    """Something to find, with the words that lead to it."""

    target: T
    name: str
    keywords: Sequence[str] = ()  # its other names
    about: str = ""  # words that describe it, which count for less
    context: Sequence[str] = ()  # these narrow a search down, but do not find it by themselves
    weight: float = 0  # is added to its score
    group: object = None  # of the entries that share one, only the best is listed
    makes_change: bool = False  # whether choosing it does more than show something


class Hit(NamedTuple, Generic[T]):
    target: T
    keyword: str  # by which it was found, unless that was its name
    is_safe: bool = True  # whether Enter may take it: it changes nothing, or the words name it


@dataclass(frozen=True, eq=False)
class _Phrase:
    entry: int
    text: str
    worth: float
    size: float  # in words, of which a filler is half of one


_Places = list[tuple[_Phrase, range]]  # the phrases that have a word, and which of theirs it is


@dataclass
class _Tally:
    """How one entry matches the typed words, which go by their numbers."""

    best: dict[int, float] = field(default_factory=dict)
    typed: dict[_Phrase, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    covered: dict[_Phrase, set[int]] = field(default_factory=lambda: defaultdict(set))


class Index(Generic[T]):
    """Entries, filed under their words."""

    def __init__(self, entries: Iterable[Entry[T]]) -> None:
        self.entries = list(entries)
        self.words: dict[str, _Places] = defaultdict(list)
        self.acronyms: dict[str, _Places] = defaultdict(list)
        self.names: set[str] = set()  # the words outside `about`, in which slips are forgiven
        for number, entry in enumerate(self.entries):
            self._file(number, entry.name, _NAME)
            for at, keyword in enumerate(entry.keywords):
                self._file(number, keyword, _KEYWORD - _LATER_KEYWORD * min(at, 20))
            for text in entry.context:
                self._file(number, text, _CONTEXT)
            about = _Phrase(number, "", _ABOUT, 0)
            for word in set(words_of(entry.about)) - FILLERS:
                self.words[word].append((about, range(0)))
        self.stems: dict[str, list[str]] = defaultdict(list)
        for word in self.words:
            self.stems[stem(word)].append(word)

    def _file(self, entry: int, text: str, worth: float) -> None:
        size, words, acronyms = _parts_of(text)
        phrase = _Phrase(entry, text, worth, size)
        for word, span in words:
            self.words[word].append((phrase, span))
            self.names.add(word)
        for acronym, span in acronyms:
            self.acronyms[acronym].append((phrase, span))

    def spelt_like(self, typed: str, is_last: bool) -> dict[str, float]:
        """Its words that are this one in some form, or that begin with it.

        A letter or two are the start of a name only while they are still being typed.
        """
        begun: Iterable[str] = self.words
        if typed.isdigit() or len(typed) < 3:
            begun = self.names if is_last and not typed.isdigit() else ()
        found = {
            word: _BEGUN + 0.25 * len(typed) / len(word) for word in begun if word.startswith(typed)
        }
        for other in synonyms_of(typed):
            found |= dict.fromkeys(self.stems.get(stem(other), ()), _SYNONYM)
        found |= dict.fromkeys(self.stems.get(stem(typed), ()), _OTHER_FORM)
        return found | {typed: 1} if typed in self.words else found

    def misspelt_as(self, typed: str) -> dict[str, float]:
        """Its words that are a slip away from this one, or two slips if it is long."""
        most, letters, found = 1 if len(typed) < 8 else 2, set(typed), {}
        single = undoubled(typed)
        for word in self.names if typed.isalpha() else ():
            if len(typed) < 4 and sorted(word) != sorted(typed):
                continue  # any other slip makes another word of so short a one
            if len(word) >= len(typed) - most and len(letters.difference(word)) <= most:
                whole, begun = slips(typed, word, most)
                if typed[5:]:
                    stems = slips(stem(typed), stem(word), most)[0]
                    whole = min(whole, stems, max(slips(single, undoubled(word), most)[0], 1))
                if whole <= most:
                    found[word] = _SLIP**whole
                elif begun <= 1 and len(typed) > 4:
                    found[word] = _SLIP * _BEGUN
        return found


_Spans = list[tuple[str, range]]


@lru_cache(maxsize=2048)
def _parts_of(text: str) -> tuple[float, _Spans, _Spans]:
    """A phrase's size, its words with each two neighbours joined, and its acronyms."""
    every = words_of(text)
    words = [word for word in every if word not in FILLERS] or every
    spans = [(word, range(0)) for word in every if word not in words]
    spans += [(word, range(at, at + 1)) for at, word in enumerate(words)]
    spans += [("".join(two), range(at, at + 2)) for at, two in enumerate(pairwise(words))]
    runs = [range(at, at + 3) for at in range(len(words) - 2)] + [range(len(words))]
    acronyms = [("".join(words[at][0] for at in run), run) for run in runs if len(run) > 1]
    if len(every) > len(words) > 1:  # leave-one-out and learning from data
        acronyms.append(("".join(word[0] for word in every), range(len(words))))
    return (len(words) + len(every)) / 2, spans, acronyms


def search(
    text: str, indexes: Sequence[Index[T]], nearness: Callable[[T], float] = lambda _target: 0
) -> list[Hit[T]]:
    """The best comes first. An entry's `nearness` is added to its score."""
    ranked = []
    for words in _readings(text, indexes):
        needed = _needed(words)
        matches = [
            _matches(word, indexes, at in needed, is_last=at == len(words) - 1)
            for at, word in enumerate(words)
        ]
        for place, index in enumerate(indexes):
            for number, tally in _tallies(match[place] for match in matches).items():
                if scored := _scored(tally, needed):
                    entry, (share, score, phrase) = index.entries[number], scored
                    score = round(score + entry.weight + nearness(entry.target), 6)
                    is_safe = not entry.makes_change or (share == 1 and _is_named(tally, words))
                    keyword = phrase.text if phrase.text in entry.keywords else ""
                    order = share, is_safe, score, -place, -number
                    ranked.append((order, entry, Hit(entry.target, keyword, is_safe)))
    ranked.sort(key=lambda one: one[0], reverse=True)
    hits: dict[object, Hit[T]] = {}
    for _, entry, hit in ranked:
        hits.setdefault(entry.group or entry, hit)
    return list(hits.values())


def best_word(text: str, indexes: Sequence[Index[T]]) -> str:
    """The word to try alone: of those that are in a name, the one with the fewest results."""

    def is_in_a_name(word: str) -> bool:
        alike = (index.names.intersection(index.stems.get(stem(word), ())) for index in indexes)
        return is_telling(word) and any(alike)

    typed = [word for word in text.split()[:_MOST_WORDS] if any(map(is_in_a_name, words_of(word)))]
    counts = {word: len(search(word, indexes)) for word in typed}
    return min(filter(counts.__getitem__, counts), key=counts.__getitem__, default="")


def _is_named(tally: _Tally, words: list[str]) -> bool:
    """Whether the words hold all of one of an entry's names, or a telling word of one."""
    stems = set(map(stem, words))
    return any(
        any(is_telling(words[at]) for at in typed)
        or stems.issuperset(map(stem, set(words_of(phrase.text)) - _LINKS))
        for phrase, typed in tally.typed.items()
        if phrase.worth > _CONTEXT
    )


def _readings(text: str, indexes: Sequence[Index[T]]) -> Iterator[list[str]]:
    """The words as they were typed, without a formula, and with any two that may be one joined."""
    words, around = (
        [word[:_MOST_LETTERS] for word in words_of(one)][:_MOST_WORDS]
        for one in (text[:1000], without_formula(text[:200]))
    )
    yield words
    if around and around != words:
        yield around
    for at, (first, second) in enumerate(pairwise(words)):
        joined = stem(first + second)
        if joined in SYNONYMS or any(joined in index.stems for index in indexes):
            yield [*words[:at], first + second, *words[at + 2 :]]


def _needed(words: list[str]) -> set[int]:
    for spare in (FILLERS | GENERAL, FILLERS):
        if needed := {at for at, word in enumerate(words) if word not in spare}:
            return needed
    return set(range(len(words)))


_Match = list[tuple[_Places, float]]


def _matches(
    word: str, indexes: Sequence[Index[T]], is_needed: bool, is_last: bool
) -> list[_Match]:
    """For each index. A word is taken for a slip only if no name has it as it stands."""
    if not is_needed:
        return [[(index.words.get(word, []), 1)] for index in indexes]
    spelt = [index.spelt_like(word, is_last) for index in indexes]
    is_known = any(
        word in index.words or word in index.acronyms or not index.names.isdisjoint(found)
        for index, found in zip(indexes, spelt, strict=True)
    )
    matches = []
    for index, found in zip(indexes, spelt, strict=True):
        if not is_known:
            found = index.misspelt_as(word) | found
        acronym = index.acronyms.get(word) or index.acronyms.get(stem(word), [])
        alike = sorted(found.items())  # or a set's order, which varies by run, would decide ties
        matches.append([*((index.words[w], q) for w, q in alike), (acronym, _ACRONYM)])
    return matches


def _tallies(matches: Iterable[_Match]) -> dict[int, _Tally]:
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    for at, match in enumerate(matches):
        best_first = sorted(match, key=lambda one: -one[1])
        for places, quality in best_first:
            for phrase, span in places:
                tally = tallies[phrase.entry]
                if at not in tally.typed[phrase]:
                    tally.typed[phrase][at] = quality
                    tally.covered[phrase].update(span)
                    tally.best[at] = max(tally.best.get(at, 0), quality * phrase.worth)
    return tallies


def _scored(tally: _Tally, needed: set[int]) -> tuple[float, float, _Phrase] | None:
    """The share of the words that an entry has, its score, and its phrase that matches best."""

    def fit(phrase: _Phrase) -> float:
        typed = sum(tally.typed[phrase].get(at, 0) for at in needed) / len(needed)
        return phrase.worth * typed * len(tally.covered[phrase]) / max(phrase.size, 1)

    own = [p for p, typed in tally.typed.items() if p.worth != _CONTEXT and needed & typed.keys()]
    share = len(needed & tally.best.keys()) / len(needed)
    if share <= 0.5 or not own:
        return None
    phrase = max(own, key=fit)
    score = sum(tally.best.get(at, 0) for at in needed) / len(needed)
    spare = sum(worth for at, worth in tally.best.items() if at not in needed)
    rest = needed - tally.typed[phrase].keys()  # which may choose among the entries of a group
    others = (fit(other) for other, typed in tally.typed.items() if rest & typed.keys())
    score += _WHOLE_PHRASE * fit(phrase) + _SECOND_PHRASE * max(others, default=0)
    score += _FIRST_WORD if 0 in tally.covered[phrase] else 0
    return share, score + _SPARE_WORD * spare, phrase
