"""What several of the pages share."""
