"""Turns a page's parts into widgets, and keeps those in step with them."""
