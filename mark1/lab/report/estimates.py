"""A mean over seeds with its interval, and numbers put into words."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

NOTHING = "–"
INTERVALS = (
    "An interval is Student's 95% interval for the mean over seeds, cut off at 0 and 100%. It allows for the luck of "
    "wiring, order and split, and not for how well the stimuli stand for the world."
)


@dataclass(frozen=True)
class Estimate:
    """Of a share. With no figures there is no mean, and with one there is no interval."""

    figures: tuple[float, ...]
    mean: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, figures: Iterable[float | None]) -> "Estimate":
        """From each seed's figure, leaving out those that do not apply."""
        from scipy.special import stdtrit

        known = tuple(figure for figure in figures if figure is not None)
        if len(known) < 2:
            return cls(known, *known)
        mean = fmean(known)
        reach = float(stdtrit(len(known) - 1, 0.975)) * stdev(known) / sqrt(len(known))
        return cls(known, mean, max(0.0, mean - reach), min(1.0, mean + reach))

    def __str__(self) -> str:
        return percent(self.mean)

    @property
    def interval(self) -> str:
        """In words."""
        return NOTHING if self.low is None else f"{percent(self.low)} to {percent(self.high)}"

    @property
    def numbers(self) -> tuple[float | None, float | None, float | None]:
        """For the three `columns`."""
        return self.mean, self.low, self.high


def columns(name: str) -> tuple[str, str, str]:
    """The headings of an estimate in a CSV file."""
    return f"{name}_mean", f"{name}_low", f"{name}_high"


def percent(share: float | None) -> str:
    """To a tenth of a point, but never rounded up to a perfect score."""
    return NOTHING if share is None else f"{min(share, 0.999) if share < 1 else share:.1%}"


def plain(value: object) -> str:
    """A cell of a table."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if 10_000 <= abs(value) < 1e15 else f"{value:.4g}"
    return NOTHING if value is None else str(value)


def counted(count: int, noun: str) -> str:
    """Such as "1 seed" and "2 seeds"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def seeds_in_words(seeds: range) -> str:
    """Such as "seeds 0 to 4"."""
    return f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]} to {seeds[-1]}"
