"""Why hyperplanes shatter no N + 2 points."""
