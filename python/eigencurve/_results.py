"""The command line's JSON, with labels."""

import copy
import html
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd


class Result:
    """What every result has. Each property is a new DataFrame, so changing one changes nothing here."""

    # The tables that a notebook or `print` shows.
    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, report: str, tenors: list[str], page: str) -> None:
        self._report: dict[str, Any] = json.loads(report)
        self._tenors = pd.Index(tenors, name="tenor")
        self._page = page

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON."""
        return copy.deepcopy(self._report)

    @property
    def notes(self) -> list[str]:
        """Data that were left out or estimated, defaults that gave way, and warnings."""
        return list(self._report["notes"])

    def _by_tenor(self, columns: Mapping[str, list[float]]) -> pd.DataFrame:
        return pd.DataFrame(dict(columns), index=self._tenors)

    def _title(self) -> str:
        return f"{type(self).__name__} of {self._report['data_name']}"

    def __repr__(self) -> str:
        tables = [f".{name}\n{getattr(self, name).round(4)}" for name in self._shown]
        return "\n\n".join([self._title(), *tables, *self.notes])

    def _repr_html_(self) -> str:
        tables = [f"<p><code>.{name}</code></p>{getattr(self, name).round(4).to_html()}" for name in self._shown]
        notes = [f"<p><small>{html.escape(note)}</small></p>" for note in self.notes]
        return "".join([f"<p><b>{html.escape(self._title())}</b></p>", *tables, *notes])


class Pca(Result):
    """The factors, their 95% bootstrap bands, and the hedge."""

    _shown = ("shares", "loadings")

    def _by_factor(self, rows: list[list[float]]) -> pd.DataFrame:
        return self._by_tenor(dict(zip(self._report["names"], rows)))

    @property
    def shares(self) -> pd.DataFrame:
        """Each factor's fraction of the variance, its interval, and its median cosine with the refits."""
        names, bands = self._report["names"], self._report["bootstrap"]
        columns = {"low": bands["share_low"], "high": bands["share_high"], "median_cosine": bands["median_cosine"]}
        return pd.DataFrame(
            {"share": self._report["shares"][: len(names)], **columns}, index=pd.Index(names, name="factor")
        )

    @property
    def loadings(self) -> pd.DataFrame:
        """A row for each tenor, and a column for each factor."""
        return self._by_factor(self._report["loadings"])

    @property
    def loadings_low(self) -> pd.DataFrame:
        """The bottom of each loading's band."""
        return self._by_factor(self._report["bootstrap"]["loading_low"])

    @property
    def loadings_high(self) -> pd.DataFrame:
        """The top of each loading's band."""
        return self._by_factor(self._report["bootstrap"]["loading_high"])

    @property
    def moves_bp(self) -> pd.DataFrame:
        """How far each tenor moves for a score of one."""
        return self._by_factor(self._report["moves_bp"])

    @property
    def hedge(self) -> pd.DataFrame:
        """The DV01 to add at each leg, in thousands per basis point, and its interval."""
        hedge = self._report["hedge"]
        columns = {"position": hedge["positions"], "low": hedge["position_low"], "high": hedge["position_high"]}
        return pd.DataFrame(columns, index=pd.Index(hedge["legs"], name="leg"))


class Risk(Result):
    """The hedge's ticket and risk, its walk-forward test, scenarios and relative value. Amounts are thousands."""

    _shown = ("ticket", "tail")

    @property
    def ticket(self) -> pd.DataFrame:
        """The DV01 and the face to trade at each leg."""
        columns = {"position": self._report["positions"], "notional_millions": self._report["notionals_millions"]}
        return pd.DataFrame(columns, index=pd.Index(self._report["legs"], name="leg"))

    @property
    def tail(self) -> pd.DataFrame:
        """Volatility, value at risk and expected shortfall, before and after the hedge."""
        return pd.DataFrame({side: self._report[side] for side in ("before", "after")})

    @property
    def backtest(self) -> pd.DataFrame:
        """How each rule did, walked forward."""
        return pd.DataFrame({name: self._report[f"backtest_{name}"] for name in ("volatility", "turnover", "win_rate")})

    @property
    def scenarios(self) -> pd.DataFrame:
        """The P&L of each regulatory shock, before and after the hedge."""
        return pd.DataFrame(self._report["scenarios"]).T

    @property
    def rich_cheap(self) -> pd.DataFrame:
        """Each tenor against the curve that the factors would draw. Positive is cheap."""
        return self._by_tenor(self._report["rich_cheap"])

    @property
    def butterflies(self) -> pd.DataFrame:
        """Each butterfly's z-score, half-life and carry, furthest from its mean first."""
        flies = self._report["butterflies"]
        index = pd.Index(["/".join(fly["tenors"]) for fly in flies], name="butterfly")
        return pd.DataFrame(flies, index=index, columns=["z", "bp", "half_life_days", "carry_bp", "weights"])


class Value(Result):
    """A portfolio's value and risk, revalued in full."""

    _shown = ("summary", "ladder")

    @property
    def summary(self) -> pd.DataFrame:
        """Value, DV01, duration, convexity, and three months' carry and roll."""
        measures = {name: self._report.get(name) for name in ("value", "dv01", "duration", "convexity", "carry")}
        return pd.DataFrame(measures, index=pd.DatetimeIndex([self._report["date"]], name="date"), dtype=float)

    @property
    def ladder(self) -> pd.DataFrame:
        """The DV01 at each tenor, in thousands per basis point."""
        return self._by_tenor({"dv01": self._report["ladder"]})

    @property
    def lines(self) -> pd.DataFrame:
        """Each line's value, DV01 and carry."""
        return pd.DataFrame(self._report["lines"]).set_index("number")

    @property
    def scenarios(self) -> pd.DataFrame:
        """The gain under each regulatory shock."""
        return pd.DataFrame({"gain": self._report["scenarios"]})


class Bayes(Result):
    """The Bayesian fit, the 1-in-200 envelope, and the portfolio's capital."""

    _shown: ClassVar[tuple[str, ...]] = ("envelope",)

    @property
    def envelope(self) -> pd.DataFrame:
        """The latest curve in percent, and each tenor after its own 1-in-200 rise and fall."""
        return self._by_tenor({name: column for name, column in self._report["envelope"].items() if name != "date"})

    @property
    def loadings(self) -> pd.DataFrame:
        """The posterior median of each factor's loadings."""
        factors = enumerate(self._report["latent"]["loadings"], 1)
        return self._by_tenor({f"PC{number}": loadings["median"] for number, loadings in factors})

    @property
    def volatility(self) -> pd.DataFrame:
        """The 1-in-200 change under each outlook for volatility."""
        return self._by_tenor({name: own["change_99_5"] for name, own in self._report["volatility"].items()})

    @property
    def capital(self) -> float | None:
        """The portfolio's 1-in-200 loss, if there is a portfolio."""
        return float(self._report["capital"]["loss_99_5"]) if "capital" in self._report else None


class Validation(Bayes):
    """The Bayesian results, with the evidence for them."""

    _shown = ("record", "sensitivities")

    @property
    def record(self) -> pd.DataFrame:
        """How each envelope fared, walked forward. It is empty if the history is too short."""
        records = self._report.get("walk_forward", {}).get("records", {})
        return pd.DataFrame.from_dict({name: own["all_tenors"] for name, own in records.items()}, orient="index")

    @property
    def sensitivities(self) -> pd.DataFrame:
        """The 1-in-200 move, and any capital, under other choices."""
        return pd.DataFrame(self._report["sensitivities"]).set_index("choice")

    @property
    def checks(self) -> pd.DataFrame:
        """The data beside histories that the model made."""
        return pd.json_normalize(self._report["checks"]).set_index("statistic")

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the printable validation report."""
        Path(path).write_text(self._page, encoding="utf-8")
