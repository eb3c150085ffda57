"""Two lists of words, their Gram matrix, and what two learners make of a new word."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_app.labs.kernels.state import Entry, Words
from statlearn_core import InputError, svm
from statlearn_core.arrays import Ints
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Spectrum, Tabulated
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import NoHardMargin

MOST_LETTERS = 60  # in a word
SOFT_C = 1  # where there is no hard margin


def read(text: str, most: int) -> Words:
    words = tuple(re.findall(r"[^\s,;]+", unicodedata.normalize("NFC", text)))
    if len(words) > most:
        allowed = "one word" if most == 1 else f"at most {most} words"
        raise InputError(f"Type {allowed} here, not {len(words):,}.")
    if (longest := max(map(len, words), default=0)) > MOST_LETTERS:
        raise InputError(f"A word may have {MOST_LETTERS} letters, and one has {longest:,}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in "".join(words)):
        raise InputError("A word holds an invisible control character. Type it afresh.")
    return words


@dataclass(frozen=True)
class Decision:
    """f(new word) = Σ weightⱼ·kⱼ + b. Unless `exact`, the fractions are rounded numbers."""

    learner: str
    weights: list[Fraction]  # αⱼyⱼ
    k: list[int]
    b: Fraction
    exact: bool
    converged: bool
    other_b: bool = False  # whether others are as good

    @property
    def terms(self) -> list[tuple[Fraction, int]]:
        """Those that are not 0."""
        return [(weight, k) for weight, k in zip(self.weights, self.k, strict=True) if weight * k]

    @property
    def score(self) -> Fraction:
        total = sum((weight * k for weight, k in self.terms), self.b)
        return total if self.exact or abs(total) > 1e-9 else Fraction(0)


@dataclass(frozen=True, eq=False)
class Study:
    p: int
    words: Words  # the + list, the − list, and the new word if there is one
    labels: Ints  # of the two lists
    spectra: list[Counter[str]]
    gram: Ints  # a row for each labelled word, and a column for each word
    decisions: tuple[Decision, ...] = ()  # none unless both labels occur and the SVM is solved
    conflict: tuple[int, ...] = ()  # words that prove that nothing separates the lists

    @property
    def has_new(self) -> bool:
        return len(self.words) > len(self.labels)

    def within(self, entry: Entry | None) -> Entry:
        """The nearest entry that exists. None stands for the largest in the last column."""
        rows, columns = self.gram.shape
        row, column = entry or (int(self.gram[:, -1].argmax()), columns - 1)
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def shared(self, entry: Entry) -> list[tuple[str, int, int]]:
        """Each substring that both words have, and how often each has it."""
        first, second = (self.spectra[at] for at in entry)
        return [(part, count, second[part]) for part, count in first.items() if part in second]


def study(positive: Words, negative: Words, new: Words, p: int, budget: int) -> Study:
    words, size = positive + negative + new, len(positive + negative)
    labels = np.repeat([1, -1], [len(positive), len(negative)])
    spectra = [*map(Spectrum(p).counts, words)]
    gram = Spectrum.matrix(spectra[:size], spectra).astype(np.int64)
    if not (positive and negative):
        return Study(p, words, labels, spectra, gram)
    table, points = Tabulated.of(spectra[:size])
    conflict: tuple[int, ...] = ()
    try:
        machine = svm.fit_points(points, labels, table, math.inf)
    except NoHardMargin as proof:
        machine, conflict = svm.fit_points(points, labels, table, SOFT_C), proof.indices
    if not machine.converged:
        return Study(p, words, labels, spectra, gram)
    k = gram[:, -1].tolist() if new else [0] * size
    decisions = _by_perceptron(table, points, labels, k, budget), _by_machine(machine, k)
    return Study(p, words, labels, spectra, gram, decisions, conflict)


def _by_perceptron(
    table: Tabulated, points: ExactPoints, labels: Ints, k: list[int], budget: int
) -> Decision:
    run = train_dual(points.floats, labels, table, budget)
    weights = [*map(Fraction, (run.alpha(len(run.mistakes)) * labels).tolist())]
    b = run.scorer.bias_step * sum(weights)
    return Decision("Perceptron", weights, k, b, True, run.converged)


def _by_machine(machine: Machine, k: list[int]) -> Decision:
    if found := machine.optimum:
        weights = [found.beta.get(at, Fraction(0)) for at in range(len(k))]
        low, high = found.b_range
        return Decision("SVM", weights, k, found.b, found.exact, True, high - low > 1e-6)
    weights = [*map(Fraction, (machine.alpha * machine.labels).tolist())]
    return Decision("SVM", weights, k, Fraction(machine.b), False, True)
