"""The export of the numbers behind a page's chart."""

from collections.abc import Callable, Mapping
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.contract.commands import Export
from statlearn_app.contract.model import R
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.exports import as_csv

Columns = Mapping[str, ArrayLike]  # by their headers; some may be shorter than others


def numbers_export(
    columns: Callable[[State, R], Columns], applies: Callable[[State], bool] = lambda _state: True
) -> Export:
    def make(now: Showing[State, R]) -> bytes:
        assert now.result is not None
        found = columns(now.state, now.result)
        cells = (np.asarray(values).tolist() for values in found.values())
        return as_csv([tuple(found), *zip_longest(*cells, fillvalue="")])

    return Export(
        "The chart's numbers as CSV",
        "numbers.csv",
        make,
        lambda now: now.result is not None and applies(now.state),
    )
