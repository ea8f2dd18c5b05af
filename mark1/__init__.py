"""Rosenblatt's Mark I Perceptron. What is exported here is the public API, which docs/api.md describes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mark1.errors import InputError

if TYPE_CHECKING:
    from mark1.api import Mark1, Response, Score, letter, run, scenarios
    from mark1.classifier import Mark1Classifier as Mark1Classifier

# Mark1Classifier is left out, so that `import *` works without scikit-learn.
__all__ = ["InputError", "Mark1", "Response", "Score", "letter", "run", "scenarios"]


def __getattr__(name: str) -> Any:
    # On first use, so that `mark1 --help` does not wait for numba.
    if name == "Mark1Classifier":
        try:
            return import_module("mark1.classifier").Mark1Classifier
        except ModuleNotFoundError as error:
            raise ImportError("Mark1Classifier needs scikit-learn: pip install scikit-learn") from error
    if name in __all__:
        return getattr(import_module("mark1.api"), name)
    raise AttributeError(f"module 'mark1' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
