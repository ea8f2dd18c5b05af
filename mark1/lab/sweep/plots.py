"""Accuracy against one varied setting."""

from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mark1.lab.report.estimates import Estimate
from mark1.lab.report.plotting import COLOURS, INK, MARKERS, PENCIL, Sheet, in_percent
from mark1.lab.sweep.baselines import BASELINES
from mark1.lab.sweep.record import MACHINE
from mark1.lab.sweep.results import Results, as_typed

MAX_TICKS = 14
MAX_FAINT = 200


def estimate(results: Results, point: int, figure: str, model: str = MACHINE) -> Estimate:
    """Of one of `trial.FIGURES`, at one point."""
    return Estimate.of(getattr(record, figure) for record in results.of(point, model))


def lines_along(results: Results, key: str) -> list[list[int]]:
    """For each combination of the other settings, the points at the values of `key`."""
    axes = results.sweep.axes
    grid = np.arange(len(results.sweep.points)).reshape([len(values) for values in axes.values()])
    lines: list[list[int]] = np.moveaxis(grid, list(axes).index(key), -1).reshape(-1, len(axes[key])).tolist()
    return lines


def draw_axis(sheet: Sheet, results: Results, key: str, figure: str, what: str) -> None:
    """A line for each combination of the other settings, and the baselines."""
    values, lines = results.sweep.axes[key], lines_along(results, key)
    numeric = all(type(value) in (int, float) for value in values)
    order = np.argsort(values) if numeric else np.arange(len(values))
    axes = sheet.size(4.6).subplots()
    places = _lay_out(sheet, axes, [values[place] for place in order], numeric)
    estimates = [[estimate(results, line[place], figure) for place in order] for line in lines]
    keys: dict[str, Any] = {}
    if len(lines) <= len(COLOURS):
        for number, (line, own) in enumerate(zip(lines, estimates, strict=True)):
            colour, (mean, low, high) = COLOURS[number], np.array([e.numbers for e in own], dtype=np.float64).T
            at = places if numeric else places + (number - (len(lines) - 1) / 2) * 0.07
            axes.errorbar(at, mean, (mean - low, high - mean), fmt="none", color=colour, lw=1.2, capsize=3)
            style = MARKERS[number] + "-" * numeric
            keys[sheet.name(_others(results, key, line[0]), 64)] = axes.plot(at, mean, style, color=colour, ms=6)[0]
    else:
        for own in estimates[:: -(-len(estimates) // MAX_FAINT)]:
            means = np.array([e.mean for e in own], dtype=np.float64)
            keys["one combination of the other settings"] = axes.plot(
                places, means, ".-", c=COLOURS[0], alpha=0.25, lw=1
            )[0]
        # Only whole lines, or a failed run would pass for an effect of the setting.
        if whole := [
            means_ for own in estimates if len(means_ := [e.mean for e in own if e.mean is not None]) == len(own)
        ]:
            keys["their mean"] = axes.plot(places, list(map(fmean, zip(*whole, strict=True))), "o-", color=COLOURS[1])[
                0
            ]
    # One line can stand for a baseline only if the other settings leave the stimuli alone.
    decks = [
        {results.sweep.points[line[place]].decks for line in lines if not results.sweep.points[line[place]].refusal}
        for place in order
    ]
    if all(len(own) == 1 for own in decks):
        for model, style, colour in zip(results.baselines, ("--", ":"), (PENCIL, INK), strict=False):
            means = np.array([estimate(results, min(own), figure, model).mean for own in decks], dtype=np.float64)
            if len(set.union(*decks)) == 1:
                keys[BASELINES[model]] = axes.axhline(means[0], ls=style, color=colour, lw=1.4)
            else:
                keys[BASELINES[model]] = axes.plot(places, means, style, marker=".", color=colour, lw=1.4)[0]
    axes.set(xlabel=key, ylabel=what)
    in_percent(axes.yaxis)
    sheet.legend(list(keys.values()), list(keys))


def _others(results: Results, key: str, point: int) -> str:
    settings = zip(results.sweep.axes.items(), results.cells(point), strict=True)
    names = (f"{name} = {cell}" for (name, values), cell in settings if name != key and len(values) > 1)
    return ", ".join(names) or "Mark I"


def _lay_out(sheet: Sheet, axes: Axes, values: list[Any], numeric: bool) -> Any:
    """Mark the values on the axis, and give their places."""
    places = np.array(values if numeric else range(len(values)), dtype=np.float64)
    if not numeric:
        axes.set_xlim(-0.5, len(values) - 0.5)
    elif (
        len(values) > 2
        and places[0] >= 0
        and np.diff(places)[-1] >= 2 * np.diff(places)[0]
        and places[-1] >= 2 * places[1]
    ):
        # Values that are spread by multiplying, perhaps after a zero.
        axes.set_xscale("symlog", linthresh=places[0] or places[1], linscale=0.5)
    step = -(-len(values) // MAX_TICKS)
    room = 100 // len(values[::step])
    axes.set_xticks(places[::step], [sheet.name(as_typed(value), room) for value in values[::step]])
    axes.minorticks_off()
    return places
