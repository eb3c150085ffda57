"""A table of hypotheses as text: how it is read and written, and the presets."""
