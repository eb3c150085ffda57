"""The psychic game: among enough players, one guesses the code by luck."""
