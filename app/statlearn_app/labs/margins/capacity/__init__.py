"""Margin as capacity: how few labellings survive a required margin."""
