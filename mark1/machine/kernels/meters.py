"""Summing the active values into the R-units.

Kernels work on weights: each value times the sign of its source set, 64 of them to a word of activity. A stimulus is a
row of `fired` (packed activity) or of `inputs` (the direct route); the other is None, and numba compiles its lines out.
"""

from typing import NamedTuple

import numpy as np

from mark1.machine.arrays import Array
from mark1.machine.kernels.compiling import kernel, part
from mark1.machine.kernels.lanes import add_up, choose, count_bits, load, spread

BOTH = 2  # after the 0-set and the 1-set
SPAN = 8  # words whose narrow values can be added lane by lane without overflow


class Sets(NamedTuple):
    """The source sets, as masks on the activity."""

    words: Array  # (R-units, 2): each unit's first word, and how many it spans
    members: Array  # (R-units, 3, words spanned): its 0-set, its 1-set, and both


@kernel
def read_meters(fired: Array | None, inputs: Array | None, weights: Array, sets: Sets, mean: bool, out: Array) -> None:
    """Fill `out`, (stimuli, R-units), with sums in counts."""
    for stimulus in range(len(out)):
        for r in range(out.shape[1]):
            out[stimulus, r] = meter(fired, inputs, np.uint64(stimulus), weights, sets, np.uint64(r), mean)


@part
def meter(
    fired: Array | None, inputs: Array | None, stimulus: int, weights: Array, sets: Sets, r: int, mean: bool
) -> float:
    """One R-unit's sum for one stimulus."""
    total = 0.0
    if fired is not None:
        row = fired[stimulus]
        if mean:
            for half in range(2):
                total += _weigh(row, weights, sets, r, half) / max(1, count_active(row, sets, r, half))
        else:
            total = float(_weigh(row, weights, sets, r, np.int64(BOTH)))
    if inputs is not None:
        for feature in range(inputs.shape[1]):
            total += weights[r, feature] * inputs[stimulus, feature]
    return total


@part
def count_active(row: Array, sets: Sets, r: int, half: int) -> int:
    """Na, the number of active units in a source set."""
    count = 0
    for word in range(sets.words[r, 1]):
        count += count_bits(row[sets.words[r, 0] + word] & sets.members[r, half, word])
    return count


@part
def _weigh(row: Array, weights: Array, sets: Sets, r: int, half: int) -> int:
    first, words = sets.words[r, 0], sets.words[r, 1]
    members = sets.members[r, half]
    total = word = 0
    nothing = spread(weights, 0)
    if weights.itemsize == 2:
        while word + SPAN <= words:
            lanes = nothing
            for offset in range(SPAN):
                active = row[np.uint64(first + word + offset)] & members[np.uint64(word + offset)]
                lanes = lanes + choose(active, load(weights, 64 * (first + word + offset)), nothing)
            total += add_up(lanes)
            word += SPAN
    while word < words:
        active = row[np.uint64(first + word)] & members[np.uint64(word)]
        total += add_up(choose(active, load(weights, 64 * (first + word)), nothing))
        word += 1
    return total
