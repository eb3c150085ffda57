"""What the pages of all three kinds share."""
