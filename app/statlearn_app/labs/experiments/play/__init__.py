"""The PAC game, played by hand: guess the concept or draw it, paint P, and see the proof."""
