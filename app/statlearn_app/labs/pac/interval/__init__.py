"""What a test error says about the true error."""
