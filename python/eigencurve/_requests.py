"""Turns DataFrames, paths and keywords into what the Rust core takes."""

import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from . import _core


class PolarsFrame(Protocol):
    """What is used of a Polars DataFrame, so that Polars need not be installed."""

    def get_columns(self) -> list[Any]: ...


Table = pd.DataFrame | PolarsFrame | str | os.PathLike[str]
Tables = Table | list[Table] | tuple[Table, ...]

# The key, in a DataFrame's attrs, of what `read` knows of its files.
ORIGIN = "eigencurve"
# What joins the items of a list. For every other setting it is a comma.
SEPARATORS = {"views": ";", "columns": ";", "period": ".."}


def request(yields: Tables | None, settings: Mapping[str, object]) -> dict[str, object]:
    named = {name.removesuffix("_").replace("_", "-"): value for name, value in settings.items() if value is not None}
    portfolio = named.get("portfolio")
    is_sample = isinstance(portfolio, str) and portfolio in _core.SAMPLES
    positions = [] if is_sample else tables(named.pop("portfolio", None), "portfolio")
    base = tables(named.pop("base", None), "base")
    return {
        "yields": tables(yields, "yields"),
        "origin": yields.attrs.get(ORIGIN) if isinstance(yields, pd.DataFrame) else None,
        "positions": positions,
        "base": base,
        "settings": urlencode({name: text(value, SEPARATORS.get(name, ",")) for name, value in named.items()}),
    }


def text(value: object, separator: str = ",") -> str:
    """A setting's value as a query string has it."""
    if isinstance(value, datetime.date):
        return value.strftime("%Y-%m-%d")
    if isinstance(value, Mapping | pd.Series):
        return separator.join(f"{tenor}:{amount}" for tenor, amount in value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return separator.join(map(text, value))
    return str(value)


def tables(given: object, role: str) -> list[tuple[str, object]]:
    if given is None:
        return []
    if isinstance(given, list | tuple):
        if not given:
            raise _core.EigencurveError(f"The list of {role} tables is empty. Give at least one.")
        return [table for each in given for table in tables(each, role)]
    if isinstance(given, str | os.PathLike):
        return [(Path(given).name, Path(given).read_bytes())]
    if isinstance(given, pd.DataFrame):
        return [("DataFrame", pandas_columns(given))]
    if hasattr(given, "get_columns"):
        return [("DataFrame", [(column.name, polars_cells(column)) for column in given.get_columns()])]
    raise TypeError(f"{role} must be a pandas or Polars DataFrame, or the path of a file, not {type(given).__name__}")


def pandas_columns(frame: pd.DataFrame) -> list[tuple[str, dict[str, object]]]:
    # An unnamed index of whole numbers only counts rows, unless the dates run across and it holds the maturities.
    counts_rows = frame.index.names == [None] and frame.index.dtype.kind in "iu"
    levels = range(0 if counts_rows and not isinstance(frame.columns, pd.DatetimeIndex) else frame.index.nlevels)
    index = [(frame.index.names[level] or "", frame.index.get_level_values(level).to_series()) for level in levels]
    return [(text(label, " "), cells(column)) for label, column in [*index, *frame.items()]]


def polars_cells(column: Any) -> dict[str, object]:
    # As a date, a time keeps the day of its own time zone.
    return cells(pd.Series((column.dt.date() if getattr(column.dtype, "time_zone", None) else column).to_numpy()))


def cells(column: "pd.Series[Any]") -> dict[str, object]:
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.end_time
    if column.dtype.kind == "M":
        return {"dates": column.dt.tz_localize(None).to_numpy().astype("datetime64[D]").tobytes()}
    if column.dtype.kind in "fiu" and column.dtype not in (np.float32, pd.Float32Dtype()):
        return {"numbers": column.to_numpy(dtype=np.float64, na_value=np.nan).tobytes()}
    # Single precision goes as text too, so that 4.37 does not become 4.369999885559082.
    return {"text": column.astype(str).where(column.notna(), "").tolist()}
