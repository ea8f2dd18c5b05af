"""Small machines for tests, and every reinforcement rule written out with no thought of speed."""

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from mark1.machine import chance
from mark1.machine.association import AUnits, pack
from mark1.machine.patching import Patching
from mark1.machine.perceptron import Perceptron
from mark1.machine.reinforcement import MAX_REPEATS, Trainer
from mark1.machine.response import FREE, UNDECIDED, RUnits
from mark1.machine.retina import Retina
from mark1.machine.values import FINE, Values

seeds = st.integers(0, 2**32)


def examples(count):
    """The same examples every time, and no deadline, since the first one compiles."""
    return settings(
        max_examples=count, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
    )


def build(units=64, classes=2, end_stop=100, code="binary", readout="sum", zero="undecided", motors=None, **rule):
    trainer = Trainer(**rule)
    board = Patching("independent").deal(units, np.random.default_rng(0))
    return Perceptron(
        Retina(),
        AUnits(board, 1, np.zeros(units, dtype=bool)),
        Values.zeros(units, end_stop, trainer.needs_fractions, motors),
        RUnits(classes, code, readout, zero=zero, coin=np.uint64(7)),
        trainer,
        np.uint64(11),
    )


def lesson(machine, seed, count=20, share=0.3):
    """Random flags of activity, and random labels."""
    generator = np.random.default_rng(seed)
    active = generator.random((count, len(machine.values))) < share
    return active, generator.integers(machine.r_units.classes, size=count)


def teach(machine, active, labels, epochs=1):
    """Show every row in turn through the kernel. Returns the errors of each epoch."""
    active = np.atleast_2d(active)
    count = len(active)
    return machine.train(pack(active), np.atleast_1d(labels), np.arange(count), 0, epochs * count, 0).tolist()


def teach_plainly(machine, active, labels):
    """One epoch without the kernels. Returns the errors."""
    errors = 0
    for number, (row, label) in enumerate(zip(active, labels, strict=True)):
        wanted = machine.r_units.codewords[label]
        errors += any([_train_unit(machine, row, r, int(wanted[r]), number) for r in range(len(wanted))])  # noqa: C419
        _wear(machine, number)
    return errors


def plain_sum(machine, row, r):
    """One R-unit's meter, in counts."""
    totals = []
    for half in (0, 1):
        values = [int(machine.values.counts[unit]) for unit in machine.sets.units(r, half) if row[unit]]
        totals.append(sum(values) / max(1, len(values)) if machine.r_units.readout == "mean" else sum(values))
    return totals[1] - totals[0]


def _response(machine, row, r, number):
    sums = np.full((1, len(machine.r_units)), plain_sum(machine, row, r), dtype=float)
    return machine.r_units.respond(sums, machine.trainer.band * machine.values.scale, number)[0, r]


def _train_unit(machine, row, r, wanted, number):
    trainer, total, response = machine.trainer, plain_sum(machine, row, r), _response(machine, row, r, number)
    toss = int(chance.bits(machine.r_units.coin, np.array([number]), r + 1)[0, r] % 2)
    own = response if response != UNDECIDED else toss if total == 0 else int(total > 0)
    favoured = {
        "correction": None if response == wanted else wanted,
        "forced": wanted,
        "trial-and-error": wanted if own == wanted or trainer.bivalent else None,
        "spontaneous": own,
    }[trainer.mode]
    if machine.r_units.forced[r] != FREE:
        favoured = response
    if favoured is not None:
        best = -np.inf
        for _ in range(MAX_REPEATS if trainer.mode == "correction" and not trainer.quantized else 1):
            _reinforce(machine, row, r, favoured, number)
            lead = (2 * favoured - 1) * plain_sum(machine, row, r)
            if _response(machine, row, r, number) == favoured or lead <= best:
                break
            best = lead
    return response != wanted


def _reinforce(machine, row, r, favoured, number):
    """Table 1 of Rosenblatt (1958), and its mirror image for the rival set of a bivalent system."""
    trainer, step = machine.trainer, machine.values.scale
    for half in (0, 1):
        units = list(machine.sets.units(r, half))
        active, inactive = [u for u in units if row[u]], [u for u in units if not row[u]]
        way = 1 if half == favoured else -1 if trainer.bivalent else 0
        if trainer.system == "beta":
            _share(machine, active if way and active else units, round(trainer.gain * step), way or 1, number)
        elif trainer.system == "alpha":
            _share(machine, active, step * len(active), way, number)
        elif inactive:
            _share(machine, active, step * len(active), way, number)
            _share(machine, inactive, step * len(active), -way, number)


def _share(machine, units, amount, way, number):
    values = machine.values
    for place, unit in enumerate(units):
        move = amount // len(units) + ((place - number) % len(units) < amount % len(units))
        if values.motors is not None:
            move = move * int(values.motors[unit]) // FINE
        values.counts[unit] = max(-values.limit, min(values.limit, int(values.counts[unit]) + way * move))


def _wear(machine, number):
    values, trainer = machine.values, machine.trainer
    counts = values.counts.astype(np.int64)
    counts -= np.sign(counts) * np.floor(np.abs(counts) * round(trainer.decay * 2**20) / 2**20 + 0.5).astype(np.int64)
    reach = round(trainer.drift * values.scale)
    draws = (chance.bits(machine.drift, np.array([number]), len(counts))[0] >> np.uint64(32)).astype(np.int64)
    counts += machine.sets.sign * (draws * (2 * reach + 1) // 2**32 - reach)
    values.counts[:] = np.clip(counts, -values.limit, values.limit)
