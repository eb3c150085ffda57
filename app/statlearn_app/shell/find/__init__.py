"""Find, which reaches any page, setting, term, section of the course or command by its words."""
