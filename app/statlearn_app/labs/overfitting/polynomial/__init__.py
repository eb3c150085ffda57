"""The pages on how a polynomial's errors depend on its degree and on its sample."""
