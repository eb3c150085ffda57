"""The games with rectangles: guess the concept, draw it, paint P, and see the proof."""
