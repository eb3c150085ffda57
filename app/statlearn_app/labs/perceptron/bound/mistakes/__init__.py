"""The mistake bound, beside the mistakes of the run."""
