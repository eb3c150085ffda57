"""Scenes: listing and editing them, and showing them to a class or to a student."""
