"""The PAC game, with a rectangle or a conjunction as the hidden concept."""
