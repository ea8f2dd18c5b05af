"""Firing the A-units for 512 stimuli at once.

The stimuli are turned on their side, so that a photocell becomes a plane of 512 bits, one for each stimulus. An A-unit
then counts its lit origins with adders made of AND and XOR, as a circuit would, for all 512 in each instruction.
"""

from typing import Any

import numpy as np

from mark1.machine.arrays import Array, Flags, Packed
from mark1.machine.association import words_for
from mark1.machine.kernels.compiling import aligned_zeros, kernel, part
from mark1.machine.kernels.lanes import load, nonzero, spread, store
from mark1.machine.plugboard import Plugboard
from mark1.machine.retina import CELLS

BLOCK = 512  # stimuli at a time
PLANE = BLOCK // 64  # words
TILE = 64 * PLANE  # 64 planes
READS = words_for(CELLS)  # of 64 cells each; the last overlaps the one before, to end at the last cell
DARK = 64 * READS  # planes from here on are the opposites of those before
NEVER = 2 * DARK  # a plane of zeros
GROUP = 8  # words of activity written together, to fill a cache line
TOP = 256  # a unit's counter starts this far, less its threshold, from carrying out of eight bits


def lay_out(board: Plugboard, theta: int, dead: Flags) -> tuple[Array, Array, Array]:
    """The wires sorted by A-unit, in fours: where each unit's start, their planes, and each counter's start.

    A dark inhibitory origin counts like a lit excitatory one, since e - i ≥ θ is e + (y - i) ≥ θ + y.
    """
    units = 64 * words_for(len(dead))
    wires = np.bincount(board.a_unit, minlength=units)
    starts = np.concatenate([[0], np.cumsum(-(-wires // 4) * 4)])
    planes = board.s_unit + (board.s_unit >= DARK - 64) * (DARK - CELLS) + (board.sign < 0) * DARK
    by_unit = np.argsort(board.a_unit, kind="stable")
    origins = np.full(starts[-1], NEVER * PLANE, dtype=np.uint16)
    origins[np.arange(len(board)) + (starts[:-1] - np.cumsum(wires) + wires).repeat(wires)] = planes[by_unit] * PLANE
    needed = np.clip(theta + np.bincount(board.a_unit[board.sign < 0], minlength=units), 0, TOP)
    needed[: len(dead)][dead] = needed[len(dead) :] = TOP
    digits = -((TOP - needed[:, None]) >> np.arange(9) & 1)  # each binary digit as a word of ones or of zeros
    return starts.astype(np.uint64), origins, digits.astype(np.int32)


def fire(lit: Flags, circuit: tuple[Array, Array, Array], out: Packed | None) -> Packed:
    """The packed activity for lit cells of shape (stimuli, 400)."""
    shape = (len(lit), len(circuit[2]) // 64)
    activity = np.empty(shape, dtype=np.uint64) if out is None else out
    if lit.shape != (len(lit), CELLS) or activity.shape != shape:
        raise ValueError(f"Expected rows of {CELLS} cells and room for their activity; got {lit.shape}.")
    planes, tiles = aligned_zeros((NEVER + 1) * PLANE, np.uint64), aligned_zeros(GROUP * TILE, np.uint64)
    _fire(np.require(lit, np.bool_, ("C", "W")).view(np.uint8), *circuit, planes, tiles, activity)
    return activity


@kernel
def _fire(lit: Array, starts: Array, origins: Array, digits: Array, planes: Array, tiles: Array, out: Array) -> None:
    words = out.shape[1]
    for first in range(0, len(lit), BLOCK):
        count = min(BLOCK, len(lit) - first)
        _make_planes(lit, first, count, planes)
        for group in range(0, words, GROUP):
            width = min(GROUP, words - group)
            for word in range(width):
                for bit in range(64):
                    fired = _count(planes, starts, origins, digits, np.uint64(64 * (group + word) + bit))
                    store(tiles, word * TILE + bit * PLANE, fired)
                _transpose(tiles, word * TILE)
            for stimulus in range(count):
                row = out[np.uint64(first + stimulus)]
                if width == GROUP:  # a fixed length unrolls
                    for word in range(GROUP):
                        row[np.uint64(group + word)] = tiles[np.uint64(word * TILE + stimulus)]
                else:
                    for word in range(width):
                        row[np.uint64(group + word)] = tiles[np.uint64(word * TILE + stimulus)]


@part
def _make_planes(lit: Array, first: int, count: int, planes: Array) -> None:
    for stimulus in range(count):
        for read in range(READS):
            cells = load(lit, (first + stimulus) * CELLS + min(64 * read, CELLS - 64))
            planes[np.uint64(read * TILE + stimulus)] = nonzero(cells)
    for read in range(READS):
        _transpose(planes, read * TILE)
    for plane in range(DARK):
        store(planes, (DARK + plane) * PLANE, load(planes, plane * PLANE) ^ spread(planes, -1))


@part
def _count(planes: Array, starts: Array, origins: Array, digits: Array, unit: Any) -> Any:
    """The plane of one A-unit's firing. Each name holds one binary digit of its counter, for 512 stimuli."""
    start = digits[unit]
    ones, twos, fours = spread(planes, start[0]), spread(planes, start[1]), spread(planes, start[2])
    eights, sixteens, d32 = spread(planes, start[3]), spread(planes, start[4]), spread(planes, start[5])
    d64, d128, fired = spread(planes, start[6]), spread(planes, start[7]), spread(planes, start[8])
    for wire in range(starts[unit], starts[unit + np.uint64(1)], np.uint64(4)):
        four = origins[wire:]
        ones, first = _add(ones, load(planes, four[0]), load(planes, four[1]))
        ones, second = _add(ones, load(planes, four[2]), load(planes, four[3]))
        twos, carry = _add(twos, first, second)
        fours, carry = fours ^ carry, fours & carry
        eights, carry = eights ^ carry, eights & carry
        sixteens, carry = sixteens ^ carry, sixteens & carry
        d32, carry = d32 ^ carry, d32 & carry
        d64, carry = d64 ^ carry, d64 & carry
        d128, carry = d128 ^ carry, d128 & carry
        fired = fired | carry
    return fired


@part
def _add(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """A full adder: the sum's digit, and its carry."""
    return a ^ b ^ c, (a & b) | (c & (a | b))


@part
def _transpose(words: Array, tile: int) -> None:
    """In each of a tile's eight lanes, mirror a square of 64 x 64 bits: swap its quarters, then theirs, and so on."""
    mask, half = 0xFFFFFFFF, 32
    while half:
        low, distance = spread(words, mask), spread(words, half)
        for pair in range(32):
            upper = tile + (pair + (pair & -half)) * PLANE
            lower = upper + half * PLANE
            a, b = load(words, upper), load(words, lower)
            change = ((a >> distance) ^ b) & low
            store(words, upper, a ^ (change << distance))
            store(words, lower, b ^ change)
        half >>= 1
        mask ^= mask << half
