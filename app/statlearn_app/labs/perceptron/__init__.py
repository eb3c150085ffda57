"""How does the perceptron find a line, and how long can that take?"""
