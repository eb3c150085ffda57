"""Whether a typed K can be a kernel, judged by its Gram matrix on the points."""
