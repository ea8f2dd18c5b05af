"""Reading tables from files."""

import csv
from pathlib import Path
from typing import Literal

import numpy as np

from mark1.errors import InputError
from mark1.stimuli.table import Feature, Table
from mark1.stimuli.tables.wisconsin import DIAGNOSTIC, ORIGINAL

TABLE_SUFFIXES = (".csv", ".tsv", ".data", ".txt", ".arff", ".xlsx")


def read_table(path: Path, label: str | None = None, *, missing: Literal["drop", "refuse"] = "drop") -> Table:
    """Read one of the two Wisconsin tables."""
    records = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
    if len(records[0]) == 4:
        names, malignant, cells = DIAGNOSTIC, 0, records[1:]
    elif len(records[0]) == 11:
        names, malignant, cells = ORIGINAL, 4, [record[1:] for record in records]
    else:
        raise InputError(f"{path}: not one of the Wisconsin tables.")
    values = np.array([record for record in cells if "?" not in record], dtype=np.float64)
    labels = (values[:, -1] == malignant).astype(np.int32)
    features = tuple(Feature(name) for name in names)
    return Table(values[:, :-1], labels, features, ("benign", "malignant"), dropped=len(cells) - len(values))
