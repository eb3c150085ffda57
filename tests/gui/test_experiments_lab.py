import csv

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

from statlearn_app.labs.experiments.common import batch
from statlearn_app.labs.experiments.lab import LAB
from statlearn_app.labs.experiments.play.common.panel import Board
from statlearn_app.widgets.controls.fields import Choice, Switch
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core.experiments import run
from statlearn_core.experiments.painted import PaintedGame


def cells(user, row):
    return [user.part(Table).rows.index(row, column).data() for column in range(4)]


@pytest.mark.sweep
def test_observed_exact_and_bound_stand_side_by_side(user):
    view = user.open("experiments")
    assert not user.parts(Table)
    user.push(view.controls["shows_details"])
    assert cells(user, 0)[2:] == ["0.8557", "1.875: useless"]
    user.turn_to("Coin flips")
    assert cells(user, 2)[2] == "0.037644"
    user.turn_to("Enough examples")
    assert cells(user, 1)[3] == "≤ 176"
    user.choose(view.controls["breach"], "test distribution differs")
    assert "failed in 100% of trials" in user.verdict and cells(user, 0)[2] == "–"


@pytest.mark.sweep
def test_the_game_is_guessed_painted_undone_and_saved(user, tmp_path):
    view = user.open("experiments", experiment="play", trials=5)

    def drag(*places):
        board = user.part(Board)
        pixels = board.frame.to_pixels(places).round().astype(int).tolist()
        user.drag_pixels(board, *(QPoint(*pixel) for pixel in pixels))

    drag((0.2, 0.3), (0.6, 0.8))
    user.push(view.controls["revealed"])
    assert view.state.guess == (0.2, 0.3, 0.6, 0.8) and "has a true error of" in user.verdict
    user.control("seed").roll.trigger()
    assert "Where is it?" in user.verdict
    user.turn_to("PAC game")
    user.choose(next(one for one in user.parts(Choice) if one.accessibleName() == "Game"), "paints")
    drag((0.05, 0.95), (0.25, 0.95), (0.45, 0.95))
    painted = view.state
    assert painted.generator[0] == "9999911111"
    user.save_as(tmp_path / "game.statlearn")
    user.press("Ctrl+Z")
    assert view.state.generator[0] == "1111111111"
    user.open_file(tmp_path / "game.statlearn")
    assert view.state == painted


@pytest.mark.sweep
def test_the_teachers_pages_keep_the_trials_that_have_run(user, monkeypatch):
    user.open("experiments", experiment="play", page="draw", trials=300)
    numbers, trial = set(), PaintedGame.trial
    monkeypatch.setattr(PaintedGame, "trial", lambda *args: numbers.add(args[2]) or trial(*args))
    user.turn_to("PAC proof")
    user.push(next(one for one in user.parts(Switch) if "definition" in one.text()))
    assert user.view.state.page == "definition" and "meet every clause" in user.verdict
    user.push(user.button("Another trial"))
    assert numbers == {300} and len(user.view.lab.result.rows) == 301


def test_the_tab_key_goes_all_round_once_pages_have_been_built(user):
    user.open("experiments")
    user.turn_to("Guess a rule")
    user.control("trials").setFocus()
    names = []
    for _ in range(30):
        user.press("Tab")
        names.append(QApplication.focusWidget().accessibleName())
    assert names[: names.index("The number of trials")].count("Pages") == 1


def test_a_turn_of_the_page_cuts_a_long_batch_before_it_runs(user, monkeypatch):
    view = user.open("experiments", trials=1000, players=7, seed=5)
    asked, before = set(), view.state
    monkeypatch.setattr(batch, "run", lambda *args: asked.add(args[3]) or run(*args))
    user.turn_to("Coin flips")
    assert asked == {200} and view.state == replace(before, experiment="coins", trials=200)


def test_the_arrow_keys_bring_examples_to_the_truth_table(user):
    view = user.open("experiments", experiment="truth_table", trials=5, shows_details=True)
    user.press("Home", "Right")
    assert "After 1 example, 31 of 32 rows" in user.verdict and view.state.trials == 5
    assert cells(user, 1)[2:] == ["75", "≤ 252"]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    "page", [page for page in LAB.pages if page.step], ids=lambda page: page.name
)
def test_each_experiment_runs_by_single_trials_and_fits_the_projector(user, page):
    view = user.open("experiments", **page.where)
    rows = view.lab.result.rows
    user.window.menus.choose_theme("projector")
    user.wait()
    assert all(label.fits and label.shrunk > 0.79 for label in view.findChildren(FittedLabel))
    user.push(user.button("Back to the first"))
    user.window.grab()
    user.press("Right", "Right")
    user.wait()
    assert view.lab.result.rows.tobytes() == rows[:3].tobytes()


@pytest.mark.sweep
def test_the_details_fit_an_old_projector(user):
    user.open("experiments", trials=20, shows_details=True)
    user.window.resize(1024, 738)
    for page in (page for page in LAB.pages if page.title != "Guess a rule"):
        user.turn_to(page.title)
        table = user.part(Table)
        assert table.horizontalHeader().length() <= table.viewport().width()
        assert user.window.width() == 1024 and all(one.fits for one in user.parts(FittedLabel))


EXTREMES = [
    {"bits": 30, "players": 10_000, "luck": 1e-6},
    {"bits": 1, "players": 1, "luck": 0.999},
    {"experiment": "coins", "coins": 1, "flips": 1, "deviation": 0.5},
    {"experiment": "coins", "coins": 100_000, "flips": 100_000, "deviation": 0.001},
    {"experiment": "pac_game", "n": 1, "epsilon": 0.999, "delta": 0.999},
    {"experiment": "pac_game", "concept": "conjunction", "n": 1, "variables": 3, "breach": "shift"},
    {"experiment": "pac_game", "concept": "conjunction", "variables": 50, "epsilon": 0.002},
    {"experiment": "test_error", "training_size": 1, "test_size": 1, "redraw": "both"},
    {"experiment": "perceptron", "batch_size": 2},
]


@pytest.mark.sample(1)
@pytest.mark.parametrize("fields", EXTREMES)
def test_the_ends_of_the_ranges(user, fields):
    view = user.open("experiments", trials=2, shows_details=True, **fields)
    user.window.grab()
    assert len(view.lab.result.rows) == 2
    assert "undefined" not in " ".join([user.verdict, *cells(user, 0), *cells(user, 1)])


def test_a_long_batch_is_stopped_and_what_ran_is_saved(user, qtbot, tmp_path, monkeypatch):
    view = user.open("experiments", experiment="perceptron", trials=5)
    (save,) = (one for one in view.menu_actions["Export"] if "trials" in one.text())
    view.document.edit(replace(view.state, trials=10_000), "Run trials")
    qtbot.waitUntil(lambda: bool(view.lab.result), timeout=60_000)
    user.press("Esc")
    assert user.verdict.startswith("Stopped")
    for target in (tmp_path / "trials.csv", tmp_path / "no folder" / "trials.csv"):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, at=target: (str(at), ""))
        save.trigger()
    saved = list(csv.DictReader((tmp_path / "trials.csv").read_text().splitlines()))
    assert [float(row["true_error"]) for row in saved] == view.lab.result.rows[:, 2].tolist()
    assert "cannot be saved" in user.window.notice.label.text()
    user.press("Right")
    assert view.state.trials == len(saved) + 1


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("calculation", "lab", "expected"),
    [
        (
            {"family": "conjunctions", "k": 10, "delta": 0.05},
            "experiments",
            {"n": 140, "variables": 10},
        ),
        (
            {"bound": "hoeffding", "family": "count", "size": 10, "epsilon": 0.05, "delta": 0.03},
            "experiments",
            {"experiment": "coins", "coins": 10, "flips": 1301, "deviation": 0.05},
        ),
        (
            {"bound": "vc_consistent", "vc_dim": 4},
            "experiments",
            {"concept": "rectangle", "delta": 0.1},
        ),
        (
            {"bound": "vapnik", "vc_dim": 10, "epsilon": 0.05, "delta": 0.05},
            "overfitting",
            {"n": 41886, "k": 5},
        ),
        ({"page": "interval"}, "experiments", {"experiment": "test_error", "test_size": 50}),
    ],
)
def test_the_calculator_opens_the_matching_experiment(user, calculation, lab, expected):
    user.open("pac", **calculation)
    user.button("Test this bound").click()
    assert (
        user.window.labs.lab_id == lab and "Not all numbers" not in user.window.notice.label.text()
    )
    assert {field: getattr(user.view.state, field) for field in expected} == expected


@pytest.mark.sweep
def test_the_calculator_says_that_srm_shares_delta(user):
    user.open("pac", bound="vapnik", vc_dim=4)
    user.button("Test this bound").click()
    assert "20 classes δ/20" in user.window.notice.label.text()
    user.wait()
    assert "at δ/20" in " ".join(user.view.describe())


@pytest.mark.sweep
def test_numbers_that_do_not_fit_are_named(user):
    user.open("pac", k=1000)
    user.button("Test this bound").click()
    assert "n is 100,000 here, not 7.427×10³⁰¹" in user.window.notice.label.text()
