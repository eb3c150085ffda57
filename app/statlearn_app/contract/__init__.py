"""What a lab is: its model, goals, playback and presentation. No Qt."""
