"""Presenting: the screens, the keys, and what a lecturer holds or alone can see."""
