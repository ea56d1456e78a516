"""The Python package, against the command line and the book."""

import json
import os
import runpy
import signal
import subprocess
import threading
import time
import warnings
from pathlib import Path

import eigencurve as ec
import numpy as np
import pandas as pd
import polars as pl
import pytest

ROOT = Path(__file__).parents[2]
TENORS = ["1Y", "2Y", "3Y", "5Y", "7Y", "10Y", "20Y", "30Y"]

pytestmark = pytest.mark.filterwarnings("ignore::eigencurve.EigencurveWarning")


def command_line(*arguments):
    return subprocess.run([ROOT / "target/debug/eigencurve", *arguments], capture_output=True, text=True, check=False)


def recent():
    """A plain frame, which remembers nothing of where it came from."""
    frame = ec.snapshot().loc["2015":, TENORS]
    frame.attrs = {}
    return frame


@pytest.mark.parametrize("command", ["pca", "risk", "value", "bayes", "validate"])
def test_each_result_is_the_command_lines_json_and_shows_its_tables(command):
    result = getattr(ec, command)(ec.snapshot(), portfolio="desk", from_=pd.Timestamp(2008, 1, 1), hedge=["2Y", "10Y"])
    printed = command_line(command, "--json", "--settings", "portfolio=desk&from=2008-01-01&hedge=2Y,10Y").stdout
    assert result.to_dict() == json.loads(printed)
    tables = [getattr(result, name) for name in dir(result) if isinstance(getattr(type(result), name, None), property)]
    frames = [table for table in tables if isinstance(table, pd.DataFrame)]
    assert len(frames) >= 3 and not any(frame.empty for frame in frames)
    assert "<table" in result._repr_html_() and "Treasury" in repr(result)


def test_tables_are_labelled():
    fit = ec.pca(dv01={"5Y": 10, "7Y": -2.5})
    assert list(fit.loadings.index) == TENORS and list(fit.loadings) == ["Level", "Slope", "Curvature"]
    assert fit.loadings.loc["10Y", "Slope"] == fit.to_dict()["loadings"][1][5]
    assert (fit.loadings_low < fit.loadings).all(axis=None) and list(fit.hedge.index) == ["2Y", "10Y", "30Y"]
    assert "dv01=5Y:10,7Y:-2.5" in fit.to_dict()["settings"]


def test_scores_are_the_command_lines_csv(tmp_path):
    (tmp_path / "scores.csv").write_text(command_line("scores", "--settings", "step=5").stdout)
    expected = pd.read_csv(tmp_path / "scores.csv", index_col="date", parse_dates=["date", "fitted_to"])
    found = ec.scores(ec.snapshot(), step=5)
    assert (
        list(found) == list(expected)
        and (found.index == expected.index).all()
        and (found.values == expected.values).all()
    )


SHAPES = {
    "dates in a column": lambda frame: frame.reset_index(),
    "newest first": lambda frame: frame[::-1],
    "dates as text": lambda frame: frame.set_axis(frame.index.strftime("%d/%m/%Y")),
    "a time zone": lambda frame: frame.tz_localize("Asia/Tokyo"),
    "periods": lambda frame: frame.to_period("D"),
    "FRED's names": lambda frame: frame.rename(columns=lambda tenor: f"DGS{tenor[:-1]}").assign(UNRATE=4.0),
    "years as numbers": lambda frame: frame.rename(columns=lambda tenor: int(tenor[:-1])),
    "decimals": lambda frame: frame / 100,
    "single precision": lambda frame: frame.astype("float32"),
    "nullable numbers": lambda frame: frame.astype("Float64"),
    "text": lambda frame: frame.astype(str),
    "long": lambda frame: frame.rename_axis(columns="tenor").stack().rename("yield").to_frame(),
    "transposed": lambda frame: frame.T,
    "two frames": lambda frame: [frame[TENORS[:3]], frame[TENORS[3:]]],
    "Polars": lambda frame: pl.DataFrame({"date": frame.index.date.tolist(), **frame.to_dict("list")}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_frame_in_any_shape_gives_the_clean_ones_result(shape):
    frame = recent().iloc[-300:]
    np.testing.assert_allclose(ec.pca(SHAPES[shape](frame)).loadings, ec.pca(frame).loadings, atol=1e-9)


def test_a_cut_of_the_snapshot_is_not_cut_again_by_its_opening_dates():
    assert ec.pca(ec.snapshot()).to_dict()["sample"]["from"] == "2000-01-03"
    assert ec.pca(ec.snapshot().loc["1995":]).to_dict()["sample"]["from"] == "1995-01-03"


def test_a_frame_is_cleaned_like_a_file_and_the_note_is_a_warning():
    frame = recent()
    frame.loc["2019-06-03", "10Y"] *= 10
    with pytest.warns(ec.EigencurveWarning) as caught:
        fit = ec.pca(frame)
    assert any("bad print" in str(note.message) and note.filename == __file__ for note in caught)
    np.testing.assert_allclose(fit.loadings, ec.pca(recent()).loadings, atol=1e-3)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ec.pca(recent())


def test_errors_have_the_command_lines_words():
    for settings in [{"block": 5000}, {"resample": 5}, {"tenors": "4Y,5Y"}]:
        with pytest.raises(ec.EigencurveError) as raised:
            ec.pca(**settings)
        ((name, value),) = settings.items()
        assert str(raised.value) in command_line("pca", "--settings", f"{name}={value}").stderr
    with pytest.raises(ec.EigencurveError, match="No dates"):
        ec.pca(recent().reset_index(drop=True))
    with pytest.raises(ec.EigencurveError):
        ec.pca(pd.DataFrame())
    with pytest.raises(ec.EigencurveError, match="empty"):
        ec.pca([])
    with pytest.raises(TypeError, match="ndarray"):
        ec.pca(np.zeros((99, 5)))


def test_a_portfolio_is_a_frame_or_a_file(tmp_path):
    path = ROOT / "data/portfolios/annuities.csv"
    values = [ec.value(portfolio=given).summary["value"].item() for given in ["annuities", path, pd.read_csv(path)]]
    assert values == [values[0]] * 3
    result = ec.validate(portfolio=path)
    result.write_html(tmp_path / "report.html")
    assert result.capital > 0 and "--portfolio annuities.csv" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_another_thread_runs_meanwhile_and_can_stop_the_work_with_ctrl_c():
    def interrupt():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    views = [f"{tenor}:1@200..400bp" for tenor in TENORS]
    with warnings.catch_warnings(record=True) as notes, pytest.raises(KeyboardInterrupt) as raised:
        warnings.simplefilter("always")
        threading.Thread(target=interrupt).start()
        ec.bayes(draws=50_000, factors=7, views=views)
    # Had the work run to its end, its notes would have been given.
    assert not notes and "_core.report" in str(raised.traceback[-1].statement)


def test_the_books_file_gives_the_books_digits():
    path = ROOT.parent / "shared/files/fred_macro.parquet"
    if not path.exists() and not os.environ.get("CI"):
        pytest.skip("../shared is absent")
    for yields in [ec.read(path), pl.read_parquet(path)]:
        fit = ec.pca(yields, from_="2000-01-01", to="2024-12-01", tenors=TENORS)
        shares = 100 * fit.shares
        assert fit.to_dict()["sample"]["changes"] == 6226 and shares["share"].round(2).tolist() == [82.32, 12.32, 3.14]
        assert shares[["low", "high"]].round(1).values.tolist() == [[81.3, 83.3], [11.5, 13.1], [2.8, 3.5]]


def test_the_example_runs_outside_the_checkout(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "python/example.py"))
    assert "site-packages" in ec.__file__ and capsys.readouterr().out.count("out-of-sample R-squared") == 5
