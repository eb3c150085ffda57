"""The random user's habits on the pages: visiting each of them, and asking about a new point."""

from fractions import Fraction

from PySide6.QtTest import QTest

from driver import LEFT
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs import registry

PAGES = [(lab, page) for lab in registry.LABS for page in registry.model_of(lab).pages]
SCORING = [(lab, page) for lab, page in PAGES if page.scoring]
COORDINATES = "0", "1", "-2", "3", "0.5", "-1/3", "sqrt(2)", "1e-9", "1e12", "1e13", "x"
WITH_YOUR_LINE = "Margin of a line", "Projection", "Compare lines"


class Student:
    def __init__(self, visitor):
        self.visitor, self.user, self.random = visitor, visitor.user, visitor.random
        self.unvisited = []

    def turn_page(self):
        """No page comes twice until every page has come."""
        self.unvisited = self.unvisited or self.random.sample(PAGES, len(PAGES))
        self.go_to(*self.unvisited.pop())

    def go_to(self, lab, page):
        """The page opens, and points of the user's own stay as they were."""
        self.user.window.files.jobs.cancel()  # a file that is still being read would bring points
        self.user.window.workspace.leave()
        view, own = self.user.window.labs.open(lab), None
        if view.model.has_canvas and self.random.random() < 0.4:
            view.load(self.some_points(), "Set up")
            own = view.state.points
        self.click_title(view, view.model.pages.index(page))
        assert view.model.page_of(view.state) is page
        assert own is None or view.state.points == own
        return view

    def click_title(self, view, at):
        tabs = view.page_row.tabs
        if tabs.rect().adjusted(0, 0, -50, 0).contains(place := tabs.tabRect(at).center()):
            QTest.mouseClick(tabs, LEFT, pos=place)
        else:  # where the row has to scroll
            tabs.setCurrentIndex(at)

    def some_points(self):
        """On a small grid, so that copies, ties and points in a row are common."""
        count = self.random.choice([1, 2, 3, 5, 8, 13])
        xy = [[self.random.randint(-3, 3) for _ in range(2)] for _ in range(count)]
        return PointSet.of(xy, self.random.choices([-1, 1], k=count))

    def ask(self):
        """A new point is never learnt from, and its label is that of a model where there is one."""
        lab, page = self.random.choice(SCORING)
        view = self.go_to(lab, page)
        if not view.tools.ask.isVisible():
            return
        points, bar = view.state.points, view.asking.bar
        view.tools.ask.trigger()
        for _ in range(self.random.randint(1, 3)):
            if self.random.random() < 0.4 and view.canvas.isVisible():
                spots = [self.visitor.spot(view.canvas) for _ in range(self.random.randint(1, 2))]
                self.user.drag_pixels(view.canvas, *spots)
            else:
                self.type_query(bar.field)
            assert view.state.points == points
            if self.visitor.rests(patience=0.3):
                self.check_label(view, page)
        if self.random.random() < 0.3:
            bar.close_button.click()
            assert view.state.query == ()

    def type_query(self, field):
        count = self.random.choice([field.dimension] * 5 + [1, 3])
        values = self.random.choice([COORDINATES[:5], COORDINATES[:5], COORDINATES])
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, ", ".join(self.random.choices(values, k=count)))

    def check_label(self, view, page):
        state, bar = view.state, view.asking.bar
        if page.title not in WITH_YOUR_LINE or len(state.query) != 2 or bar.field.problem:
            return
        w1, w2, b, x1, x2 = (Fraction(repr(v)) for v in (state.w1, state.w2, state.b, *state.query))
        terms, told = (w1 * x1, w2 * x2, b), bar.describe()[-1]
        if abs(sum(terms)) > 1e-9 * max(map(abs, terms)) and (w1 or w2):
            assert told.endswith("label is +1." if sum(terms) > 0 else "label is −1."), state
