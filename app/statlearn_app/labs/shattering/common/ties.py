"""The numbers that pages of every kind give to a scene's words, each in its own way."""

from collections.abc import Callable

from statlearn_app.contract.model import R
from statlearn_app.contract.ties import Found, Value
from statlearn_app.labs.shattering.state import State


def vc_dimension(value: Callable[[State, R], Value]) -> Found[State, R]:
    return Found("vc_dim", "The VC dimension of the class", value)


def labelling_count(value: Callable[[State, R], Value]) -> Found[State, R]:
    return Found("count", "How many labellings the class can make", value)
