"""One step of back-propagation, beat by beat."""
