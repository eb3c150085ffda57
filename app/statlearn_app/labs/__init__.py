"""One folder a lab."""
