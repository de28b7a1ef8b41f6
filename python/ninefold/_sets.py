"""Questions about whole sets of puzzles."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _native, _puzzles
from ._native import Puzzle
from ._puzzles import PuzzleLike, PuzzleSet, Variant

HUNT_SECONDS = 60
GROUPINGS = ("grid", "pattern")


@dataclass(frozen=True)
class Offender:
    """A puzzle that fails an audit. `index` is its place in the set, from 1."""

    index: int
    id: str | None
    problem: str
    detail: str


@dataclass(frozen=True)
class Audit:
    """`distinct` counts the classes of equivalent puzzles, and `new` the proper ones that the other set lacks.

    `groups` has, for each kind of grouping that was asked for, the puzzles of each group, the largest group first.
    """

    puzzles: int
    unique: int
    minimal: int
    distinct: int
    new: int | None
    new_puzzles: list[Puzzle]
    offenders: list[Offender]
    groups: dict[str, list[list[Puzzle]]] = field(default_factory=dict)


def canon(puzzle: PuzzleLike, *, variant: Variant = ()) -> Puzzle:
    """The least equivalent form (minlex). Two puzzles are the same one in disguise exactly when their forms are equal."""
    return _native.canon(_puzzles.puzzle(puzzle, variant))[0]


def automorphisms(puzzle: PuzzleLike, *, variant: Variant = ()) -> int:
    """The moves of the cells that give the same puzzle again after some relabelling, the identity included."""
    return _native.canon(_puzzles.puzzle(puzzle, variant))[1]


def audit(
    puzzles: PuzzleSet,
    *,
    against: PuzzleSet | None = None,
    clues: int | None = None,
    group_by: str | Sequence[str] = (),
    backend: str = "auto",
    variant: Variant = (),
    timeout: float | None = None,
) -> Audit:
    """Tests a file, a dataset or a list: are its puzzles proper, minimal, all different, and new to another set?

    With `clues`, any other number of them is an offence. `group_by` takes `"grid"`, `"pattern"` or both.
    """
    kinds = _puzzles.names(group_by)
    if not set(kinds) <= set(GROUPINGS):
        raise ValueError(f"a set can be grouped by {' and by '.join(GROUPINGS)}, not by {group_by!r}")
    examined = _puzzles.puzzle_set(puzzles, variant)
    known = None if against is None else _puzzles.puzzle_set(against, variant)
    found = json.loads(_native.audit(examined, known, (clues, "grid" in kinds, "pattern" in kinds), backend, timeout))
    return Audit(
        **{count: found[count] for count in ("puzzles", "unique", "minimal", "distinct", "new")},
        new_puzzles=[examined[place["index"] - 1] for place in found["new_puzzles"] or []],
        offenders=[Offender(each["index"], each.get("id"), each["problem"], each["detail"]) for each in found["offenders"]],
        groups={kind: [[examined[at - 1] for at in group["puzzles"]] for group in found[f"by_{kind}"]] for kind in kinds},
    )


def hunt(
    clues: int | None = None,
    *,
    size: int = 9,
    variant: Variant = (),
    count: int | None = None,
    steps: int | None = None,
    timeout: float | None = None,
    start: PuzzleSet = (),
    seed: int | None = None,
    rating: tuple[float, float] | None = None,
) -> list[Puzzle]:
    """Searches for puzzles with at most so many clues, and gives those found by the first of its bounds.

    `clues` is 17 for classic puzzles, and for others a find is then one with fewer than any before it.
    With a `rating` such as `(10, 12)` in place of `clues`, it searches towards harder puzzles.
    With no bound it lasts a minute. `start` has proper puzzles to begin from.
    """
    seconds = HUNT_SECONDS if count is None and steps is None and timeout is None else timeout
    rules, starts = _puzzles.empty(size, variant), _puzzles.puzzle_set(start, variant)
    return _native.hunt(rules, (clues, rating), starts, (count, steps, seconds), _puzzles.seed_or_fresh(seed))
