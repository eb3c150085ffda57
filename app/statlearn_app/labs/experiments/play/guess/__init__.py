"""The user guesses a hidden rectangle from its examples."""
