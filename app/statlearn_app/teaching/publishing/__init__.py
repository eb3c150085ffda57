"""A lesson as one web page, which any browser opens offline."""
