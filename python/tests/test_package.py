import doctest
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import ninefold
import numpy as np
import pytest

EXAMPLE = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
SOLUTION = [int(digit) for digit in "258736941619824357437915268395271486762498135841653729184369572576142893923587614"]
GENEROUS = "004300209005009001070060043006002087190007400050083000600000105003508690042910300"
GRID = np.array([int(symbol) for symbol in EXAMPLE.replace(".", "0")]).reshape(9, 9)
COMMAND = Path(sys.executable).with_name("ninefold")
ENDLESS = [
    *["auto", "backtrack", "cp", "sat", "cdcl", "ilp", "coloring", "simd", "dlx", "groebner"],
    *["rules:guess=true", "anneal:patience=endless", "ants:patience=endless"],
]


def endless(backend, **settings):
    """A count that no complete backend can finish, or for a heuristic a grid that it cannot refute."""
    hopeless = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
    blank = "." * (36 if backend == "groebner" else 81)
    return ninefold.count(hopeless if "patience" in backend else blank, backend=backend, **settings)


@pytest.mark.parametrize("form", [EXAMPLE, GRID, GRID.tolist(), GRID.ravel(), GRID.astype(float), np.asfortranarray(GRID)])
def test_any_form_is_solved(form):
    answer = ninefold.solve(form, unique=True)
    assert (answer.status, answer.solution, answer.backend) == ("unique", SOLUTION, "simd")


def test_a_puzzle_with_no_solution_is_an_answer():
    answer = ninefold.solve("11" + "." * 79)
    assert (answer.status, answer.solution) == ("unsolvable", None)


@pytest.mark.parametrize("form", ["", EXAMPLE[1:], GRID + 256, -GRID, GRID / 2, GRID * np.nan, GRID[1:], [[1, 2], [1]], []])
def test_bad_input_is_a_value_error(form):
    with pytest.raises(ValueError):
        ninefold.solve(form)


@pytest.mark.parametrize("settings", [{"backend": "x"}, {"variant": "x"}, {"timeout": 0}, {"timeout": float("nan")}, {"limit": 0}])
def test_bad_settings_are_value_errors(settings):
    with pytest.raises(ValueError):
        ninefold.count(EXAMPLE, **settings)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_keeps_its_order_and_its_shape(threads):
    batch = np.array([GRID, GRID.T, np.zeros((9, 9), int), np.ones((9, 9), int)] * 700)
    answers = ninefold.solve(batch, unique=True, threads=threads)
    assert list(answers.status) == ["unique", "unique", "multiple", "unsolvable"] * 700
    assert answers.solution[-3].T.ravel().tolist() == SOLUTION and not answers.solution[-1].any()
    assert ninefold.solve(batch[:0]).solution.shape == (0, 9, 9)
    assert list(ninefold.solve([GRID.tolist()], variant="diagonal").status) == ["unsolvable"]


def test_other_threads_run_meanwhile():
    solving = threading.Thread(target=endless, args=["auto"], kwargs={"timeout": 1})
    solving.start()
    time.sleep(0.05)
    assert solving.is_alive()
    solving.join()


@pytest.mark.parametrize("backend", ENDLESS)
def test_timeouts_and_ctrl_c_stop_every_backend(backend):
    cut = endless(backend, timeout=0.2)
    assert not cut.exact and "time limit" in cut.reason
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(backend)
    assert ninefold.count("." * 16).count == 288


def test_analysis():
    assert len(ninefold.redundant(GENEROUS)) == 28
    least = ninefold.minimize(GENEROUS, exact=True)
    assert least.exact and least.clues == 35 - len(least.removed) and ninefold.redundant(least.puzzle) == []
    assert ninefold.propagate(EXAMPLE, "hac").grid == SOLUTION
    assert ninefold.grade(EXAMPLE).level == 2
    placed = [placed for step in ninefold.explain(EXAMPLE) for placed in step.placements]
    assert len(placed) == EXAMPLE.count(".") and ("r1c3", 8) in placed
    with pytest.raises(ninefold.ImproperPuzzle, match="more than one"):
        ninefold.grade("." * 81)


def test_the_generator_agrees_with_the_command():
    printed = subprocess.check_output([COMMAND, "generate", "--count", "3", "--level", "3", "--seed", "5"], text=True)
    assert [str(puzzle) for puzzle in ninefold.generate(3, level=3, seed=5)] == printed.split()
    with pytest.raises(ValueError, match="at least 17"):
        ninefold.generate(clues=16)
    with pytest.raises(TimeoutError):
        ninefold.generate(clues=17, timeout=0.05)


def test_a_puzzle_draws_itself_and_can_be_pickled():
    killer = ninefold.read("killer")[0]
    assert pickle.loads(pickle.dumps(killer)) == killer != ninefold.puzzle(killer.grid)
    titled = ninefold.puzzle(f'{{"id": "<b>&", "puzzle": "{EXAMPLE}"}}')
    assert "<b>&" in ElementTree.fromstring(titled._repr_svg_()).itertext()
    with pytest.raises(FileNotFoundError):
        ninefold.read("missing.txt")


def test_an_experiment_loads_into_pandas(tmp_path):
    (tmp_path / "study.toml").write_text('backends = ["cp", "sat"]\nsuites = [{ input = "easy", first = 3, name = "=NA" }]')
    done = ninefold.run_experiment(tmp_path / "study.toml", tmp_path / "out")
    records = done.records()
    assert not done.alarms and records.groupby("config").size().to_dict() == {"cp": 3, "sat": 3}
    assert set(records.suite) == {"=NA"} and records.nodes.count() == 3


def test_the_examples_of_the_manual_hold(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(re.findall("```pycon\n(.*?)```", page, re.DOTALL)), {}, "", None, 0)
    assert examples.examples and doctest.DocTestRunner().run(examples).failed == 0


def test_a_board_has_its_true_values():
    puzzle = ninefold.puzzle(".Shape~2x3~0-2.NoBoxes.~R1C1_0~R1C2_2~R2C1_2")
    assert (puzzle.shape, puzzle.grid) == ((2, 3), [0, 2, None, 2, None, None])
    assert ninefold.solve(puzzle).solution == next(ninefold.solutions(puzzle)) == [0, 2, 1, 2, 1, 0]
    assert ninefold.Candidate("r2c3", 0) in [entry for step in ninefold.explain(puzzle) for entry in step.placements]
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_an_unfinished_puzzle_has_candidates_and_an_estimate():
    found = ninefold.candidates("12343412........", counts=3)
    assert (found.candidates[8], found.counts[8], found.counts[0]) == ([2, 4], [2, 2], [3])
    estimate = ninefold.estimate("." * 36, samples=2000)
    assert estimate.low < estimate.estimate < estimate.high and abs(estimate.estimate / 28_200_960 - 1) < 0.1


def test_rules_can_be_redundant():
    puzzle = ninefold.puzzle('{"puzzle": "12343412214343..", "rules": [{"type": "even", "cell": "r4c3"}]}')
    assert len(puzzle.rules) == 1 and ninefold.redundant_rules(puzzle).rules == [0]
    reduced = ninefold.minimize(puzzle, rules=True)
    assert len(reduced.puzzle.rules) + len(reduced.removed_rules) == 1
    assert ninefold.redundant_rules(reduced.puzzle).rules == []
