"""Speed as ratios within one run: `python3 scripts/run.py bench`."""
