"""The machine: photocells, plugboard, A-units, values and R-units, joined up."""

from dataclasses import dataclass, field, replace

import numpy as np

from mark1.machine import kernels
from mark1.machine.arrays import Array, Integers, Packed, Reals
from mark1.machine.association import AUnits
from mark1.machine.plugboard import Plugboard
from mark1.machine.reinforcement import Trainer
from mark1.machine.response import RUnits
from mark1.machine.retina import CELLS, Retina
from mark1.machine.source_sets import SourceSets
from mark1.machine.values import Values


@dataclass(eq=False)
class Perceptron:
    """light -> `retina.sense` -> `a_units.fire` -> `sums` -> `r_units.decode` -> class"""

    retina: Retina
    a_units: AUnits
    values: Values
    r_units: RUnits
    trainer: Trainer
    drift: np.uint64 = field(default_factory=np.uint64)  # the key of the values' wandering
    sets: SourceSets = field(init=False)

    def __post_init__(self) -> None:
        self.sets = SourceSets(len(self.a_units), len(self.r_units))

    def __repr__(self) -> str:
        return f"Perceptron({CELLS} S-units, {self.a_units}, {self.values}, {len(self.r_units)} R-units)"

    @property
    def plugboard(self) -> Plugboard:
        """The wires. Assign a board to patch it in."""
        return self.a_units.plugboard

    @plugboard.setter
    def plugboard(self, board: Plugboard) -> None:
        self.a_units = replace(self.a_units, plugboard=board)

    @property
    def steps(self) -> Reals:
        """A copy of the values, in steps."""
        return self.values.steps

    def zero(self) -> None:
        """Forget everything."""
        self.values.counts[:] = 0

    def sums(self, activity: Packed) -> Reals:
        """Each R-unit's meter, in steps: its 1-set's active values less its 0-set's. (stimuli, R-units)"""
        return kernels.driver.sums(self, activity)

    def train(self, activity: Array, labels: Integers, order: Integers, place: int, count: int, first: int) -> Integers:
        """Make `count` presentations, numbered from `first`, going round and round `order` from `place`.

        Returns, for each round begun, the number of presentations at which some R-unit was wrong or undecided.
        """
        return kernels.driver.train(self, activity, labels, order, place, count, first)

    def learned(self) -> Reals:
        """The values carried back along the wires: how much each photocell speaks for 1. (R-units, 400)

        Only a sketch of what was learned, since it ignores the thresholds.
        """
        board = self.plugboard
        votes = (self.steps * self.sets.sign * ~self.a_units.dead)[board.a_unit] * board.sign
        places = self.sets.r_unit[board.a_unit] * CELLS + board.s_unit
        return np.bincount(places, votes, len(self.r_units) * CELLS).astype(np.float64).reshape(-1, CELLS)
