"""A network with one hidden layer of tanh units, trained by back-propagation.

The loss is the mean of ln(1 + exp(−y·score)). An epoch is one step of gradient descent, with
momentum, on all the points. The parameters are one vector: for each hidden unit its input weights,
its bias and its output weight, and last the output's bias.
"""

from dataclasses import dataclass

import numpy as np

from statlearn_core.arrays import Floats, Ints
from statlearn_core.progress import report

MOMENTUM = 0.9


def _layers(parameters: Floats, dimension: int) -> tuple[Floats, Floats, Floats, float]:
    units = parameters[:-1].reshape(-1, dimension + 2)
    return units[:, :dimension], units[:, dimension], units[:, dimension + 1], parameters[-1]


def _forward(parameters: Floats, X: Floats) -> tuple[Floats, Floats]:
    weights, biases, outputs, offset = _layers(parameters, X.shape[1])
    hidden = np.tanh(X @ weights.T + biases)
    return hidden, hidden @ outputs + offset


def _loss(scores: Floats, labels: Ints) -> float:
    return float(np.logaddexp(0, -labels * scores).sum() / len(labels))


def loss_and_gradient(parameters: Floats, X: Floats, labels: Ints) -> tuple[float, Floats]:
    hidden, scores = _forward(parameters, X)
    outputs = _layers(parameters, X.shape[1])[2]
    by_score = labels * (np.tanh(labels * scores / 2) - 1) / (2 * len(X))  # −y·σ(−y·score)/n
    by_input = by_score[:, None] * outputs * (1 - hidden * hidden)
    units = np.column_stack([by_input.T @ X, by_input.sum(axis=0), by_score @ hidden])
    return _loss(scores, labels), np.append(units, by_score.sum())


@dataclass(frozen=True, eq=False)
class Training:
    """The network reads (x − centre)/spread, so that it learns alike at any scale."""

    history: Floats  # the parameters after 0, 1, 2, … epochs
    losses: Floats
    centre: Floats
    spread: float

    def scores(self, X: Floats, epoch: int) -> Floats:
        return _forward(self.history[epoch], (X - self.centre) / self.spread)[1]

    def loss(self, X: Floats, labels: Ints, epoch: int) -> float:
        return _loss(self.scores(X, epoch), labels)

    def output_bias(self, epoch: int) -> float:
        return float(self.history[epoch, -1])

    def unit_lines(self, epoch: int) -> tuple[Floats, Floats]:
        """Each hidden unit's (w, b) in the data's own coordinates, and its output weight."""
        weights, biases, outputs, _ = _layers(self.history[epoch], len(self.centre))
        weights = weights / self.spread
        return np.column_stack([weights, biases - weights @ self.centre]), outputs


@dataclass(frozen=True, eq=False)
class GradientStep:
    """One step of plain gradient descent on one example, with all that is worked out on the way."""

    x: Floats  # as the network reads it
    y: int
    hidden: Floats
    score: float
    loss: float
    before: Floats  # the parameters
    gradient: Floats  # its entries for the biases are the δ
    after: Floats
    hidden_after: Floats
    score_after: float
    loss_after: float


def one_step(parameters: Floats, x: Floats, y: int, rate: float) -> GradientStep:
    X, labels = x[None], np.array([y])
    loss, gradient = loss_and_gradient(parameters, X, labels)
    after = parameters - rate * gradient
    (hidden, score), (hidden_after, score_after) = _forward(parameters, X), _forward(after, X)
    outcome = hidden_after[0], float(score_after[0]), _loss(score_after, labels)
    return GradientStep(
        x, y, hidden[0], float(score[0]), loss, parameters, gradient, after, *outcome
    )


def train_network(
    X: Floats, labels: Ints, units: int, rate: float, epochs: int, seed: int
) -> Training:
    centre = X.mean(axis=0)
    spread = float((X - centre).std()) or 1.0
    inputs = (X - centre) / spread
    # PCG64's raw output is the one random stream that NumPy promises never to change.
    raw = np.random.PCG64(seed).random_raw(units * (X.shape[1] + 2))
    start = (raw / 2.0**63 - 1).reshape(units, -1) * 1.5
    start[:, -1] /= 1.5 * np.sqrt(units)
    history, losses = np.empty((epochs + 1, start.size + 1)), np.empty(epochs + 1)
    parameters, velocity = np.append(start, 0), np.zeros(start.size + 1)
    for epoch in range(epochs + 1):
        report(epoch / (epochs + 1))
        history[epoch] = parameters
        losses[epoch], gradient = loss_and_gradient(parameters, inputs, labels)
        velocity = MOMENTUM * velocity - rate * gradient
        parameters = parameters + velocity
    return Training(history, losses, centre, spread)
