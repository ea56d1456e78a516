"""Times a process, or a Python peer without its start-up, and prints the result as JSON."""

import importlib
import json
import os
import resource
import statistics
import subprocess
import sys
import timeit
import warnings
from collections.abc import Callable
from urllib.parse import parse_qsl


def median_ms(work: Callable[[], object], runs: int) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=runs))


def process(runs: str, cores: str, *command: str) -> dict[str, float]:
    if cores == "one":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    quiet = subprocess.DEVNULL
    ms = median_ms(lambda: subprocess.run(command, check=True, stdout=quiet, stderr=quiet), int(runs))
    return {"ms": ms, "mb": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6}


def reference(folder: str, command: str, query: str) -> dict[str, float]:
    sys.path.insert(0, folder)
    peer = importlib.import_module("reference")
    table, settings = peer.load(query, None)
    return {"ms": median_ms(lambda: getattr(peer, command)(table, settings), 5)}


def package(command: str, query: str, path: str = "", plain: str = "") -> dict[str, float]:
    """From a DataFrame of yields to a DataFrame of results. A `plain` one does not remember that it was read."""
    eigencurve = importlib.import_module("eigencurve")
    warnings.simplefilter("ignore")
    yields = eigencurve.read(path) if path else eigencurve.snapshot()
    if plain:
        yields = yields.loc["2000":, ["1Y", "2Y", "3Y", "5Y", "7Y", "10Y", "20Y", "30Y"]]
        yields.attrs = {}
    settings = dict(parse_qsl(query))
    table = {"pca": "loadings", "risk": "ticket", "value": "ladder", "scores": "level"}.get(command, "envelope")
    runs = 3 if path or "portfolio" in settings else 15
    return {"ms": median_ms(lambda: getattr(getattr(eigencurve, command)(yields, **settings), table), runs)}


def wide_bootstrap(folder: str, settings: str, path: str) -> dict[str, float]:
    """The NumPy peer alone: on a wide curve, the scikit-learn one takes minutes."""
    sys.path.insert(0, folder)
    reference, peers = map(importlib.import_module, ["reference", "bootstrap_peers"])
    table, chosen = reference.load(settings, path)
    changes = reference.changes(table, chosen).to_numpy()
    axes = reference.fit(changes, "correlation")[0]
    return {"ms": median_ms(lambda: peers.with_numpy(changes, axes, int(chosen["resamples"]), int(chosen["block"])), 3)}


def read(path: str) -> dict[str, float]:
    pandas = importlib.import_module("pandas")
    return {"ms": median_ms(lambda: pandas.read_csv(path, index_col=0, parse_dates=True), 21)}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
