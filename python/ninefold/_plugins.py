"""A user's functions, in the forms that the engine calls. What they return is checked here, where a mistake can be named."""

from __future__ import annotations

import inspect
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from ._native import Puzzle

Candidates: TypeAlias = list[list[int]]
Backend: TypeAlias = Callable[..., Any]
Brancher: TypeAlias = Callable[[Candidates], "int | tuple[int, int] | None"]
Propagator: TypeAlias = Callable[[Candidates], "Iterable[tuple[int, int]] | None"]
ByName: TypeAlias = dict[str, Callable[..., Any]]


class Search:
    """One run of a backend, as an iterable of flat grids. Its fields say afterwards how it ended."""

    def __init__(self, function: Backend, keywords: set[str], puzzle: Puzzle, seed: int) -> None:
        self.counters: Counter[str] = Counter()
        self.is_complete = False
        self.refusal: str | None = None
        offered = {"seed": seed, "counters": self.counters}
        self._call = partial(function, puzzle, **{name: offered[name] for name in keywords})

    def __iter__(self) -> Iterator[list[int]]:
        try:
            found = self._call()
            if isinstance(found, Iterator):
                yield from map(_flat, found)
            elif found is not None:
                yield _flat(found)
                # One grid says nothing of any others.
                return
        except NotImplementedError as refusal:
            self.refusal = str(refusal) or "the function does not take this puzzle"
        else:
            self.is_complete = True


def _flat(grid: Any) -> list[int]:
    if isinstance(grid, Puzzle | str):
        return (Puzzle(grid) if isinstance(grid, str) else grid).grid
    return [operator.index(value) for row in grid for value in (row if isinstance(row, Iterable) else [row])]


def _cell(cell: Any, candidates: Candidates) -> int:
    if not 0 <= operator.index(cell) < len(candidates):
        raise ValueError(f"there is no cell {cell}: they are numbered from 0 to {len(candidates) - 1}")
    return operator.index(cell)


def _decide(brancher: Brancher, candidates: Candidates) -> tuple[int, int | None] | None:
    # It gets a copy, so that its answer can be checked against the truth whatever it does to its argument.
    decision = brancher([values[:] for values in candidates])
    if decision is None:
        return None
    cell, value = decision if isinstance(decision, Iterable) else (decision, None)
    values = candidates[_cell(cell, candidates)]
    if len(values) < 2 or value not in [None, *values]:
        raise ValueError(f"the decision {decision} does not split the candidates of its cell, {values}")
    return cell, value


def _prune(propagator: Propagator, candidates: Candidates) -> list[tuple[int, int]]:
    removals = propagator([values[:] for values in candidates]) or ()
    return [(cell, value) for cell, value in removals if value in candidates[_cell(cell, candidates)]]


@dataclass(frozen=True)
class Plugins:
    backends: Mapping[str, Backend]
    branchers: Mapping[str, Brancher]
    propagators: Mapping[str, Propagator]

    def __bool__(self) -> bool:
        return bool(self.backends or self.branchers or self.propagators)

    def adapted(self) -> tuple[ByName, ByName, ByName]:
        """Each function as the engine calls it."""

        def wanted(function: Backend) -> set[str]:
            return {"seed", "counters"} & set(list(inspect.signature(function).parameters)[1:])

        return (
            {name: partial(Search, function, wanted(function)) for name, function in self.backends.items()},
            {name: partial(_decide, function) for name, function in self.branchers.items()},
            {name: partial(_prune, function) for name, function in self.propagators.items()},
        )
