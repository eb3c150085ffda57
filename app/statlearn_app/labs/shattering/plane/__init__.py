"""The pages about a class of hypotheses and the points on the canvas."""
