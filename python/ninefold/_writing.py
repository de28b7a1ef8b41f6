"""Puzzles in other formats, and as models for other solvers."""

from typing import Literal, overload

from . import _native, _puzzles
from ._puzzles import PuzzleLike, PuzzleSet, Variant


@overload
def convert(  # type: ignore[overload-overlap]
    puzzles: PuzzleSet,
    to: Literal["png", "pdf"],
    *,
    title: str = ...,
    paper: str = ...,
    variant: Variant = ...,
    timeout: float | None = ...,
) -> bytes: ...
@overload
def convert(
    puzzles: PuzzleSet, to: str, *, title: str = ..., paper: str = ..., variant: Variant = ..., timeout: float | None = ...
) -> str: ...
def convert(
    puzzles: PuzzleSet, to: str, *, title: str = "Sudoku", paper: str = "a4", variant: Variant = (), timeout: float | None = None
) -> str | bytes:
    """A puzzle or a set in any format of `ninefold convert`: text, or bytes for `png` and for a `pdf` booklet.

    A booklet has the `title`, and its `paper` is `a4` or `letter`.
    """
    written = _native.convert(_puzzles.puzzle_set(puzzles, variant), to.lower(), title, paper, timeout)
    return written if to.lower() in ("png", "pdf") else written.decode()


def export(
    puzzle: PuzzleLike,
    to: str,
    *,
    encoding: str | None = None,
    amo: str | None = None,
    simplify: bool = False,
    variant: Variant = (),
    timeout: float | None = None,
) -> str:
    """The model as other solvers read it: `cnf`, `lp`, `mzn` or `dot`."""
    return _native.export(_puzzles.puzzle(puzzle, variant), to, (encoding, amo), simplify, timeout)
