"""Test error, what makes it vary, and intervals for it."""
