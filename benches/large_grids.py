"""Times the first solution of large grids beside Kissat and CaDiCaL, in turns, on one thread each.

docs/performance.md has the method. The solver `cp-sat` needs `pip install ortools`.
"""

import argparse
import csv
import json
import math
import random
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

LIMIT = 10.0
Candidates = list[list[int]]


@dataclass
class Trial:
    ninefold: str
    kissat: str
    earlier: str | None
    path: Path
    number: int
    grid: list[int]
    seed: int

    @property
    def is_latin(self) -> bool:
        return "latin" in self.path.name

    def houses(self, cell: int) -> list[tuple[str, int]]:
        side = math.isqrt(len(self.grid))
        (row, column), box = divmod(cell, side), math.isqrt(side)
        return [("row", row), ("column", column), ("box", row // box * box + column // box)][: 2 if self.is_latin else 3]

    def left_by_givens(self) -> Candidates:
        used = {(house, value) for cell, value in enumerate(self.grid) for house in self.houses(cell)}
        values = range(1, math.isqrt(len(self.grid)) + 1)
        return [
            [given] if given else [value for value in values if all((house, value) not in used for house in self.houses(cell))]
            for cell, given in enumerate(self.grid)
        ]

    def groups(self, candidates: Candidates) -> list[list[int]]:
        """The candidates, numbered from 1, in sets of which exactly one is true."""
        groups: dict[object, list[int]] = defaultdict(list)
        pairs = ((cell, value) for cell, values in enumerate(candidates) for value in values)
        for number, (cell, value) in enumerate(pairs, 1):
            for key in [cell, *((house, value) for house in self.houses(cell))]:
                groups[key].append(number)
        return list(groups.values())

    def ask(self, program: str, *arguments: str) -> tuple[float, str]:
        flags = ["--threads", "1", "--quiet", "--seed", str(self.seed), *(["--variant", "latin"] if self.is_latin else [])]
        return timed([program, *arguments, *flags], " ".join(map(str, self.grid)))


def timed(command: list[str], text: str) -> tuple[float, str]:
    """The seconds of a whole process, which are infinite past the limit, and its output."""
    started = time.perf_counter()
    try:
        output = subprocess.run(command, input=text, capture_output=True, text=True, timeout=LIMIT, check=False).stdout
    except subprocess.TimeoutExpired:
        return math.inf, ""
    return time.perf_counter() - started, output


def ours(trial: Trial, program: str, backend: str) -> float:
    seconds, output = trial.ask(program, "solve", "--backend", backend)
    if seconds < math.inf:
        solution = [int(value) for value in output.split()]
        groups = trial.groups([[value] for value in solution])
        kept = all(given in (0, value) for given, value in zip(trial.grid, solution, strict=True))
        assert kept and all(len(group) == 1 for group in groups), "a wrong solution"
    return seconds


def earlier(trial: Trial) -> float:
    assert trial.earlier, "the solver `earlier` needs --earlier"
    return ours(trial, trial.earlier, "auto")


def sat_solver(trial: Trial, program: str, candidates: Candidates) -> float:
    groups = trial.groups(candidates)
    clauses = groups + [[-a, -b] for a, b in sorted({pair for group in groups for pair in combinations(group, 2)})]
    lines = [f"p cnf {sum(map(len, candidates))} {len(clauses)}", *(" ".join(map(str, [*clause, 0])) for clause in clauses)]
    seconds, output = timed([program, "-q", "-n", f"--seed={trial.seed}"], "\n".join(lines) + "\n")
    assert seconds == math.inf or output.startswith("s SATISFIABLE"), output
    return seconds


def propagated_cadical(trial: Trial) -> float:
    seconds, output = trial.ask(trial.ninefold, "propagate", "--scheme", "hacb", "--format", "json")
    return seconds + sat_solver(trial, "cadical", json.loads(output)["candidates"])


def cp_sat(trial: Trial) -> float:
    from ortools.sat.python import cp_model

    model, solver, candidates = cp_model.CpModel(), cp_model.CpSolver(), trial.left_by_givens()
    variables = [model.new_bool_var("") for values in candidates for _ in values]
    for group in trial.groups(candidates):
        model.add_exactly_one(variables[number - 1] for number in group)
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LIMIT
    solver.parameters.random_seed = trial.seed
    started = time.perf_counter()
    status = solver.solve(model)
    return time.perf_counter() - started if status == cp_model.OPTIMAL else math.inf


SOLVERS: dict[str, Callable[[Trial], float]] = {
    "auto": lambda trial: ours(trial, trial.ninefold, "auto"),
    "kissat": lambda trial: sat_solver(trial, trial.kissat, trial.left_by_givens()),
    "cadical": lambda trial: sat_solver(trial, "cadical", trial.left_by_givens()),
    "earlier": earlier,
    "cp-sat": cp_sat,
    "hacb+cadical": propagated_cadical,
    "varisat": lambda trial: ours(trial, trial.ninefold, "sat"),
}


def equivalent_form(grid: list[int], is_latin: bool, rng: random.Random) -> list[int]:
    """Relabels the values, shuffles the rows and the columns as far as the boxes allow, and may transpose."""
    side = math.isqrt(len(grid))
    box = 1 if is_latin else math.isqrt(side)
    labels = [0, *rng.sample(range(1, side + 1), side)]
    rows, columns = (
        [step * (band * box + line) for band in rng.sample(range(side // box), side // box) for line in rng.sample(range(box), box)]
        for step in rng.sample([side, 1], 2)
    )
    return [labels[grid[row + column]] for row in rows for column in columns]


def record(run: int, trial: Trial, solver: str, seconds: float) -> dict[str, object]:
    """A row of an experiment's records. Each form counts as a puzzle of its own."""
    is_solved, side = seconds <= LIMIT, math.isqrt(len(trial.grid))
    puzzle = {"suite": trial.path.stem, "puzzle": trial.number, "id": "", "side": side, "clues": sum(map(bool, trial.grid))}
    task = {"group": "", "task": "first", "timing": "latency", "config": solver, "used": solver, "repeat": 1, "seed": trial.seed}
    outcome = {"limit": LIMIT, "outcome": "solved" if is_solved else "timeout", "seconds": min(seconds, LIMIT)}
    return {"format": 1, "run": run, **puzzle, **task, **outcome, "solutions": int(is_solved), "metrics": "", "note": ""}


def trials_of(path: Path, args: argparse.Namespace) -> list[Trial]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip() and line[0] != "#"]
    trials: list[Trial] = []
    for seed in args.seeds:
        rng = random.Random(seed)
        for line in lines:
            grid = equivalent_form([int(value) for value in line.split()], "latin" in path.name, rng)
            trials.append(Trial(args.ninefold, args.kissat, args.earlier, path, len(trials) + 1, grid, seed))
    return trials


def summary(times: tuple[float, ...]) -> str:
    par2 = statistics.mean(seconds if seconds <= LIMIT else 2 * LIMIT for seconds in times)
    return f"{par2:.3f} s, {sum(seconds <= LIMIT for seconds in times)} solved"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ninefold")
    parser.add_argument("sets", nargs="+", type=Path, help="a puzzle a line; a name with `latin` in it has no boxes")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--solvers", nargs="+", choices=SOLVERS, default=list(SOLVERS)[:3])
    parser.add_argument("--kissat", default="kissat", help="the program, if it is not on the path")
    parser.add_argument("--earlier", help="another build of ninefold, for the solver `earlier`")
    parser.add_argument("--records", type=Path, help="where to write records for `ninefold experiment report`")
    args = parser.parse_args()
    print(f"| Set | Runs | {' | '.join(args.solvers)} |\n|---|--:|{'--:|' * len(args.solvers)}")
    runs: list[tuple[Trial, str, float]] = []
    for path in args.sets:
        trials = trials_of(path, args)
        rows = [[SOLVERS[name](trial) for name in args.solvers] for trial in trials]
        print(f"| {path.stem} | {len(trials)} | {' | '.join(map(summary, zip(*rows, strict=True)))} |", flush=True)
        for trial, row in zip(trials, rows, strict=True):
            runs.extend((trial, name, seconds) for name, seconds in zip(args.solvers, row, strict=True))
    if args.records:
        records = [record(number, *run) for number, run in enumerate(runs, 1)]
        with args.records.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(records[0]))
            writer.writeheader()
            writer.writerows(records)


if __name__ == "__main__":
    main()
