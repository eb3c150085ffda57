"""The N + 1 points that hyperplanes shatter."""
