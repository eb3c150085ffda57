"""A caller's numbers, before NumPy has forced them into one type and rounded some."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from statlearn_core._arrays import Floats
from statlearn_core.exact import decimal_value

_LAST_SAFE_INTEGER = 2**53 - 1
_PLAIN_TYPES = {float, int, bool, np.float64, np.int64}


def cells_of(values: Any) -> NDArray[Any]:
    """Floats if they print as the caller's numbers do, and otherwise those numbers, as objects."""
    if _is_grid(values):  # read flat, which is quicker by more than the check of types costs
        flat = cells_of(list(chain.from_iterable(values)))
        return flat.reshape(len(values), len(values[0]), *flat.shape[1:])
    array = np.asarray(values)
    if array.dtype.kind not in "biufO":
        raise TypeError
    if array.ndim == 2 and hasattr(values, "items") and set(values.dtypes) != {np.dtype(float)}:
        return np.column_stack([cells_of(column) for _, column in values.items()])  # a data frame
    if isinstance(values, list | tuple) and array.dtype.kind in "fO" and array.ndim in (1, 2):
        given = values if array.ndim == 1 else list(chain.from_iterable(values))
        kinds = set(map(type, given))
        if not kinds <= _PLAIN_TYPES or (kinds != {float} and not _is_small(array)):
            return _objects(given, array.shape)
    if array.dtype in (np.float16, np.float32):
        return array.astype(str).astype(np.float64)  # widening would turn 0.1 into 0.10000000149
    if array.dtype == np.float64 or (array.dtype.kind in "biu" and _is_small(array)):
        return array.astype(np.float64)
    return _objects(array.flat, array.shape)


def nearest_floats(cells: NDArray[Any]) -> Floats:
    floats = cells.astype(np.float64, copy=False)
    if cells.dtype == object:
        for at, cell in enumerate(cells.flat):
            if isinstance(cell, np.floating) and np.isfinite(cell):
                floats.flat[at] = float(decimal_value(cell))
    return floats


def _is_grid(values: Any) -> bool:
    nested = isinstance(values, list | tuple) and set(map(type, values)) <= {list, tuple}
    return nested and len(set(map(len, values))) == 1


def _is_small(array: NDArray[Any]) -> bool:
    return bool(((array >= -_LAST_SAFE_INTEGER) & (array <= _LAST_SAFE_INTEGER)).all())


def _objects(cells: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    return np.fromiter(cells, dtype=object).reshape(shape)
