"""Exercises in shattering."""

from statlearn_app.labs.shattering.plane.goals import fitting, labelling, placing

GOALS = {**placing.GOALS, **labelling.GOALS}
GOALS_ON_ANY_PAGE = fitting.GOALS
