"""Questions about a puzzle that may have many solutions. They raise `TimeoutError` if time runs out with no answer."""

import json
from dataclasses import dataclass

from . import _native, _puzzles
from ._puzzles import PuzzleLike, Variant


@dataclass(frozen=True)
class TrueCandidates:
    """For each cell, the values that it has in some solution, and the solutions that have each, up to the cap."""

    candidates: list[list[int]]
    counts: list[list[int]]


@dataclass(frozen=True)
class Estimate:
    """A number of solutions with its 95% interval. `log10` has the logarithms of all three, which never overflow."""

    estimate: float
    low: float
    high: float
    log10: list[float]
    exact: bool
    rough: bool
    samples: int


def candidates(puzzle: PuzzleLike, *, counts: int = 1, variant: Variant = (), timeout: float | None = None) -> TrueCandidates:
    """The true candidates, with their solutions counted up to `counts`. With no solution, each cell has none."""
    return TrueCandidates(**json.loads(_native.candidates(_puzzles.puzzle(puzzle, variant), counts, timeout)))


def estimate(
    puzzle: PuzzleLike, *, samples: int = 10_000, variant: Variant = (), timeout: float | None = None, seed: int = 0
) -> Estimate:
    """Estimates the number of solutions from random paths of the search. A few solutions are counted exactly."""
    (mean, low, high), log10, (exact, rough), taken = _native.estimate(_puzzles.puzzle(puzzle, variant), samples, timeout, seed)
    return Estimate(mean, low, high, log10, exact, rough, taken)
