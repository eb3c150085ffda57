"""How three methods choose the number of intervals k."""
