"""Shapes, point sets and charts, as values. No Qt."""
