"""The window around the labs."""
