"""Short names for the kinds of array that pass between the units."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Light = NDArray[np.uint8]  # on each photocell, 0 to 255
Flags = NDArray[np.bool_]  # lit cells, or firing units
Packed = NDArray[np.uint64]  # activity at one bit an A-unit: unit j is bit j % 64 of word j // 64
Integers = NDArray[np.integer[Any]]
Reals = NDArray[np.float64]
Array = NDArray[Any]
