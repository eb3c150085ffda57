"""The pages on structural risk minimisation, for unions of intervals on a line."""
