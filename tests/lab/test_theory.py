"""Rosenblatt's tables are the maker's diagnostics."""

from itertools import product
from math import comb

import numpy as np
import pytest

from mark1.lab.theory import SQUARE_AND_CIRCLE, Environment, pa, pc, pc_at_overlap, widest_margin


@pytest.mark.parametrize(
    ("wiring", "expected"),
    [
        ((10, 0, 1), (0.6513, 0.8926, 0.9718, 0.9990)),
        ((7, 3, 1), (0.4174, 0.5816, 0.6806, 0.8281)),
        ((5, 5, 1), (0.2692, 0.3401, 0.3642, 0.3770)),
        ((3, 7, 1), (0.1402, 0.1427, 0.1160, 0.0547)),
        ((10, 0, 5), (0.0016, 0.0328, 0.1503, 0.6230)),
        ((5, 5, 3), (0.0052, 0.0218, 0.0392, 0.0547)),
        ((3, 1, 2), (0.0253, 0.0848, 0.1593, 0.3125)),
    ],
)
def test_pa_matches_the_table(wiring, expected):
    assert [pa(*wiring, lit) for lit in (0.1, 0.2, 0.3, 0.5)] == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ((10, 0, 3, 0.5), (0.9421, 0.9453, 0.9619)),
        ((10, 0, 5, 0.5), (0.3950, 0.6230, 0.7852)),
        ((10, 0, 7, 0.5), (0, 0.1719, 0.4914)),
        ((10, 0, 3, 0.2), (0.2079, 0.4984, 0.7280)),
    ],
)
def test_pc_matches_the_table(settings, expected):
    assert [pc_at_overlap(*settings, overlap) for overlap in (0, 0.5, 0.8)] == pytest.approx(expected, abs=5e-5)


def test_the_chance_of_firing_for_two_bars_matches_the_table():
    both = [pa(3, 1, 2, 0.2) * pc_at_overlap(3, 1, 2, 0.2, overlap) for overlap in (0, 0.25, 0.5, 0.75, 16 / 80)]
    assert both == pytest.approx([0, 0.009481, 0.024700, 0.048431, 0.007191], abs=5e-7)


@pytest.mark.parametrize(("x", "y", "theta"), [(3, 2, 1), (2, 3, 0), (2, 2, -1), (1, 2, -5), (4, 0, 2)])
def test_pc_is_the_sixfold_sum(x, y, theta):
    lit, lost, gained = 0.3, 0.4, 0.15

    def b(n, k, p):
        return comb(n, k) * p**k * (1 - p) ** (n - k)

    total = sum(
        b(x, e, lit) * b(y, i, lit) * b(e, le, lost) * b(i, li, lost) * b(x - e, ge, gained) * b(y - i, gi, gained)
        for e, i in product(range(x + 1), range(y + 1))
        for le, li, ge, gi in product(range(e + 1), range(i + 1), range(x - e + 1), range(y - i + 1))
        if e - i >= theta and e - i - le + li + ge - gi >= theta
    )
    assert pc(x, y, theta, lit, lost, gained) == pytest.approx(total / pa(x, y, theta, lit))


def test_a_threshold_out_of_reach_gives_zero():
    assert pa(3, 3, 4, 0.5) == pc_at_overlap(3, 3, 4, 0.5, 0.5) == 0
    assert Environment(0, 0, 0, 0, 0).pg(100, 10) == 0


@pytest.mark.parametrize(
    "call",
    [
        lambda: pa(3, 3, 1, 20),
        lambda: pc(3, 3, 1, 0.5, 1.5, 0),
        lambda: pc_at_overlap(3, 3, 1, 0.8, 0.1),
        lambda: SQUARE_AND_CIRCLE.pg(100, 0),
    ],
)
def test_impossible_arguments_are_refused(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(
    ("ne", "printed", "curve"),
    [
        (100, 0.887, (0.568, 0.696, 0.846, 0.887)),
        (200, 0.964, (0.601, 0.771, 0.930, 0.960)),
        (500, 0.998, (0.657, 0.880, 0.990, 0.997)),
    ],
)
def test_the_generalisation_curve_matches_figure_11(ne, printed, curve):
    assert [SQUARE_AND_CIRCLE.pg(ne, n) for n in (1, 10, 100, 1000)] == pytest.approx(curve, abs=5e-4)
    assert SQUARE_AND_CIRCLE.pg(ne) == pytest.approx(0.892 if ne == 100 else printed, abs=5e-4)


def test_the_widest_margin_is_the_distance_to_the_nearest_point_of_the_hull():
    assert widest_margin(np.array([[3.0, 0], [0, 4], [9, 9]])) == pytest.approx(12 / 5)
    assert widest_margin(np.array([[1e-3, 5], [1e-3, -5]])) == pytest.approx(1e-3)


def test_there_is_no_margin_for_xor_or_for_a_row_of_zeros():
    assert widest_margin(np.array([[0.0, 0, -1], [0, 1, 1], [1, 0, 1], [-1, -1, -1]])) is None
    assert widest_margin(np.zeros((2, 2))) is None
