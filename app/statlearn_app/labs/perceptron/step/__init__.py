"""The pages that show one step of the run."""
