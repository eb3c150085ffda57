"""Structural risk minimisation, for unions of intervals on a line."""
