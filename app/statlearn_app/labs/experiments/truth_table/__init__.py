"""An arbitrary Boolean function: its truth table fills as the examples arrive."""
