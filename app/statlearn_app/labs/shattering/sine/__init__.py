"""The page on sign(sin ωx), with a set that it shatters and one that it does not."""
