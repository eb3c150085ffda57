"""A kernel that the user types: reading it, working it out, and testing it on the points."""
