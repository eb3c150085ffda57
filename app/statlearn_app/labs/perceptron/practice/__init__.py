"""“Be the perceptron”, in which the student makes each step by hand."""
