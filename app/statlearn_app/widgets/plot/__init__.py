"""Planes, charts and small pictures."""
