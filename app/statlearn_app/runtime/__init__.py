"""What every lab runs on: its document, its background work and the theme."""
