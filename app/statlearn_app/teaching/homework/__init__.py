"""Student copies."""
