"""The Mark I itself: photocells, plugboard, A-units, R-units and the trainer."""
