"""The dual form: of the run, or of counts of mistakes that the user types."""
