"""Learning curves, with their spread over seeds."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from mark1.lab.course import STOPS
from mark1.lab.experiment import Experiment
from mark1.lab.report.estimates import counted
from mark1.lab.report.page import Page
from mark1.lab.report.plotting import BLUE, ORANGE, Sheet, colour_of, drawn, in_percent
from mark1.lab.run import SAMPLE
from mark1.lab.trial import Trial
from mark1.machine.arrays import Reals

BASE = "base settings"


def add_curves(page: Page, experiment: Experiment, part: str) -> None:
    """The section on learning. Variants are compared on `part`, "train" or "test"."""
    groups = {name: trials for name, trials in experiment.by_variant().items() if all(t.curve for t in trials)}
    if None not in groups:
        return
    base, data = groups[None], experiment.first.data
    page.heading("Learning")
    stops = [(words, sum(trial.stopped == stop for trial in base)) for stop, words in STOPS.items()]
    reasons = (words + f" ({counted(count, 'seed')})" * (len(base) > 1) for words, count in stops if count)
    page.say(f"Training stopped because {', or '.join(reasons)}.")
    caption = "Accuracy as training goes on, on a logarithmic scale of presentations."
    if len(base) > 1:
        caption += (
            f" The line is the mean of {len(base):,} seeds, and the band runs from the worst to the best."
            " A run that stopped early keeps its last figure."
        )
    if max(len(data.train), len(data.test)) > SAMPLE:
        caption += f" Each point is measured on the first {SAMPLE:,} stimuli of a deck."
    page.figure("learning", drawn(_draw_base, base, part == "test" and data.test is not data.train), caption)
    if len(groups) > 1:
        named = {BASE if name is None else name: trials for name, trials in groups.items()}
        page.figure("learning-variants", drawn(_draw_variants, named, part), "The same for each variant.")
    rows = ((trial.variant, trial.seed, *point) for trial in experiment.trials for point in trial.curve)
    page.attach_csv("learning", ("variant", "seed", "presentations", "train_accuracy", "test_accuracy"), rows)


def aligned(trials: Sequence[Trial], part: str) -> tuple[Reals, Reals]:
    """Presentations, and each trial's accuracy at them. Runs end at different times, so their points differ."""
    grid = np.unique([point.presentations for trial in trials for point in trial.curve]).astype(np.float64)
    curves = [
        np.interp(grid, [point.presentations for point in t.curve], np.array([getattr(p, part) for p in t.curve], "f8"))
        for t in trials
    ]
    return grid, np.array(curves)


def _draw_base(sheet: Sheet, trials: Sequence[Trial], tested: bool) -> None:
    axes = _axes(sheet, "accuracy")
    _trace(axes, trials, "train", BLUE)
    if tested:
        _trace(axes, trials, "test", ORANGE)
    sheet.legend(axes.lines, ["training stimuli", "test stimuli"][: 1 + tested])


def _draw_variants(sheet: Sheet, groups: Mapping[str, Sequence[Trial]], part: str) -> None:
    axes = _axes(sheet, "test accuracy" if part == "test" else "training accuracy", 4.2 + 0.12 * len(groups))
    for index, trials in enumerate(groups.values()):
        _trace(axes, trials, part, colour_of(index, len(groups)), 0.16 if len(groups) <= 3 else 0.06)
    sheet.legend(axes.lines, [sheet.name(name, 48) for name in groups])


def _axes(sheet: Sheet, what: str, height: float = 4.2) -> Axes:
    axes = sheet.size(height).subplots()
    axes.set_xscale("symlog", linthresh=1, linscale=0.25)
    axes.set(xlabel="presentations", ylabel=what, ylim=(0, 1.02), xmargin=0)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    in_percent(axes.yaxis)
    return axes


def _trace(axes: Axes, trials: Sequence[Trial], part: str, colour: str, shade: float = 0.16) -> None:
    grid, curves = aligned(trials, part)
    axes.fill_between(grid, curves.min(axis=0), curves.max(axis=0), color=colour, alpha=shade, lw=0)
    axes.plot(grid, curves.mean(axis=0), color=colour)
