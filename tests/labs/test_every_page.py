"""What every page of every lab must do, as far as that can be told without a window."""

import ast
import math
import re
import subprocess
import sys
from dataclasses import replace as changed
from functools import cache
from importlib import import_module
from pkgutil import resolve_name

import pytest
from msgspec.structs import replace

from labs.judging import showing
from statlearn_app.contract import commands, openings, settings
from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Found, written
from statlearn_app.drawing.description import chart_lines, picture_words
from statlearn_app.drawing.formulas import fault_of
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry
from statlearn_app.teaching import built_in
from statlearn_app.text.markup import plain
from statlearn_app.text.numbers import Range
from statlearn_core import InputError
from support import ROOT

MODELS = {lab: registry.model_of(lab) for lab in registry.LABS}
PAGES = {f"{lab}-{page.name}": (lab, page) for lab in MODELS for page in MODELS[lab].pages}
ODD_POINTS = {
    "none": ([], []),
    "one": ([[1, 2]], [1]),
    "one label": ([[0, 0], [1, 1], [2, 0]], [-1, -1, -1]),
    "twins": ([[1, 1], [1, 1], [2, 0]], [1, -1, 1]),
}

every_page = pytest.mark.parametrize(("lab", "page"), PAGES.values(), ids=PAGES)


def opening(lab, page):
    return MODELS[lab].opening(page)


@cache
def finished(lab, page):
    return showing(lab, opening(lab, page))


def parts(page, now):
    picture = page.picture(now)
    is_canvas = isinstance(picture, Canvas)
    large = (picture.beyond_the_plane, picture.beside) if is_canvas else (picture,)
    wholes = *large, page.side(now), page.footer(now)
    return [part for whole in wholes if whole for part in whole.within()]


def words_of(part):
    match part:
        case ui.Label(markup) | ui.Paragraph(markup) | ui.Hint(markup):
            return [plain(markup or "")]
        case ui.Formula(latex) if latex:
            assert not fault_of(latex)
            return [latex.replace("\\", "")]
        case ui.Statements(lines):
            return [plain(line) if isinstance(line, str) else line.text for line in lines]
        case ui.Chart(_, spec) if spec:
            assert all(-math.inf < one.low < one.high < math.inf for one in (spec.across, spec.up))
            return chart_lines(spec)
        case ui.Sketch(_, picture) | ui.Plane(_, picture):
            return picture_words(picture)
        case ui.Table(_, rows) if rows:
            cells = [rows.cells(at) for at in range(min(rows.count, 30))]
            assert all(len(row) == len(rows.headers) for row in cells)
            return [cell.text for row in cells for cell in row]
    return []


def screen(page, now):
    """All that the page says, which must be fit to be read."""
    verdict, picture = page.verdict(now), page.picture(now)
    words = [plain(page.question_for(now.state)), verdict.text]
    words += [*(line for part in parts(page, now) for line in words_of(part))]
    words += picture_words(picture.picture) if isinstance(picture, Canvas) else []
    assert verdict.headline
    assert not re.search(r"\bnan\b|\bNone\b|\\[a-z]", " ".join(words))
    return words


def other_value(setting, value):
    if isinstance(value, bool):
        return not value
    if isinstance(setting.allowed, Range) and isinstance(value, int | float):
        near = (value + 1, value - 1) if setting.allowed.whole else (value / 2, value + 0.5)
        return next((one for one in near if one != value and setting.allowed.holds(one)), value)
    options = () if isinstance(setting.allowed, Range) else setting.allowed or ()
    return next((one for one in options if one != value), value)


def is_sound(model, state):
    try:
        model.check(state)
    except InputError:
        return False
    return True


def states_after(command, state):
    match command:
        case commands.Edit(new):
            return [new]
        case commands.Browse(fields):
            return [replace(state, **fields)]
        case tuple():
            return [new for one in command for new in states_after(one, state)]
    return []


@every_page
def test_its_fields_select_it_and_no_other_page(lab, page):
    model, state = MODELS[lab], opening(lab, page)
    model.check(state)
    assert [one for one in model.pages if one.is_open(state)] == [page]
    for field in page.where:
        with pytest.raises(InputError, match=f"{field} must be one of"):
            model.check(replace(state, **{field: "boosting?"}))


@every_page
def test_it_can_be_found_and_says_what_it_asks_and_where_it_is_taught(lab, page):
    titles = [one.title for _, one in PAGES.values()] + [e.title for e in registry.LABS.values()]
    assert titles.count(page.title) == 1, "a title means one thing throughout"
    assert plain(page.question_for(opening(lab, page))).endswith("?")
    assert len(page.keywords) >= 3
    taught = [scene.title for scene in built_in.scenes_of(built_in.COURSE) if not scene.is_task]
    assert taught.count(page.taught_in) == 1


@every_page
def test_nothing_is_greyed_and_a_canvas_has_its_named_buttons(lab, page):
    now = finished(lab, page)
    shown = parts(page, now)
    assert [one for one in shown if isinstance(one, ui.Field | ui.Line) and not one.enabled] == []
    if isinstance(page.picture(now), Canvas):
        assert {"Type points", "Clear"} <= {b.text for b in shown if isinstance(b, ui.Button)}


@every_page
def test_it_opens_on_its_example_from_any_untouched_page_and_own_points_stay(lab, page):
    model = MODELS[lab]
    for left in model.pages:
        state = openings.turned_to(model, opening(lab, left), page)
        wanted = opening(lab, page)
        shown = changed(finished(lab, page), state=state)
        assert state == wanted or screen(page, shown) == screen(page, finished(lab, page))
        if model.has_canvas:
            own = replace(opening(lab, left), points=PointSet.of(*ODD_POINTS["twins"]))
            assert openings.turned_to(model, own, page) == replace(own, **page.where)


@every_page
def test_a_reset_shows_it_as_it_opens_whatever_was_changed(lab, page):
    model, state = MODELS[lab], opening(lab, page)
    for name, setting in settings.settings_of(model.state).items():
        other = replace(state, **{name: other_value(setting, getattr(state, name))})
        state = other if page.is_open(other) and is_sound(model, other) else state
    if model.has_canvas:
        other = replace(state, points=PointSet.of(*ODD_POINTS["twins"]))
        state = other if is_sound(model, other) else state
    again = showing(lab, openings.reset(model, state))
    assert screen(page, again) == screen(page, finished(lab, page))


@every_page
def test_it_can_be_shown_before_its_result_with_each_part_of_it_and_on_the_stage(lab, page):
    state = opening(lab, page)
    for result in [None, *page.analyse(state, None)]:
        screen(page, Showing(state, result))
    now = finished(lab, page)
    assert not page.verdict(now).is_pending
    assert screen(page, now) and screen(page, changed(now, on_stage=True))
    screen(page, Showing(state, None, on_stage=True, presentation=Presentation(concealed=True)))


@pytest.mark.parametrize(
    ("lab", "page"),
    [pytest.param(*pair, id=name) for name, pair in PAGES.items() if MODELS[pair[0]].has_canvas],
)
def test_it_answers_for_odd_points(lab, page):
    state = opening(lab, page)
    for xy, labels in ODD_POINTS.values():
        odd = replace(state, points=PointSet.of(xy, labels, state.points.caption))
        if page.inputs(odd) != page.inputs(state):
            now = showing(lab, odd)
            assert screen(page, now) and not page.verdict(now).is_pending


@every_page
def test_its_inputs_name_every_field_that_its_result_depends_on(lab, page):
    """Or the page would keep a stale result when that field changes."""
    model, state, kept = MODELS[lab], opening(lab, page), finished(lab, page)
    for name, setting in settings.settings_of(model.state).items():
        other = replace(state, **{name: other_value(setting, getattr(state, name))})
        if page.is_open(other) and is_sound(model, other):
            state = other if page.inputs(other) == page.inputs(state) else state
    fresh = showing(lab, state)
    assert screen(page, changed(fresh, result=kept.result)) == screen(page, fresh)


@every_page
def test_its_parts_name_controls_and_widgets_that_exist(lab, page):
    model = MODELS[lab]
    for part in parts(page, finished(lab, page)):
        if isinstance(part, ui.Field):
            kind = part.control or model.settings[part.name].kind
            assert model.settings[part.name].caption
            assert not isinstance(kind, settings.Custom) or resolve_name(kind.widget)
        elif isinstance(part, ui.Panel):
            assert resolve_name(part.widget).present
    assert all(import_module(f"statlearn_core.textbook.{module}") for module in page.code)


@every_page
def test_its_buttons_picks_and_steps_lead_to_states_that_can_be_saved(lab, page):
    now = finished(lab, page)
    now = changed(now, unsaved=dict(now.unsaved))
    given = [page.step(now, count) for count in (1, -1) if page.step]
    for part in parts(page, now):
        if isinstance(part, ui.Button) and part.enabled:
            given.append(part.press())
        elif isinstance(part, ui.Chart) and part.pick and part.spec:
            axes = part.spec.across, part.spec.up
            given += [part.pick(*(getattr(axis, end) for axis in axes)) for end in ("low", "high")]
        elif isinstance(part, ui.Table) and part.choose and part.rows and part.rows.count:
            given.append(part.choose(part.rows.count - 1))
    if walk := page.walk(now):
        given += [walk.to(0), walk.to(walk.last)]
    for state in states_after(tuple(given), now.state):
        MODELS[lab].check(state)


@pytest.mark.parametrize(
    ("lab", "page"), [pytest.param(*one, id=name) for name, one in PAGES.items() if one[1].playback]
)
def test_its_playback_can_be_shown_from_start_to_end(lab, page):
    now, playback = finished(lab, page), page.playback
    timeline = playback.timeline(now)
    for position in (0, timeline.position_of(timeline.marks // 2), None):
        state = replace(now.state, **playback.fields_at(position))
        MODELS[lab].check(state)
        is_kept = page.inputs(state) == page.inputs(now.state)
        moved = changed(now, state=state) if is_kept else showing(lab, state)
        assert screen(page, moved)
        assert playback.position(moved) in (
            (None, timeline.end) if position is None else (position,)
        )


@every_page
def test_its_exports_and_live_numbers_can_be_made(lab, page):
    now = finished(lab, page)
    for export in page.exports:
        assert export.is_ready(now) and export.make(now)
        waiting = Showing(now.state, None)
        assert not export.is_ready(waiting) or export.make(waiting)
    for number in page.ties.numbers:
        given = (now.state, now.result) if isinstance(number, Found) else (now.state,)
        shown = written(number.value(*given))
        assert shown is None or not fault_of(shown.latex)


@pytest.mark.parametrize("lab", MODELS)
def test_a_goal_is_refused_on_the_pages_that_do_not_list_it(lab):
    model = MODELS[lab]
    for name in model.goals.keys() - model.goals_on_any_page.keys():
        for page in model.pages:
            reason = model.goals[name].unfit(opening(lab, page))
            assert reason.startswith("it needs the page") == (name not in page.goals)


def test_no_page_needs_qt():
    labs = "; ".join(f"import statlearn_app.labs.{lab}.lab" for lab in MODELS)
    script = f"import sys; {labs}; print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def page_fields_tested(source):
    """The lines on which a field that selects pages is compared, matched or used as a key."""
    fields = {field for _, page in PAGES.values() for field in page.where}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                tested = [node.left, *node.comparators]
            case ast.Match():
                tested = [node.subject]
            case ast.Subscript():
                tested = [node.slice]
            case _:
                tested = []
        named = [t for t in tested if isinstance(t, ast.Attribute) and t.attr in fields]
        yield from (t.lineno for t in named if ast.unparse(t) != "self.page")  # a view's Page


@pytest.mark.parametrize("source", ["s.page == A", "B[s.page]", "match s.page:\n case 1: pass"])
def test_the_search_finds_each_kind_of_branch(source):
    assert list(page_fields_tested(source)) == [1]


def test_no_lab_asks_which_page_is_open_by_its_name():
    paths = (ROOT / "app" / "statlearn_app").glob("lab*/**/*.py")
    found = [(p.name, line) for p in paths for line in page_fields_tested(p.read_text("utf-8"))]
    # That page took in another, and still shows the other's diagram in a scene saved on it.
    assert [name for name, _ in found] == ["trust.py"]
