"""Reading tables from files: records -> header -> sheet of columns -> a table to train on, or rows to read."""

from mark1.stimuli.tables.reading import Rows, read_rows
from mark1.stimuli.tables.records import TABLE_SUFFIXES
from mark1.stimuli.tables.training import read_table

__all__ = ["TABLE_SUFFIXES", "Rows", "read_rows", "read_table"]
