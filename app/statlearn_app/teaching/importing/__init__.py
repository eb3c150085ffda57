"""From pictures and PDFs to what a scene holds. No Qt."""
