"""SVG figures, as they are drawn: with nothing that runs, loads, or would be left out."""
