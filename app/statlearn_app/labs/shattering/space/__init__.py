"""Hyperplanes in R^N: their count, the N + 1 points that they shatter, and N + 2 points."""
