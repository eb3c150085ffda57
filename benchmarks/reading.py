"""Reading 100,000 rows from a file, beside pandas, which is told what StatLearn has to guess."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas

from benchmarks.measuring import Rows, in_turn, require_same
from benchmarks.seeds import within_over
from statlearn_core.arrays import Floats
from statlearn_core.tables import read_table

_ROWS = 100_000


def _files(count: int) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """A name, the content, and what pandas must be told."""
    rng = np.random.default_rng(1)
    wide = pandas.DataFrame(rng.normal(size=(count, 10))).add_prefix("x")
    wide["kind"] = rng.choice(["cat", "dog"], count)
    points = wide[["x0", "x1", "kind"]]
    yield "2 features of 17 digits", points.to_csv(index=False), {}
    yield "10 features of 4 digits", wide.round(3).to_csv(index=False), {}
    spaced = points.to_csv(index=False, sep=" ", float_format="%.6e")
    yield "spaces and exponents", spaced, {"sep": r"\s+"}
    gaps = points.mask(rng.random(points.shape) < 0.02).round(4)
    marks: dict[str, Any] = {"sep": ";", "decimal": ","}
    yield "decimal commas and gaps", gaps.to_csv(index=False, na_rep="NA", **marks), marks
    sums = points.assign(x0=[f"{value:,.2f}" for value in 1e5 * points["x0"]]).round(4)
    yield "quoted thousands", sums.to_csv(index=False), {"thousands": ","}


def _ours(path: Path) -> Floats:
    """The table reads a column only when it is asked, so all are asked for."""
    table = read_table(path)
    _ = table.classes(table.label_column), table.notes
    return np.column_stack([table.numbers(column) for column in table.feature_columns])


def reading() -> Rows:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data")
        for _name, content, told in _files(_ROWS):
            path.write_bytes(content.encode())
            ours, theirs = partial(_ours, path), partial(pandas.read_csv, path, **told)
            same = np.allclose(ours(), theirs().iloc[:, :-1], rtol=1e-12, equal_nan=True)
            require_same(same, "the numbers")
            times.append(in_turn(ours, theirs, 7))
    yield within_over(f"Reading {_ROWS:,} rows, in five layouts", "pandas.read_csv", times)


BENCHMARKS = [reading]
