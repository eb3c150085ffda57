"""The perceptron as one neuron."""
