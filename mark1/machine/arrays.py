"""Short names for the kinds of array that pass between the units."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Light = NDArray[np.uint8]  # on each photocell, 0 to 255
Flags = NDArray[np.bool_]  # lit cells, or firing units
Packed = NDArray[np.uint64]  # activity at one bit an A-unit: unit j is bit j % 64 of word j // 64
Integers = NDArray[np.integer[Any]]
Reals = NDArray[np.float64]
Array = NDArray[Any]


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """An empty array that starts on a cache line; a vector that straddles two lines loads at half the speed."""
    spare = np.empty(prod(shape) * np.dtype(dtype).itemsize + 64, dtype=np.uint8)
    return np.ndarray(shape, dtype, spare, -spare.ctypes.data % 64)


def plain(array: Array, dtype: DTypeLike) -> Array:
    """The array, or a copy, that is contiguous and writable: numba would compile a kernel again for any other kind."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.writeable else array.copy()
