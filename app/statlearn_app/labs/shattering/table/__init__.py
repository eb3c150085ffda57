"""A finite class, typed as a table of hypotheses by points."""
