"""Questions about whole sets of puzzles."""

from __future__ import annotations

import json
from dataclasses import dataclass

from . import _native, _puzzles
from ._native import Puzzle
from ._puzzles import PuzzleLike, PuzzleSet, Variant

HUNT_SECONDS = 60


@dataclass(frozen=True)
class Offender:
    """A puzzle that fails an audit. `index` is its place in the set, from 1."""

    index: int
    id: str | None
    problem: str
    detail: str


@dataclass(frozen=True)
class Audit:
    """`distinct` counts the classes of equivalent puzzles, and `new` the proper ones that the other set lacks."""

    puzzles: int
    unique: int
    minimal: int
    distinct: int
    new: int | None
    new_puzzles: list[Puzzle]
    offenders: list[Offender]


def canon(puzzle: PuzzleLike) -> Puzzle:
    """The least equivalent form (minlex). Two puzzles are the same one in disguise exactly when their forms are equal."""
    return _native.canon(_puzzles.puzzle(puzzle))


def audit(
    puzzles: PuzzleSet,
    *,
    against: PuzzleSet | None = None,
    backend: str = "auto",
    variant: Variant = (),
    timeout: float | None = None,
) -> Audit:
    """Tests a file, a dataset or a list: are its puzzles proper, minimal, all different, and new to another set?"""
    examined = _puzzles.puzzle_set(puzzles, variant)
    known = None if against is None else _puzzles.puzzle_set(against, variant)
    found = json.loads(_native.audit(examined, known, backend, timeout))
    return Audit(
        **{count: found[count] for count in ("puzzles", "unique", "minimal", "distinct", "new")},
        new_puzzles=[examined[place["index"] - 1] for place in found["new_puzzles"] or []],
        offenders=[Offender(each["index"], each.get("id"), each["problem"], each["detail"]) for each in found["offenders"]],
    )


def hunt(
    clues: int = 17,
    *,
    count: int | None = None,
    steps: int | None = None,
    timeout: float | None = None,
    start: PuzzleSet = (),
    seed: int | None = None,
) -> list[Puzzle]:
    """Searches for classic puzzles with at most so many clues, and gives those found by the first of its bounds.

    With no bound it lasts a minute. `start` has proper puzzles to begin from.
    """
    seconds = HUNT_SECONDS if count is None and steps is None and timeout is None else timeout
    return _native.hunt(clues, _puzzles.puzzle_set(start), (count, steps, seconds), _puzzles.seed_or_fresh(seed))
