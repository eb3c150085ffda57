"""The section Bounds: one bound, solved for any one of its quantities."""

SECTION = {"page": "bounds"}  # leads to whichever of its pages was last open
