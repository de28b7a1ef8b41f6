"""Questions about a puzzle beyond its solutions.

All but `propagate` raise `ImproperPuzzle` unless it has exactly one solution, and `TimeoutError` if time runs out first.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from . import _native, _puzzles
from ._native import Puzzle
from ._puzzles import PuzzleLike, Variant

Moves: TypeAlias = Mapping[str, int] | Iterable[tuple[str, int]]


@dataclass(frozen=True)
class Propagation:
    """What a scheme leaves in each cell, and the grid as far as it is fixed."""

    solved: bool
    contradiction: bool
    candidates_left: int
    candidates: list[list[int]]
    grid: list[Any]


@dataclass(frozen=True)
class Minimized:
    """A proper puzzle with fewer clues. `reason` says why the work stopped early, if it did."""

    puzzle: Puzzle
    clues: int
    removed: list[str]
    exact: bool
    lower_bound: int | None
    reason: str | None
    removed_rules: list[int] = field(default_factory=list)
    shorter_rules: dict[int, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class RedundantRules:
    """The places in `Puzzle.rules` of the rules that can go, and the shorter form of each line that has one."""

    rules: list[int]
    shorter: dict[int, dict[str, Any]]


@dataclass(frozen=True)
class Backdoors:
    """The size and the number of the smallest sets of cells whose values let a scheme finish, and the first of them."""

    size: int
    count: int
    example: list[str]


@dataclass(frozen=True)
class Grade:
    """`rating` is on Sudoku Explainer's scale, `level` is from 1 to 5, and `schemes` solve it with no search."""

    rating: float
    rating_is_bound: bool
    hardest: str | None
    level: int
    level_name: str
    schemes: list[str]
    human_score: float
    rating_to_first_placement: float | None = None
    rating_of_first_step: float | None = None
    trial_depth: int | None = None


class Candidate(NamedTuple):
    """A value in a cell such as `r2c4`."""

    cell: str
    value: int


@dataclass(frozen=True)
class Step:
    """One deduction, with its reason in words. `where` says where to look, without saying for what.

    `outline` is the same as `text`, except that it has a nested chain in full, as a tree.
    """

    technique: str
    rating: float
    placements: list[Candidate]
    eliminations: list[Candidate]
    text: str
    where: str = ""
    outline: str = ""


def propagate(puzzle: PuzzleLike, scheme: str, *, variant: Variant = (), timeout: float | None = None) -> Propagation:
    """Applies a scheme such as `hac` or `fc+shave` until nothing changes."""
    return Propagation(**json.loads(_native.propagate(_puzzles.puzzle(puzzle, variant), scheme, timeout)))


def redundant(puzzle: PuzzleLike, *, scheme: str | None = None, variant: Variant = (), timeout: float | None = None) -> list[str]:
    """The cells whose clues can go, any one alone."""
    return _native.redundant(_puzzles.puzzle(puzzle, variant), scheme, timeout)


def redundant_rules(
    puzzle: PuzzleLike, *, scheme: str | None = None, variant: Variant = (), timeout: float | None = None
) -> RedundantRules:
    """The cages, lines, dots and other rules that can go or be shorter, any one alone."""
    found = json.loads(_native.redundant_rules(_puzzles.puzzle(puzzle, variant), scheme, timeout))
    return RedundantRules(found["rules"], dict(found["shorter"]))


def minimize(
    puzzle: PuzzleLike,
    *,
    exact: bool = False,
    rules: bool = False,
    shorten: bool = False,
    scheme: str | None = None,
    symmetry: str = "none",
    variant: Variant = (),
    timeout: float | None = None,
    seed: int = 0,
) -> Minimized:
    """Removes clues until no more can go, or with `exact` finds the smallest proper sub-puzzle.

    With `rules` it then removes rules too, and with `shorten` it cuts the lines that are left.
    """
    ways = (exact, rules, shorten)
    reduced, text = _native.minimize(_puzzles.puzzle(puzzle, variant), ways, scheme, symmetry, timeout, seed)
    found = json.loads(text)
    return Minimized(reduced, shorter_rules=dict(found.pop("shorter_rules")), **found)


def backdoors(puzzle: PuzzleLike, scheme: str = "fci", *, variant: Variant = (), timeout: float | None = None) -> Backdoors:
    """The fewest cells that, given their true values, leave a scheme nothing to search for."""
    return Backdoors(**json.loads(_native.backdoors(_puzzles.puzzle(puzzle, variant), scheme, timeout)))


def grade(puzzle: PuzzleLike, *, variant: Variant = (), timeout: float | None = None) -> Grade:
    """Says how hard a puzzle is. If the time ends while it is rated, `rating` is the hardest step so far, as a bound."""
    return Grade(**json.loads(_native.grade(_puzzles.puzzle(puzzle, variant), timeout)))


def _steps(text: str) -> list[Step]:
    steps = json.loads(text)
    for step in steps:
        for key in ("placements", "eliminations"):
            step[key] = [Candidate(**each) for each in step[key]]
    return [Step(**step) for step in steps]


def explain(puzzle: PuzzleLike, *, variant: Variant = (), timeout: float | None = None) -> list[Step]:
    """Every step to the solution, each the easiest at its turn."""
    return _steps(_native.explain(_puzzles.puzzle(puzzle, variant), timeout))


def hint(
    puzzle: PuzzleLike,
    *,
    enter: Moves = (),
    remove: Moves = (),
    techniques: str = "all",
    variant: Variant = (),
    timeout: float | None = None,
) -> Step | None:
    """The easiest step once a player has made some moves, such as `enter={"r1c2": 5}`. A mistake is pointed out first.

    It is `None` if the grid is full.
    """
    moves = [list(each.items() if isinstance(each, Mapping) else each) for each in (enter, remove)]
    return next(iter(_steps(_native.hint(_puzzles.puzzle(puzzle, variant), moves, techniques, timeout))), None)
