"""Making a lesson: its list of scenes, their editor, and pictures and PDFs to put in."""
