"""From a machine's parts to the plain arrays and numbers that the kernels take."""

from functools import lru_cache

import numpy as np

from mark1.machine.arrays import Array, Integers, Reals
from mark1.machine.association import pack, words_for
from mark1.machine.direct import DirectPerceptron
from mark1.machine.kernels import meters, motors, training
from mark1.machine.kernels.compiling import aligned_zeros
from mark1.machine.perceptron import Perceptron
from mark1.machine.reinforcement import MAX_REPEATS
from mark1.machine.response import UNDECIDED
from mark1.machine.source_sets import SourceSets

_MODES = {
    "correction": training.CORRECTION,
    "forced": training.FORCED,
    "trial-and-error": training.TRIAL_AND_ERROR,
    "spontaneous": training.SPONTANEOUS,
}
_SYSTEMS = {"alpha": motors.ALPHA, "beta": motors.BETA, "gamma": motors.GAMMA}
_ZEROS = {"undecided": UNDECIDED, "one": 1, "zero": 0, "coin": training.COIN}

Machine = Perceptron | DirectPerceptron


def sums(machine: Machine, activity: Array) -> Reals:
    """The R-units' sums, in steps."""
    out = np.empty((len(activity), len(machine.r_units)))
    meters.read_meters(*_stimuli(machine, activity), *_memory(machine), machine.r_units.readout == "mean", out)
    return out / machine.values.scale if isinstance(machine, Perceptron) else out


def train(
    machine: Machine, activity: Array, labels: Integers, order: Integers, place: int, count: int, first: int
) -> Integers:
    """Run the training kernel, and write the values back."""
    labels, order = np.require(labels, np.uint32, ("C", "W")), np.require(order, np.uint32, ("C", "W"))
    # The kernels check no bounds.
    if not (count >= 0 and 0 <= place < len(order) and order.max() < len(activity) == len(labels)):
        raise ValueError("The order must name stimuli that are there, each with a label.")
    if labels.max() >= machine.r_units.classes:
        raise ValueError(f"Labels must be from 0 to {machine.r_units.classes - 1}.")
    weights, sets = _memory(machine)
    errors = np.zeros(-(-(place + count) // len(order)), dtype=np.int64)
    schedule = (labels, order, int(place), int(count), int(first))
    training.train(*_stimuli(machine, activity), *schedule, weights, sets, _rule(machine), _extras(machine), errors)
    if isinstance(machine, Perceptron):
        np.multiply(weights[: len(machine.values)], machine.sets.sign, out=machine.values.counts)
    return errors


def _stimuli(machine: Machine, activity: Array) -> tuple[Array | None, Array | None]:
    direct = isinstance(machine, DirectPerceptron)
    width = machine.weights.shape[1] if isinstance(machine, DirectPerceptron) else words_for(len(machine.values))
    if activity.shape[1:] != (width,):
        raise ValueError(f"This machine takes rows of {width}, not an array of shape {activity.shape}.")
    return (
        (None, np.require(activity, np.float64, ("C", "W")))
        if direct
        else (np.require(activity, np.uint64, ("C", "W")), None)
    )


def _memory(machine: Machine) -> tuple[Array, meters.Sets]:
    if isinstance(machine, DirectPerceptron):
        return machine.weights, _masks(SourceSets(2, 1))  # not looked at
    counts = machine.values.counts
    weights = aligned_zeros(64 * words_for(len(counts)), counts.dtype)
    np.multiply(counts, machine.sets.sign, out=weights[: len(counts)])
    return weights, _masks(machine.sets)


@lru_cache(maxsize=8)
def _masks(sets: SourceSets) -> meters.Sets:
    starts, middles, ends = sets.bounds[:-1:2, None], sets.bounds[1::2, None], sets.bounds[2::2, None]
    first = starts // 64
    spans = -(-ends // 64) - first
    units = 64 * first + np.arange(64 * spans.max())
    ones, zeros = (starts <= units) & (units < middles), (middles <= units) & (units < ends)
    return meters.Sets(np.hstack([first, spans]).astype(np.int64), pack(np.stack([zeros, ones, zeros | ones], axis=1)))


def _rule(machine: Machine) -> training.Rule:
    r_units, trainer = machine.r_units, machine.trainer
    if isinstance(machine, DirectPerceptron):
        step, limit, eta, units = 1, 0, float(machine.eta), 0
    else:
        step, limit, eta, units = machine.values.scale, machine.values.limit, 0.0, len(machine.values)
    return training.Rule(
        _MODES[trainer.mode], float(trainer.band * step), _ZEROS[r_units.zero], np.uint64(r_units.coin),
        int(step), int(limit), eta, units, r_units.codewords, r_units.forced.astype(np.int8),
    )  # fmt: skip


def _extras(machine: Machine) -> motors.Extras | None:
    """None for the Mark I's own rule, which then compiles sooner and runs faster."""
    if isinstance(machine, DirectPerceptron):
        return None
    trainer, values, mean = machine.trainer, machine.values, machine.r_units.readout == "mean"
    if trainer.needs_fractions and values.scale == 1:
        raise ValueError("This trainer needs values made with fractions=True.")
    repeats = MAX_REPEATS if trainer.mode == "correction" and not trainer.quantized else 1
    if not (trainer.needs_fractions or mean or repeats > 1 or not trainer.bivalent or values.motors is not None):
        return None
    return motors.Extras(
        _SYSTEMS[trainer.system], trainer.bivalent, mean, repeats, round(trainer.gain * values.scale),
        round(trainer.decay * motors.WHOLE), round(trainer.drift * values.scale), np.uint64(machine.drift),
        np.zeros(0, dtype=np.int32) if values.motors is None else values.motors.astype(np.int32),
    )  # fmt: skip
