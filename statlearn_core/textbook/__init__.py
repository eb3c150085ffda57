"""Each algorithm as a lecture writes it. Tests hold the engines to these."""

from statlearn_core.textbook.perceptron import perceptron

__all__ = ["perceptron"]
