"""How Find reads words, so that the ways of writing one word come to the same. No Qt."""

import re
import unicodedata
from functools import lru_cache


def _set(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


def words_of(text: str) -> list[str]:
    """The words in lower case and in one spelling, without accents, and with Greek by name."""
    letters = "".join(map(_in_latin, unicodedata.normalize("NFKD", text.casefold())))
    letters = re.sub(r"['’]s\b|['’]|(?<=\d),(?=\d{3})", "", letters)
    return [_respelt(word) for word in re.findall(r"[^\W_]+", letters)]


def without_formula(text: str) -> str:
    """The words around a formula, as in "feature map (1, x, x^2)" or "kernel K = x·z"."""
    if not re.search(r"[\d^√²³=,]", text):
        return text
    return re.sub(r"\S*[(\[].*[)\]]\S*(?!.*=)|\S*\s*=.*|[(\[].*|\S*[\^√]\S*", " ", text)


def _in_latin(letter: str) -> str:
    if letter.isascii():
        return letter
    name = unicodedata.name(letter, "")
    if name.startswith("GREEK SMALL LETTER"):
        return f" {name.split()[-1].lower().replace('lamda', 'lambda')} "
    return "" if unicodedata.combining(letter) else letter


def _respelt(word: str) -> str:
    """British and American spellings become one, which need not be either."""
    word = re.sub(r"(?<=\w\w[iy])z", "s", word)  # generalize
    word = re.sub(r"(?<=\w\w\w)our", "or", word)  # colour
    word = re.sub(r"(?<=\w\w\we)ll", "l", word)  # labelling
    return re.sub(r"^center(?:e(?=d))?", "centre", word)


def stem(word: str) -> str:
    """The word without the ending of a plural or of a verb."""
    if len(word) < 4:
        return word
    word = re.sub(r"ies$", "y", word)
    word = re.sub(r"(?<![su])s$", "", word)
    return re.sub(r"(?<=\w{4})(?:ing|ed|e)$|(?<=x)e$", "", word)


def undoubled(word: str) -> str:
    """The word with each doubled letter written once, since few remember which are doubled."""
    return re.sub(r"(.)\1", r"\1", word)


@lru_cache(maxsize=4096)
def slips(typed: str, meant: str, most: int) -> tuple[int, int]:
    """How many letters were added, dropped, changed or swapped with a neighbour.

    The first count is for the whole of `meant`, and the second for the start of it that is
    nearest. A count above `most` says only that there were more.
    """
    before = last = list(range(len(meant) + 1))
    for row, letter in enumerate(typed, start=1):
        counts = [row]
        for at, wanted in enumerate(meant, start=1):
            count = min(last[at] + 1, counts[-1] + 1, last[at - 1] + (letter != wanted))
            if row > 1 and at > 1 and (letter, wanted) == (meant[at - 2], typed[row - 2]):
                count = min(count, before[at - 2] + 1)
            counts.append(count)
        if min(counts) > most:
            return most + 1, most + 1
        before, last = last, counts
    return last[-1], min(last)


# These only hold a question together.
FILLERS = _set(
    "a about an and are as at be by can do does explain for from how i in is it its me mean "
    "meaning my of on or please show that the this to vs versus want what when where which why with"
)
# Textbooks differ in these, as in Sauer's lemma, theorem or bound. They help, but need not match.
GENERAL = _set(
    "algorithm definition demo equation example formula function gate inequality lab lemma make "
    "method need needed page problem rule tab theorem work works"
)
# These are said of so many things that, as a part of a title, they do not single one out.
_EVERYDAY = _set(
    "all another any back bias bound class copy data delta each epsilon error eta everything "
    "feature file first gamma group label last learning like line margin mistake more negative new "
    "no not number one order other own point positive random result same sample score set side "
    "size start test text time training type use value weight your"
)
_NUMBERS = words_of("two three four five six seven eight nine ten eleven twelve")
_EVERYDAY_STEMS = frozenset(map(stem, _EVERYDAY.union(FILLERS, GENERAL, _NUMBERS)))


def is_telling(word: str) -> bool:
    """Whether the word says enough to stand for a whole title."""
    return len(word) > 2 and not word.isdigit() and stem(word) not in _EVERYDAY_STEMS


# What else a word may stand for.
SYNONYMS = {
    stem(word): words_of(others)
    for group, others in {
        "ball circle disk": "disc",
        "chernoff": "hoeffding",
        "dot inner": "scalar",
        "exit": "quit",
        "font": "text",
        "halfspace": "halfplane",
        "hotkey keyboard": "shortcuts",
        "mode": "theme",
        "night": "dark",
        "threshold": "ray",
        **{word: str(number) for number, word in enumerate(_NUMBERS, start=2)},
    }.items()
    for word in words_of(group)
}


def synonyms_of(word: str) -> list[str]:
    """Also of a word with a letter wrongly doubled."""
    return SYNONYMS.get(stem(word)) or SYNONYMS.get(stem(undoubled(word)), [])
