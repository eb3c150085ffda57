"""What people call the things that Find lists, by the titles that the app gives them. No Qt."""

_BIAS = "bias", "bias term", "intercept"
_HOMEWORK = "homework", "assignment"

OTHER_NAMES: dict[str, tuple[str, ...]] = {
    # Buttons and settings.
    "Type points": (
        "table of points",
        "points",
        "add a point",
        "enter my own data",
        "enter points",
        "type my own data",
        "my own points",
        "edit coordinates",
    ),
    "Ask about a new point": (
        "classify a new point",
        "predict a new point",
        "query point",
        "test point",
    ),
    "Reset the page": ("reset", "start over", "start again", "restart", "defaults"),
    "Rate η": ("learning rate", "step size", "eta"),
    "Learning rate": ("step size", "eta"),
    "b moves": (*_BIAS, "bias rule", "bias update"),
    "b": _BIAS,
    "Starting w": ("initial weights", "starting weights"),
    "Starting b": ("initial bias", "starting bias"),
    "Most updates": ("maximum iterations", "limit on updates"),
    "Epochs": ("epoch", "iterations"),
    # Commands.
    "Undo": ("take back", "go back"),
    "Clear all points": ("delete all points", "remove all points", "erase everything"),
    "Erase the selected points": ("delete a point", "remove a point"),
    "This lab": ("help", "manual", "instructions", "how to use"),
    "Larger text": ("font", "font size", "text size", "bigger text", "increase font size"),
    "Smaller text": ("text size", "font size", "decrease font size"),
    "Usual text": ("normal text size",),
    "Figure…": ("save picture", "save image", "export picture", "screenshot", "png", "svg"),
    "Open…": ("load csv", "open csv", "import data", "load data", "load a file", "spreadsheet"),
    "Lessons and exercises": (*_HOMEWORK, "hand in"),
    "Student copy…": ("set homework", "hand out an assignment"),
    "Mark a zip…": ("mark homework", "grade"),
    "Mark a folder…": ("mark homework", "grade"),
    # Entries of lists.
    "AND": ("AND gate",),
    "XOR": ("XOR gate", "exclusive or"),
    "OR": ("OR gate",),
    "rays x₁ ≥ t": ("positive rays", "thresholds", "half-lines"),
    "intervals of x₁ (k of them)": ("positive intervals",),
    "convex polygons": ("convex sets",),
    "boxes (hyper-rectangles)": ("box", "axis-aligned boxes"),
    "Finite H: Hoeffding, two-sided": ("Hoeffding", "Hoeffding's inequality"),
    # Sections of the course.
    "When no line separates": (
        "why doesn't it stop",
        "does not stop",
        "never stops",
        "does not converge",
        "doesn't converge",
        "runs forever",
    ),
}

# What an entry of a list is called on one page alone, by the titles of both.
NAMES_ON_A_PAGE: dict[tuple[str, str], tuple[str, ...]] = {
    ("Rᴺ: at least", "hyperplanes (linear rules)"): (
        "VC dimension of hyperplanes",
        "VC dimension of linear classifiers",
        "halfspaces",
        "N + 1 points",
        "d + 1",
        "unit vectors",
        "simplex",
    ),
    ("Rᴺ: at most", "hyperplanes (linear rules)"): (
        "Radon's theorem",
        "Radon partition",
        "Radon point",
        "Radon's lemma",
        "N + 2 points",
        "d + 2",
        "convex hulls meet",
        "affine dependence",
    ),
}

# For the field of a list, a box that varies its entries, and the words that ask for that.
VARIED_BY: dict[str, tuple[str, tuple[str, ...]]] = {
    "family": (
        "either_side",
        (
            "signed",
            "inside or outside",
            "either side may be +",
            "complement of a region",
            "two-sided",
            "both sides",
        ),
    ),
}
