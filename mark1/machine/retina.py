"""S-units."""

SIDE = 20
CELLS = SIDE * SIDE
