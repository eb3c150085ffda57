"""The pages on cross-validation: how it works, and how far it can be trusted."""
