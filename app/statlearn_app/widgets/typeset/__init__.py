"""Sentences, notes and formulas."""
