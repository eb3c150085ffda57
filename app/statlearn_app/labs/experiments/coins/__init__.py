"""One fixed coin against the best of many."""
