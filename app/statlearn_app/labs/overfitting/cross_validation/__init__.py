"""Cross-validation of a polynomial, played fold by fold."""
