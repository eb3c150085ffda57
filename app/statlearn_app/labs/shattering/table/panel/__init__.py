"""The widgets in which the table is typed and drawn."""
