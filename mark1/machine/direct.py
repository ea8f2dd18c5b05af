"""The textbook perceptron: measurements feed the R-units directly, with no photocells and no A-units.

The Mark I could not do this. Its rule is w <- w + η(y - ŷ)x, with y and ŷ as ±1, so a wrong answer moves the weights
by 2ηx, and an undecided one (ŷ = 0) by ηx.
"""

from dataclasses import dataclass

from mark1.machine import kernels
from mark1.machine.arrays import Array, Integers, Reals
from mark1.machine.reinforcement import Trainer
from mark1.machine.response import RUnits


@dataclass(eq=False)
class DirectPerceptron:
    """Has the methods of `Perceptron`, with a row of real inputs in the place of the activity."""

    weights: Reals  # (R-units, inputs); a bias is the weight of a last input that is always 1
    eta: float
    r_units: RUnits
    trainer: Trainer

    @property
    def steps(self) -> Reals:
        """A copy of the weights, one R-unit after another."""
        return self.weights.flatten()

    def zero(self) -> None:
        """Forget everything."""
        self.weights[:] = 0

    def sums(self, activity: Reals) -> Reals:
        """w · x for each row and R-unit."""
        return kernels.driver.sums(self, activity)

    def train(self, activity: Array, labels: Integers, order: Integers, place: int, count: int, first: int) -> Integers:
        """As `Perceptron.train`, and through the same kernel."""
        return kernels.driver.train(self, activity, labels, order, place, count, first)
