"""The support vector machine, with its solution and its slacks."""
