"""Running experiments, and loading their records."""

from __future__ import annotations

import json
import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from . import _native
from ._plugins import Backend, Brancher, Plugins, Propagator

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Experiment:
    """A finished run. `alarms` names any crash, wrong answer or disagreement. It serves as the path of its folder."""

    folder: Path
    summary: str
    alarms: list[str]

    def __fspath__(self) -> str:
        return fspath(self.folder)

    def records(self) -> pd.DataFrame:
        """As `load_experiment`."""
        return load_experiment(self.folder)


def run_experiment(
    spec: str | PathLike[str] | Mapping[str, Any],
    out: str | PathLike[str] | None = None,
    *,
    jobs: int = 1,
    reduced: bool = False,
    fresh: bool = False,
    backends: Mapping[str, Backend] | None = None,
    branchers: Mapping[str, Brancher] | None = None,
    propagators: Mapping[str, Propagator] | None = None,
) -> Experiment:
    """Runs a spec and writes its report. After an interrupt, or with more in the spec, the same call makes the runs it lacks.

    The spec is a file, a bundled study's name, or a dictionary of its keys. It can name your own functions, which are given
    here by name: a backend as `NAME`, a brancher as `cp:branch=NAME`, and a propagator as `cp:scheme=fci+NAME`.
    """
    path, keys = ("", json.dumps(dict(spec), default=fspath)) if isinstance(spec, Mapping) else (spec, None)
    campaign = {"spec": path, "keys": keys, "out": out, "jobs": jobs, "reduced": reduced, "fresh": fresh}
    plugins = Plugins(dict(backends or {}), dict(branchers or {}), dict(propagators or {}))
    with TemporaryDirectory() as folder:
        pickled = _pickle(plugins, Path(folder, "plugins")) if plugins else None
        return Experiment(*_native.run_experiment(campaign, plugins.adapted(), pickled))


def _pickle(plugins: Plugins, path: Path) -> Path:
    """Saves the functions for `_worker.py`. Unlike pickle, cloudpickle takes lambdas and those of a notebook."""
    import cloudpickle

    path.write_bytes(pickle.dumps(sys.path) + cloudpickle.dumps(plugins))
    return path


def load_experiment(source: str | PathLike[str]) -> pd.DataFrame:
    """The records of a folder or a file, with a column for each metric. It needs pandas."""
    import pandas as pd

    path = Path(source)
    if path.is_dir():
        plain, packed = path / "records.csv", path / "records.csv.gz"
        path = packed if packed.exists() and not plain.exists() else plain
    # Raises `FileNotFoundError`, where the reader would raise `ValueError`.
    path.stat()
    records = json.loads(_native.read_records(path))
    for record in records:
        for metric in filter(None, record.pop("metrics").split(";")):
            name, _, value = metric.partition("=")
            record[f"metric_{name}" if name in record else name] = float(value)
    return pd.DataFrame(records)
