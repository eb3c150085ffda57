"""The two pages on one bound, which is solved for any one of its quantities."""

CALCULATOR = {"page": "bounds"}  # leads to whichever of the two was last open
