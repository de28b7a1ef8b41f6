"""Figures, tables, paired tests and puzzles from an experiment's records. The keywords are the flags of the commands."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from . import _native
from ._native import Puzzle
from ._puzzles import names

Location: TypeAlias = str | PathLike[str]
Words: TypeAlias = str | Sequence[str]


@dataclass(frozen=True, repr=False)
class Table:
    """Rows by column name, which `pandas.DataFrame` takes. A value is `None` if there is none, or it is not finite."""

    rows: list[dict[str, Any]]
    text: str

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Figure:
    """The plotted numbers, and the picture, which draws itself in Jupyter."""

    numbers: Table
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Comparison:
    """A against B on one suite. `ratio` is the geometric mean of A over B, with its 95% interval and Wilcoxon's `p`."""

    suite: str
    part: str | None
    a: str
    b: str
    metric: str
    pairs: int
    ratio: float | None
    low: float | None
    high: float | None
    p: float | None
    p_holm: float | None
    a_lower: int
    b_lower: int
    timeouts: int
    left_out: int


def _filled(kind: str, source: Location, out: Location | None, **order: object) -> Table:
    # Raises `FileNotFoundError`, where the reader would raise `ValueError`.
    Path(source).stat()
    rows, text = _native.fill_order(
        kind, source, json.dumps({key: value for key, value in order.items() if value is not None}), out
    )
    return Table([json.loads(row) for row in rows.split("\n") if row], text)


def plot(
    source: Location,
    x: str,
    y: str,
    *,
    out: Location | None = None,
    series: str | None = None,
    panels: str | None = None,
    filter: Words = (),
    stat: str | float | None = None,
    x_scale: str | None = None,
    y_scale: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    title: str | None = None,
    width: str | None = None,
    height: str | None = None,
) -> Figure:
    """Draws a measure against any column. `out` ends in .pdf, .svg or .png, and gets the numbers beside it as CSV."""
    order = {"x": x, "y": y, "series": series, "panels": panels, "filter": names(filter), "stat": stat}
    order |= {"x_scale": x_scale, "y_scale": y_scale, "x_label": x_label, "y_label": y_label, "title": title}
    order |= {"width": width, "height": height}
    with TemporaryDirectory() as folder:
        shown = Path(folder, "figure.svg")
        numbers = _filled("plot", source, shown, **order)
        if out is not None:
            _filled("plot", source, out, **order)
        return Figure(numbers, shown.read_text(encoding="utf-8"))


def table(
    source: Location,
    *,
    rows: Words = (),
    columns: str | None = None,
    metric: Words = (),
    filter: Words = (),
    stat: str | float | None = None,
    interval: bool = False,
    best: str | None = None,
    title: str | None = None,
    out: Location | None = None,
) -> Table:
    """A statistic of any measures, by default of time by backend and suite. `out` ends in .tex, .md or .csv."""
    lists = {"rows": names(rows), "metric": names(metric), "filter": names(filter)}
    return _filled("table", source, out, columns=columns, stat=stat, interval=interval, best=best, title=title, **lists)


def compare(
    source: Location,
    a: str | None = None,
    b: str | None = None,
    *,
    metric: str | None = None,
    by: str | None = None,
    filter: Words = (),
    out: Location | None = None,
) -> list[Comparison]:
    """Paired tests of A against B, or of every pair, for each suite. `by` splits the suites, and fills in `part`."""
    rows = _filled("compare", source, out, a=a, b=b, metric=metric, by=by, filter=names(filter)).rows
    known = {field.name for field in fields(Comparison)}
    parts = [next((value for key, value in row.items() if key not in known), None) for row in rows]
    return [Comparison(part=part, **{key: row[key] for key in known & row.keys()}) for part, row in zip(parts, rows, strict=True)]


def experiment_puzzles(source: Location, *, outcome: Words = (), filter: Words = ()) -> list[Puzzle]:
    """The puzzles behind some records, such as those with the outcome `timeout`."""
    outcomes = [f"outcome={'|'.join(names(outcome))}"] if outcome else []
    return _native.experiment_puzzles(fspath(source), names(filter) + outcomes)
