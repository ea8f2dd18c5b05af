"""`mark1 bench`: the machine timed beside a BLAS matrix product and scikit-learn's Perceptron."""
