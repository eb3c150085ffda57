"""Damaged files and random text are read or refused: nothing else is raised."""

import os
import random
from pathlib import Path

import numpy as np
import pytest

from statlearn_core import InputError
from statlearn_core.tables import parse_table, plotting
from statlearn_core.tables.bulk import Text, numbers_at_once
from statlearn_core.tables.cells import is_missing, quantity
from statlearn_core.tables.grid import GUESS, Reading

ROUNDS = int(os.environ.get("STATLEARN_EXAMPLES", "15"))
FORMS = Path(__file__).parents[1] / "forms"
SEEDS = {path.name: path.read_bytes()[:6000] for path in sorted(FORMS.iterdir())}
SEEDS |= {
    "svmlight": b"# c\n-1 qid:3 1:1.5 2:-2\n+1 1:0.25 7:3\n1 2:5.5\n",
    "orange": b"a\tb\tk\nc\tc\td\n\t\tclass\n1\t2\tu\n3\t4\tv\n",
    "octave": b"# Created by Octave\n# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n1 2\n3 4",
}
PIECES = [
    *",;:|&\t \n\n\n\"'#%@$()[]{}-+.?*/^=²½é\\\0",
    *["0", "1", "2", "1,200", "1.200", "2.5", "1e999", "9" * 400, "NA", "None", "yes", "no"],
    *["x", "y", "id", "class", "Total", "Mean", "kg", "---", "\\\\", "@data", "Positive: "],
]


def read_or_refuse(content, rng):
    how = Reading(
        separator=rng.choice([None, None, *"\t;|, "]),
        decimal=rng.choice([None, ".", ","]),
        header=rng.choice([None, None, 0, 1, 2, 9]),
        sideways=rng.choice([None, None, True, False]),
        keeps_totals=rng.choice([None, True]),
    )
    labels = rng.choice([None] * 5 + [b"0\n1\n1", content[:9] if type(content) is bytes else None])
    for reading in (GUESS, how):
        try:
            table = parse_table(content, reading, labels)
            if reading is how:
                table = table.with_label(rng.randrange(min(len(table.names), 9)))
            choice = plotting.guess(table, rng.random() < 0.6, rng.random() < 0.5)
            plotting.is_plain(table, choice)
            plotted = plotting.plot(table, choice)
            plotting.about_all_features(table, choice)
        except InputError:
            continue
        except Exception as error:
            raise AssertionError(f"{content[:400]!r} with {reading} and {labels}") from error
        assert len(plotted.xy) == len(plotted.labels) > 0 and np.isfinite(plotted.xy).all()


@pytest.mark.sample(14)
@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        data = bytearray(SEEDS[name])
        del data[rng.choice([40, 120, 6000, 6000]) :]
        for _ in range(rng.randint(1, 3)):
            at, piece = rng.randrange(len(data) + 1), rng.choice(PIECES).encode()
            data[at : at + rng.choice([0, len(piece), len(piece), 20])] = piece
        read_or_refuse(bytes(data), rng)


@pytest.mark.sample(2)
@pytest.mark.parametrize("seed", range(4))
def test_random_text(seed):
    rng = random.Random(seed)
    for _ in range(10 * ROUNDS):
        separator, width = rng.choice([",", ";", "\t", " ", "|", ""]), rng.randint(1, 5)
        pieces = rng.sample(PIECES, rng.randint(1, 6)) + ["0", "1", "2.5", ""] * rng.randint(0, 2)
        widths = rng.choices([width] * 6 + [1, width + 1], k=rng.randint(1, 7))
        read_or_refuse("\n".join(separator.join(rng.choices(pieces, k=k)) for k in widths), rng)


def test_numbers_read_in_bulk_are_those_read_one_by_one():
    rng, taken = random.Random(1), 0
    pieces = [*"0125-.,", "200", "e", "+", " ", "$", "%", "NA", "?", "_", "inf", "true", "١"]
    for _ in range(400 * ROUNDS):
        weights = [8] * 8 + [1] * (len(pieces) - 8)
        cells = ["".join(rng.choices(pieces, weights, k=rng.randrange(4))).strip() for _ in "ab"]
        decimal = rng.choice(".,")
        if quick := numbers_at_once(Text("\n".join(cells)), 2, decimal):
            taken += 1
            for cell, value in zip(cells, quick[0], strict=True):
                assert (
                    is_missing(cell)
                    if np.isnan(value)
                    else quantity(cell, decimal) == (value, quick[1])
                ), cells
    assert taken > 20 * ROUNDS
