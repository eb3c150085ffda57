"""Hyperplanes in R^N: the N + 1 points that they shatter, N + 2 points, and their count."""
