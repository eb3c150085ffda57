"""Plain values that labs share: points, shapes, sentences, numbers. No Qt."""
