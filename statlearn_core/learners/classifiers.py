"""The SVM, the perceptron and the network as values, which can be trained on any of the points."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Literal

import numpy as np

from statlearn_core.arrays import Floats, InputError, Ints, as_positive, as_whole, require_choice
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Kernel, Linear
from statlearn_core.learners.dual_perceptron import train_dual
from statlearn_core.learners.network import train_network
from statlearn_core.learners.svm_dual import training
from statlearn_core.learners.svm_dual.machine import NEAR_THE_OPTIMUM, Machine
from statlearn_core.learners.svm_dual.optimum import NoHardMargin
from statlearn_core.progress import report

Outcome = Literal["fitted", "one_label", "not_converged", "no_hard_margin", "not_solved"]

_AT_THE_OPTIMUM = 1e-10  # the doubt in an SVM's score, where the margin's edges are at ±1
_WORST_ROUNDING = 1e-6  # beyond which an SVM's scores are worked out in decimals
_ROUNDING = 1e-14  # of the sum of the terms' sizes
_FAINTEST = 1e-250  # the RBF kernel stops falling below this
_FEW_PRODUCTS = 2000
_LONG_DECIMALS = 10**12  # such coordinates stand for numbers such as 1/3 and √2


@dataclass(frozen=True, eq=False)
class KernelSum:
    """f(x) = Σ βⱼK(xⱼ, x) + b, with βⱼ = αⱼyⱼ by the index of its point among all the points."""

    kernel: Kernel
    beta: Mapping[int, Fraction]
    b: Fraction
    is_exact: bool  # or else the fractions are rounded numbers

    def sizes(self, points: ExactPoints, at: Ints) -> Floats:
        """The sum of the terms' sizes, by which rounding goes."""
        weights, X = np.abs([*map(float, self.beta.values())]), points.floats
        centres = X[list(self.beta)]
        if self.kernel.in_integers(1):  # whose values may themselves be what cancelling has left
            largest = self.kernel.ceiling(np.vstack([centres, X[at]]))
            sums = np.full(len(at), largest * weights.sum())
        else:
            sums = np.abs(self.kernel.matrix(X[at], centres)) @ weights
        sizes: Floats = sums + abs(float(self.b))
        return sizes

    def exactly(self, points: ExactPoints, at: int) -> Fraction | None:
        if not (self.is_exact and (integers := self.kernel.in_integers(points.scale))):
            return None
        report()
        (value, unit), row = integers, points.row(at)
        terms = (beta * value(points.row(j), row) for j, beta in self.beta.items())
        return sum(terms, Fraction(0)) / unit + self.b


@dataclass(frozen=True, eq=False)
class Trained:
    """What a learner made of some points. Without a fit, there is no `decision_function`."""

    outcome: Outcome
    decision_function: Callable[[Floats], Floats] | None = None
    terms: KernelSum | None = None
    machine: Machine | None = None

    def scores(self, points: ExactPoints, at: Ints) -> list[Fraction | float]:
        """Fractions are exact. A float that rounding cannot tell from 0 is given as 0.0."""
        assert self.decision_function
        near, terms = self.decision_function(points.floats[at]), self.terms
        sizes = terms.sizes(points, at) if terms else np.ones(len(at))
        doubts = _ROUNDING * sizes + _FAINTEST
        if self.machine:
            least = _AT_THE_OPTIMUM if self.machine.optimum else NEAR_THE_OPTIMUM
            doubts = least + np.minimum(doubts, _WORST_ROUNDING)
        found: list[Fraction | float] = [*np.where(np.abs(near) > doubts, near, 0.0).tolist()]
        if terms is None:
            return found
        is_cheap = len(at) * len(terms.beta) <= _FEW_PRODUCTS
        for place in np.flatnonzero(is_cheap | (np.abs(near) <= 1e4 * doubts)).tolist():
            if (exact := terms.exactly(points, int(at[place]))) is not None:
                dust = min(_ROUNDING * sizes[place], doubts[place])
                is_dust = points.scale > _LONG_DECIMALS and 0 < abs(exact) <= dust
                found[place] = 0.0 if is_dust else exact
        return found


class Classifier(ABC):
    @abstractmethod
    def train(self, points: ExactPoints, labels: Ints, among: Ints) -> Trained:
        """On the points whose indices are `among` these, in that order."""

    def same_without(self, whole: Trained, held: Ints) -> bool:
        """Whether the fit to all the points is known to be the fit without these too."""
        return False


@dataclass(frozen=True)
class Svm(Classifier):
    """The SVM of `svm.fit`. `C=math.inf` is the hard margin.

    >>> Svm(Linear(), C=math.inf)
    Svm(kernel=Linear(), C=inf)
    """

    kernel: Kernel = field(default_factory=Linear)
    C: float = 1.0
    most_steps: int = field(default=training.MOST_STEPS, repr=False, kw_only=True)
    most_work: float = field(default=training.MOST_WORK, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        _require_kernel(self.kernel)
        is_hard = isinstance(self.C, Real | Decimal) and str(self.C) in ("inf", "Infinity")
        object.__setattr__(self, "C", math.inf if is_hard else as_positive(self.C, "C"))

    def train(self, points: ExactPoints, labels: Ints, among: Ints) -> Trained:
        if _has_one_label(labels[among]):
            return Trained("one_label")
        given = points.subset(among), labels[among], self.kernel
        try:
            machine = (
                training.hard_margin(*given, self.most_steps, self.most_work)
                if math.isinf(self.C)
                else training.soft_margin(*given, self.C, None, self.most_steps, self.most_work)
            )
        except NoHardMargin:
            return Trained("no_hard_margin")
        except training.TooNarrow:
            machine = None
        if not (machine and machine.converged):
            return Trained("not_solved")
        if optimum := machine.optimum:
            beta, b = optimum.beta, optimum.b
        else:
            signed = machine.alpha * machine.labels
            beta = {at: Fraction(signed[at]) for at in machine.support.tolist()}
            b = Fraction(machine.b)
        by_point = {int(among[at]): value for at, value in beta.items()}
        terms = KernelSum(self.kernel, by_point, b, bool(optimum and optimum.exact))
        return Trained("fitted", machine.decision_function, terms, machine)

    def same_without(self, whole: Trained, held: Ints) -> bool:
        """The α stay optimal without points whose α is 0, and so w stays.

        So does b if some α is strictly between 0 and C, since that point fixes it. If none is, b
        is the middle of a range, which any point may have narrowed.
        """
        if not (machine := whole.machine):
            return False
        alpha = machine.alpha
        return bool(not alpha[held].any() and ((alpha > 0) & (alpha < machine.C)).any())


@dataclass(frozen=True)
class Perceptron(Classifier):
    """The kernel perceptron, which with `Linear()` is that of `perceptron.train`.

    It starts from 0, visits the points in their order, and has η = 1.

    >>> Perceptron(bias="unit")
    Perceptron(kernel=Linear(), bias='unit', max_updates=5000)
    """

    kernel: Kernel = field(default_factory=Linear)
    bias: str = "radius"
    max_updates: int = 5000

    def __post_init__(self) -> None:
        _require_kernel(self.kernel)
        require_choice(self.bias, "bias", ("radius", "unit", "none"))
        most = as_whole(self.max_updates, "max_updates", least=1, most=10**6)
        object.__setattr__(self, "max_updates", most)

    def train(self, points: ExactPoints, labels: Ints, among: Ints) -> Trained:
        signs = labels[among]
        run = train_dual(points.floats[among], signs, self.kernel, self.max_updates, self.bias)
        updates = len(run.update_checks)
        signed = run.alpha(updates) * signs
        beta = {int(among[at]): Fraction(int(signed[at])) for at in np.flatnonzero(signed)}
        terms = KernelSum(self.kernel, beta, run.scorer.bias_step * int(signed.sum()), True)
        outcome = _by_labels(signs) if run.converged else "not_converged"
        return Trained(outcome, partial(run.scores, updates=updates), terms)


@dataclass(frozen=True)
class Network(Classifier):
    """One hidden layer of tanh units, trained on the log loss from weights that `seed` draws.

    >>> Network(units=3)
    Network(units=3, rate=0.2, epochs=500, seed=1)
    """

    units: int = 6
    rate: float = 0.2
    epochs: int = 500
    seed: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "units", as_whole(self.units, "units", least=1, most=40))
        object.__setattr__(self, "rate", as_positive(self.rate, "rate", most=100))
        object.__setattr__(self, "epochs", as_whole(self.epochs, "epochs", least=1, most=20_000))
        object.__setattr__(self, "seed", as_whole(self.seed, "seed"))

    def train(self, points: ExactPoints, labels: Ints, among: Ints) -> Trained:
        X, signs = points.floats[among], labels[among]
        run = train_network(X, signs, self.units, self.rate, self.epochs, self.seed)
        last = replace(run, history=run.history[-1:].copy(), losses=run.losses[-1:].copy())
        return Trained(_by_labels(signs), partial(last.scores, epoch=0))


def _has_one_label(labels: Ints) -> bool:
    return bool(labels.min() == labels.max())


def _by_labels(labels: Ints) -> Outcome:
    return "one_label" if _has_one_label(labels) else "fitted"


def _require_kernel(kernel: object) -> None:
    if not isinstance(kernel, Kernel):
        raise InputError(
            f"kernel must be kernels.Linear(), Polynomial(), Rbf() or Features(), got {kernel!r}"
        )
