"""Solving and counting."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, overload

from . import _native, _puzzles
from ._native import Puzzle
from ._puzzles import PuzzleLike, Variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Answer:
    """`status` is `solved`, `unique`, `multiple`, `unsolvable`, `unsupported`, or after a timeout `unknown`."""

    status: str
    solution: list[Any] | None
    second_solution: list[Any] | None
    backend: str
    seconds: float
    counters: dict[str, int]
    reason: str | None


@dataclass(frozen=True, eq=False)
class Answers:
    """A status for each grid of a batch, and the solutions in the batch's shape, with zeros where there is none."""

    status: NDArray[np.object_]
    solution: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.status)


@dataclass(frozen=True)
class Count:
    """The solutions seen: all of them if `exact`, and a lower bound if not."""

    count: int
    exact: bool
    backend: str
    seconds: float
    counters: dict[str, int]
    reason: str | None


def _fields(kind: type[Answer | Count], text: str) -> dict[str, Any]:
    """Those fields of a native answer that `kind` has."""
    found = json.loads(text)
    return {field.name: found[field.name] for field in fields(kind)}


def _is_batch(source: object) -> bool:
    """Whether it has three dimensions, as an array or as nested lists."""
    if hasattr(source, "ndim"):
        return bool(source.ndim == 3)
    for _ in range(2):
        source = source[0] if isinstance(source, list | tuple) and source else None
    return isinstance(source, list | tuple) or getattr(source, "ndim", 0) == 1


@overload
def solve(
    puzzle: Puzzle | str | Sequence[int] | Sequence[Sequence[int]],
    *,
    backend: str = ...,
    unique: bool = ...,
    variant: Variant = ...,
    timeout: float | None = ...,
    seed: int = ...,
) -> Answer: ...
@overload
def solve(
    puzzle: NDArray[Any] | Sequence[Sequence[Sequence[int]]],
    *,
    backend: str = ...,
    unique: bool = ...,
    variant: Variant = ...,
    timeout: float | None = ...,
    seed: int = ...,
    threads: int | None = ...,
) -> Answer | Answers: ...
def solve(
    puzzle: Any,
    *,
    backend: str = "auto",
    unique: bool = False,
    variant: Variant = (),
    timeout: float | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Answer | Answers:
    """Finds a solution, and with `unique` proves it the only one. `timeout` is in seconds, for each puzzle.

    An array of shape (n, side, side) is a batch: it gives `Answers`, and runs on all cores unless `threads` says otherwise.
    """
    if not _is_batch(puzzle):
        found = _native.answer(_puzzles.puzzle(puzzle, variant), backend, (False, 2 if unique else 1), timeout, seed)
        return Answer(**_fields(Answer, found))
    import numpy as np

    grids = _puzzles.as_grids(puzzle, 3)
    batch = grids.tobytes(), _puzzles.puzzle(np.zeros(grids.shape[1:], np.uint8), variant)
    solutions, statuses, words = _native.solve_grids(batch, backend, unique, timeout, seed, threads or os.cpu_count() or 1)
    status = np.array(words, dtype=object)[np.frombuffer(statuses, np.uint8)]
    return Answers(status, np.frombuffer(solutions, np.uint8).reshape(grids.shape).copy())


def count(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    backend: str = "auto",
    variant: Variant = (),
    timeout: float | None = None,
    seed: int = 0,
) -> Count:
    """Counts the solutions, and stops at `limit` if there is one."""
    return Count(**_fields(Count, _native.answer(_puzzles.puzzle(puzzle, variant), backend, (True, limit), timeout, seed)))


def solutions(
    puzzle: PuzzleLike, *, backend: str = "auto", variant: Variant = (), timeout: float | None = None, seed: int = 0
) -> Iterator[list[Any]]:
    """Each solution as a flat list, as it is found. It ends only when there is no other, and otherwise raises an error.

    `timeout` counts from this call, the reader's own time included.
    """
    return _native.Solutions(_puzzles.puzzle(puzzle, variant), backend, timeout, seed)
