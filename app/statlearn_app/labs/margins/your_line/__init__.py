"""The user's own line, which three pages show."""
