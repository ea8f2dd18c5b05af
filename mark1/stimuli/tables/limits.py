"""How large a table may be."""

from pathlib import Path

from mark1.errors import InputError

LIMITS = {"bytes": 1_000_000_000, "rows": 5_000_000, "columns": 20_000, "cells": 100_000_000, "classes": 10_000}
LARGEST = 1e100  # of a number, so that sums of squares stay finite


def check_limits(path: Path, **counts: int) -> None:
    """Refuse a table that has too many of anything in `LIMITS`."""
    for unit, count in counts.items():
        if count > LIMITS[unit]:
            raise InputError(f"{path}: has {count:,} {unit}, and the limit is {LIMITS[unit]:,}. Use a part of it.")
