"""The run, one step at a time: as pseudocode with its arithmetic, and as a neuron."""
