"""A lesson, or a student's own tasks, typeset for paper."""
