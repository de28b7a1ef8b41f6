"""A constraint-programming research toolkit for Sudoku.

>>> import ninefold
>>> ninefold.solve("12343412214343..").solution[-2:]
[2, 1]
"""

from ._analysis import (
    Backdoors,
    Candidate,
    Grade,
    Minimized,
    Propagation,
    RedundantRules,
    Step,
    backdoors,
    explain,
    grade,
    hint,
    minimize,
    propagate,
    redundant,
    redundant_rules,
)
from ._experiments import Experiment, load_experiment, run_experiment
from ._grids import Fewest, Scanned, Unavoidable, fewest, scan, unavoidable
from ._native import ImproperPuzzle, Puzzle
from ._orders import Comparison, Figure, Table, compare, experiment_puzzles, plot, table
from ._puzzles import PuzzleLike, generate, puzzle, read
from ._sets import Audit, Offender, audit, automorphisms, canon, hunt
from ._solving import Answer, Answers, Count, count, solutions, solve
from ._unfinished import Estimate, TrueCandidates, candidates, estimate
from ._writing import convert, export

__all__ = [
    "Answer",
    "Answers",
    "Audit",
    "Backdoors",
    "Candidate",
    "Comparison",
    "Count",
    "Estimate",
    "Experiment",
    "Fewest",
    "Figure",
    "Grade",
    "ImproperPuzzle",
    "Minimized",
    "Offender",
    "Propagation",
    "Puzzle",
    "PuzzleLike",
    "RedundantRules",
    "Scanned",
    "Step",
    "Table",
    "TrueCandidates",
    "Unavoidable",
    "audit",
    "automorphisms",
    "backdoors",
    "candidates",
    "canon",
    "compare",
    "convert",
    "count",
    "estimate",
    "experiment_puzzles",
    "explain",
    "export",
    "fewest",
    "generate",
    "grade",
    "hint",
    "hunt",
    "load_experiment",
    "minimize",
    "plot",
    "propagate",
    "puzzle",
    "read",
    "redundant",
    "redundant_rules",
    "run_experiment",
    "scan",
    "solutions",
    "solve",
    "table",
    "unavoidable",
]
