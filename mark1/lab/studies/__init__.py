"""Measurements beyond accuracy that a scenario can ask for. Each module here is one, with a function `conduct`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from mark1.errors import InputError
from mark1.lab.run import Run
from mark1.lab.section import choices
from mark1.lab.trial import Trial


@dataclass(frozen=True)
class Study:
    """A small table, and what it shows."""

    name: str
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str | int | float | None, ...]]
    remark: str = ""

    def as_json(self) -> dict[str, Any]:
        """An entry of `studies`."""
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return {"title": self.title, "rows": rows, "remark": self.remark}


def study_named(name: str) -> Callable[[Run, list[Trial]], Study]:
    """The function that makes a study from an experiment's first run and all its trials."""
    known = [module.name for module in iter_modules(__path__)]
    if name not in known:
        raise InputError(f"studies: there is no study {name!r}. {choices(name, known)}")
    conduct: Callable[[Run, list[Trial]], Study] = import_module(f"{__name__}.{name}").conduct
    return conduct
