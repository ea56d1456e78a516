"""Yield-curve PCA: level, slope and curvature, how sure that split is, and the hedges and stresses that it implies.

Each function takes yields as a pandas or Polars DataFrame, as the path of a file, or as a list of either. With none, it
uses the bundled US Treasury yields. Its keywords are the settings of the page and the command line, such as
``resamples=10_000``, ``tenors=["2Y", "10Y"]`` or ``dv01={"5Y": 10}``. Write ``from_`` for ``from``. ``portfolio`` and
``base`` take tables too.
"""

import warnings
from typing import TypeVar

import numpy as np
import pandas as pd

from . import _core
from ._core import EigencurveError
from ._requests import ORIGIN, Table, Tables, request
from ._results import Bayes, Pca, Result, Risk, Validation, Value

__version__ = _core.VERSION
__all__ = [
    "Bayes",
    "EigencurveError",
    "EigencurveWarning",
    "Pca",
    "Result",
    "Risk",
    "Validation",
    "Value",
    "bayes",
    "pca",
    "read",
    "risk",
    "scores",
    "snapshot",
    "validate",
    "value",
]

_Kind = TypeVar("_Kind", bound=Result)


class EigencurveWarning(UserWarning):
    """Something to know before relying on a result: data that were left out, or a default that gave way."""


def snapshot() -> pd.DataFrame:
    """The bundled US Treasury par yields, in percent."""
    return _yields(None, {})


def read(table: Table, /, *more: Table, **settings: object) -> pd.DataFrame:
    """Yields in percent, by date and tenor, from files as their publishers wrote them. Several are merged."""
    return _yields([table, *more], settings)


def pca(yields: Tables | None = None, /, **settings: object) -> Pca:
    """The factors, their bootstrap bands, and the hedge."""
    return _result(Pca, "pca", yields, settings)


def risk(yields: Tables | None = None, /, **settings: object) -> Risk:
    """The hedge's ticket and risk, its walk-forward test, scenarios, and rich and cheap butterflies."""
    return _result(Risk, "risk", yields, settings)


def value(yields: Tables | None = None, /, **settings: object) -> Value:
    """The value and key-rate DV01s of ``portfolio``, which is a table of positions, "desk" or "annuities"."""
    return _result(Value, "value", yields, settings)


def bayes(yields: Tables | None = None, /, **settings: object) -> Bayes:
    """The Bayesian fit, the 1-in-200 envelope, and the capital of any ``portfolio``."""
    return _result(Bayes, "bayes", yields, settings)


def validate(yields: Tables | None = None, /, **settings: object) -> Validation:
    """The same, with the envelope's walk-forward record, its checks and its sensitivities."""
    return _result(Validation, "validate", yields, settings)


def scores(yields: Tables | None = None, /, **settings: object) -> pd.DataFrame:
    """Each change's factor scores and residuals, from a fit that ends before it, on the date in ``fitted_to``."""
    (series, fitted_to), notes = _core.scores(request(yields, settings))
    _warn(notes, depth=1)
    return _frame(series).assign(fitted_to=_dates(fitted_to))


def _yields(tables: Tables | None, settings: dict[str, object]) -> pd.DataFrame:
    (series, origin), notes = _core.read(request(tables, settings))
    _warn(notes, depth=2)
    frame = _frame(series)
    frame.attrs[ORIGIN] = origin
    return frame


def _result(kind: type[_Kind], command: str, yields: Tables | None, settings: dict[str, object]) -> _Kind:
    parts, notes = _core.report(command, request(yields, settings))
    _warn(notes, depth=2)
    return kind(*parts)


def _warn(notes: list[str], depth: int) -> None:
    """`depth` counts the package's own calls above this one, so that a warning points at the user's line."""
    for note in notes:
        warnings.warn(note, EigencurveWarning, stacklevel=depth + 2)


def _dates(days: bytes) -> pd.DatetimeIndex:
    return pd.DatetimeIndex(np.frombuffer(days, dtype="datetime64[D]").astype("datetime64[s]"), name="date")


def _frame(series: "_core.Series") -> pd.DataFrame:
    columns = np.frombuffer(series["numbers"]).reshape(len(series["labels"]), -1)
    return pd.DataFrame(columns.T, index=_dates(series["dates"]), columns=series["labels"], copy=True)
