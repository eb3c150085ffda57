"""The frame and the parts that labs share."""
