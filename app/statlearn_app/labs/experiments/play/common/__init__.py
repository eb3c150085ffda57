"""What the games with rectangles share."""
