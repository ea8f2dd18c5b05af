"""Association units: each fires when its lit excitatory origins, less its lit inhibitory ones, reach θ.

The rule is from Rosenblatt (1958).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mark1.errors import InputError
from mark1.machine import kernels
from mark1.machine.arrays import Array, Flags, Integers, Light, Packed
from mark1.machine.plugboard import Plugboard
from mark1.machine.retina import CELLS, Retina

A_UNITS = 512  # secondary sources agree
_SWITCHES = Retina(np.ones(CELLS, dtype=np.uint8))  # takes any light at all for a lit cell


@dataclass(frozen=True, eq=False)
class AUnits:
    """The threshold relays, with the wires that feed them. To change one, make new ones with `dataclasses.replace`."""

    plugboard: Plugboard
    theta: int
    dead: Flags  # one flag a unit; a dead unit never fires

    def __post_init__(self) -> None:
        if (last := self.plugboard.a_unit.max(initial=0) + 1) > len(self):
            raise InputError(f"The plugboard has a wire to A-unit {last:,}, and the machine has {len(self):,}.")

    def __len__(self) -> int:
        return len(self.dead)

    def __repr__(self) -> str:
        return f"AUnits({len(self):,}, θ = {self.theta}, {self.plugboard})"

    def excitation(self, lit: Flags) -> Integers:
        """What each unit compares with θ, for one stimulus. This is the plain statement; `fire` is the fast one."""
        board = self.plugboard
        return np.bincount(board.a_unit, board.sign * lit[board.s_unit], len(self)).astype(np.int64)

    def fire(self, lit: Flags, out: Packed | None = None) -> Packed:
        """The activity, a row of bits for each row of 400 lit cells."""
        return self.fire_on(np.asarray(lit, dtype=np.bool_).view(np.uint8), _SWITCHES, out)

    def fire_on(self, light: Light, retina: Retina, out: Packed | None = None) -> Packed:
        """`fire(retina.sense(light))`, in one pass over the light."""
        return kernels.association.fire(light, retina, self._circuit, out)

    @cached_property
    def _circuit(self) -> tuple[Array, Array, Array]:
        return kernels.association.lay_out(self.plugboard, self.theta, self.dead)


def words_for(units: int) -> int:
    """The length of a row of packed activity."""
    return -(-units // 64)


def pack(active: Flags) -> Packed:
    """Flags of shape (..., units) as bits."""
    padded = np.zeros((*active.shape[:-1], 64 * words_for(active.shape[-1])), dtype=np.bool_)
    padded[..., : active.shape[-1]] = active
    return np.packbits(padded, axis=-1, bitorder="little").view(np.uint64)


def unpack(activity: Packed, units: int) -> Flags:
    """Bits as flags of shape (..., units)."""
    return np.unpackbits(activity.view(np.uint8), axis=-1, count=units, bitorder="little").view(np.bool_)
