"""The paper of a handout, and how many scenes share a page. No Qt."""

from dataclasses import dataclass

SIZES = {"A4": (595, 842), "Letter": (612, 792)}  # points
# By the scenes a page: the size of the text in points, and the height of a figure in ems.
TEXT_POINTS = {1: 12.0, 2: 10.0, 4: 8.5}
FIGURE_EMS = {1: 20.0, 2: 19.0, 4: 16.5}
_USING_LETTER = "BZ CA CL CO CR DO GT MX NI PA PH PR SV US VE"


def usual_size(country: str) -> str:
    """The paper of a country, which is given by its two letters."""
    return "Letter" if country in _USING_LETTER.split() else "A4"


@dataclass(frozen=True)
class Paper:
    name: str = "A4"
    scenes: int = 2  # the most that begin on one page
