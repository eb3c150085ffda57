"""Long work must report often, since only a report can stop it. Work is counted in calls."""

import io
import sys

import numpy as np
import openpyxl
import pytest

from statlearn_core import progress, tables
from statlearn_core.exact.points import ExactPoints
from statlearn_core.hypotheses import CLASSES
from statlearn_core.margins import max_margin
from statlearn_core.perceptron import train
from statlearn_core.shattering import dichotomies, explain
from statlearn_core.tables import plotting
from support import needed_by


def calls_between_reports(work):
    counts = [0]

    def count(_frame, event, _argument):
        counts[-1] += event in ("call", "c_call")

    with progress.watching(lambda _fraction: counts.append(0)):
        sys.setprofile(count)
        try:
            work()
        finally:
            sys.setprofile(None)
    return counts


def assert_gaps_do_not_grow(prepare, size):
    """`prepare(n)` gives the work. A stretch without reports would grow threefold with n."""
    small, large = (max(calls_between_reports(prepare(n))) for n in (size, 3 * size))
    assert large < max(1.5 * small, 5000)


def circle(count):
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)]), np.resize([1, -1], count)


def split_by_a_hair(count):
    """Floats can settle nothing here."""
    along = np.arange(count) // 2 / 7
    labels = np.resize([1, -1], count)
    return np.column_stack([along, np.where(labels > 0, np.nextafter(along, 1e9), along)]), labels


@pytest.mark.parametrize("family", ["convex", "two_halfplanes", "three_halfplanes"])
def test_work_on_a_circle_is_near_linear(family, monkeypatch):
    signs, scanned = ExactPoints.signs, []
    monkeypatch.setattr(
        ExactPoints, "signs", lambda self, *line: scanned.append(len(self)) or signs(self, *line)
    )
    calls = calls_between_reports(lambda: explain(*circle(2000), family))
    assert sum(calls) + sum(scanned) < 300 * 2000


def test_a_polygon_of_many_corners_holds_just_the_points_of_its_shape():
    parabola = [[x, x * x] for x in range(-20, 21)]
    polygon = explain(parabola, [1] * 41, "convex").hypothesis
    probes = [[x, y] for x in range(-22, 23) for y in range(-2, 403)]
    assert polygon.predict(probes).tolist() == [1 if x * x <= y <= 400 else -1 for x, y in probes]


@pytest.mark.sample(3)
@pytest.mark.parametrize("family", CLASSES)
def test_explaining(family):
    assert_gaps_do_not_grow(
        lambda n: lambda: explain(*circle(n), family, **needed_by(family)), 4200
    )


def test_close_calls_of_the_margin():
    assert_gaps_do_not_grow(lambda n: lambda: max_margin(*split_by_a_hair(n)), 4200)


def test_close_calls_of_the_perceptron():
    def prepare(count):
        """After the first update, every point is right by a hair."""
        along = np.arange(1, count) / 7
        X = np.vstack([[1, 1], np.column_stack([np.nextafter(along, 1e9), -along])])
        return lambda: train(X, np.ones(count), bias="none").history.wrong(1)

    assert_gaps_do_not_grow(prepare, 2100)


def test_counting_discs_reports_before_it_has_tried_every_circle():
    reports = []
    with progress.watching(reports.append):
        dichotomies(circle(20)[0], "discs")
    assert reports.index(0) >= 1140 // 200  # C(20, 3) circles


def workbook(count):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for k in range(count):
        sheet.append([k / 4, k / 8, k % 2])
    book.save(data)
    return data.getvalue()


def lines(head, line):
    return lambda count: (head + "".join(line.format(k) for k in range(count))).encode()


FILES = {
    "csv": lines("x;y;class;\r\n", "{0},5;{0},25;a;\r\n"),
    "many labels": lines("x,y,class\n", "{0}.5,NA,name {0}\n"),
    "svmlight": lines("", "1 1:{0} 2:0.5\n"),
    "one long svmlight line": lines("1", " {0}:0.5"),
    "arff": lines("@relation r\n@attribute x real\n@attribute y real\n@data\n", "{0},1\n"),
    "orange": lines("x\ty\tz\nc\tc\td\n\t\tclass\n", "{0}\t1\ta\n"),
    "xlsx": workbook,
}


@pytest.mark.sample(1)
@pytest.mark.parametrize("kind", FILES)
def test_reading_tables(kind):
    def prepare(count):
        data = FILES[kind](count)
        return lambda: plotting.guess(tables.parse_table(data), labelled=True)

    prepare(10)()  # so that imports are not counted
    assert_gaps_do_not_grow(prepare, 2100)
