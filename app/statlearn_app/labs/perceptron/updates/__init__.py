"""The run as a table: of its updates, or of every check."""
