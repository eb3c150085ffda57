"""The pages on Novikoff's mistake bound."""
