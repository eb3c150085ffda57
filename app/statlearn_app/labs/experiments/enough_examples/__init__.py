"""How many examples a hidden rectangle or conjunction needs, and what breaks the guarantee."""
