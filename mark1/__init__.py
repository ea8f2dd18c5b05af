"""A simulator of Rosenblatt's Mark I Perceptron."""
