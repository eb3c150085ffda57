"""Growth, capacities, generalisation bounds and structural risk."""
