"""From what students hand in to their marks, the gradebook and the feedback."""
