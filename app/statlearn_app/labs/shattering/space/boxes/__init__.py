"""Boxes in R^N, with both halves of the proof that their VC dimension is 2N."""
