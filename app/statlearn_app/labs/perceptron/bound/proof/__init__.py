"""Why Novikoff's bound holds: its proof, and a chart of the user's own run."""
