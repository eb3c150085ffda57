"""The saved format. No Qt."""
