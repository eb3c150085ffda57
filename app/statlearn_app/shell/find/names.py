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
