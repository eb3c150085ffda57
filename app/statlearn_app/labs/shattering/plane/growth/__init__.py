"""How the number of labellings grows with the number of points."""
