"""What the pages of the played game share."""
