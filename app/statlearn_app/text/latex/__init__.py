"""LaTeX as lecturers write it, read and respelled for the typesetter."""
