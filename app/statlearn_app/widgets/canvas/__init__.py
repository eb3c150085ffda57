"""The plane on which points are drawn with the mouse."""
