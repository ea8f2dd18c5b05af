"""Accuracies side by side: of variants, of tests, and of the points of a sweep."""

from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from mark1.lab.report.estimates import Estimate
from mark1.lab.report.plotting import INK, ORANGE, Sheet, in_percent

MAX_BARS = 40
MAX_DOTS = 300  # a row


def draw_comparison(sheet: Sheet, rows: Sequence[tuple[str, Estimate]], what: str) -> None:
    """A row for each named estimate: a dot a seed, and the mean with its interval."""
    axes = sheet.size(1.15 + 0.38 * len(rows)).subplots()
    for place, (_, estimate) in enumerate(rows):
        dots = estimate.figures[:MAX_DOTS]
        if len(dots) > 1:
            axes.plot(dots, place + np.linspace(-0.24, 0.24, len(dots)), "o", color=ORANGE, alpha=0.45, ms=4.5, mew=0)
            axes.plot(np.array(estimate.numbers[1:]), [place, place], color=INK, marker="|", lw=1.6)
        if estimate.mean is not None:
            axes.plot(estimate.mean, place, "D", color=INK, mec="white", ms=8)
        axes.text(1.01, place, str(estimate), va="center", transform=axes.get_yaxis_transform())
    axes.set_yticks(range(len(rows)), [sheet.name(name, 48) for name, _ in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=what)
    left, right = axes.get_xlim()
    axes.set_xlim(max(left, -0.02), min(right, 1 + 0.03 * (1 - left)))
    axes.tick_params(axis="y", length=0)
    in_percent(axes.xaxis)
    if any(len(estimate.figures) > 1 for _, estimate in rows):
        seed = Line2D([], [], marker="o", ls="", color=ORANGE, alpha=0.6, mew=0)
        sheet.legend([seed, Line2D([], [], marker="D", color=INK, mec="white")], ["one seed", "mean, 95% interval"])
