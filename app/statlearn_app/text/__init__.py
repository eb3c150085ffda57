"""Numbers, sentences and Markdown. No Qt."""
