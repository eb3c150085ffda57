"""The window in which a teacher marks. Nothing else in `marking` uses Qt."""
