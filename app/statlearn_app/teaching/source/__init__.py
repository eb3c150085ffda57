"""A lesson as Markdown, its source: reading it, checking it, and writing it back. No Qt."""
