"""Widgets that labs share."""
