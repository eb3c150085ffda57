"""Data that are no vectors: typed words, under the spectrum kernel."""
