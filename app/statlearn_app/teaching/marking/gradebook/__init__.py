"""Fills the marks into the sheet that a teacher has exported from a gradebook."""
