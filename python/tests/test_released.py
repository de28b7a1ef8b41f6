"""Every name, keyword and field of the package at release 6d61d9b. These calls are never edited: a new release adds its own."""

import dataclasses
import pickle
import subprocess
import sys

import ninefold
import numpy as np
import pytest

PROPER = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
SOLUTION = [int(digit) for digit in "258736941619824357437915268395271486762498135841653729184369572576142893923587614"]
GENEROUS = "004300209005009001070060043006002087190007400050083000600000105003508690042910300"
FIELDS = {
    "Answer": "status solution second_solution backend seconds counters reason",
    "Answers": "status solution",
    "Count": "count exact backend seconds counters reason",
    "Experiment": "folder summary alarms",
    "Grade": "rating rating_is_bound hardest level level_name schemes human_score",
    "Minimized": "puzzle clues removed exact lower_bound reason",
    "Propagation": "solved contradiction candidates_left candidates grid",
    "Step": "technique rating placements eliminations text",
}
COLUMNS = "format run suite puzzle id side clues group task timing config used repeat seed limit outcome seconds solutions note"


def test_types_keep_their_fields_in_order():
    for name, fields in FIELDS.items():
        kind = getattr(ninefold, name)
        assert [field.name for field in dataclasses.fields(kind)][: len(fields.split())] == fields.split()
        assert kind(*fields.split())
    assert ninefold.Candidate(cell="r1c1", value=2) == ("r1c1", 2)
    assert issubclass(ninefold.ImproperPuzzle, ValueError)
    assert {*FIELDS, "Candidate", "ImproperPuzzle", "Puzzle", "PuzzleLike"} <= set(ninefold.__all__)


def test_puzzles(tmp_path):
    (tmp_path / "set.csv").write_text(f"id,puzzle,level\nmine,{PROPER},easy\n")
    [read] = ninefold.read(source=tmp_path / "set.csv", variant=())
    assert (read.side, read.clues, read.grid[:3], read.id, read.fields) == (9, 28, [2, 5, 0], "mine", {"level": "easy"})
    assert read == ninefold.Puzzle(text=PROPER, variants=[]) == ninefold.puzzle(source=read.grid, variant=[])
    assert read == pickle.loads(pickle.dumps(read)) and hash(read) == hash(ninefold.puzzle(PROPER))
    assert (str(read), read.convert(to="line")) == (PROPER, PROPER + "\n")
    assert "2 5" in read.draw() and read._repr_svg_().startswith("<svg") and PROPER in repr(read)
    assert ninefold.puzzle(PROPER, "diagonal") != read and len(ninefold.read("easy")) == 100


def test_solving():
    answer = ninefold.solve(puzzle=PROPER, backend="cp", unique=True, variant=(), timeout=60, seed=1, threads=1)
    assert (answer.status, answer.solution, answer.second_solution, answer.reason) == ("unique", SOLUTION, None, None)
    assert ninefold.solve(PROPER).status == "solved"
    batch = ninefold.solve(np.array(ninefold.puzzle(PROPER).grid).reshape(1, 9, 9))
    assert (len(batch), list(batch.status), batch.solution.ravel().tolist()) == (1, ["solved"], SOLUTION)
    counted = ninefold.count(puzzle=[0] * 16, limit=500, backend="dlx", variant="latin", timeout=60, seed=1)
    assert (counted.count, counted.exact, ninefold.count([0] * 16).count) == (500, False, 288)


def test_questions():
    assert ninefold.propagate(puzzle=PROPER, scheme="hac", variant=(), timeout=60).grid == SOLUTION
    assert len(ninefold.redundant(puzzle=GENEROUS, scheme=None, variant=(), timeout=60)) == 28
    grade = ninefold.grade(puzzle=PROPER, variant=(), timeout=60)
    assert (grade.rating, grade.rating_is_bound, grade.level) == (1.5, False, 2)
    steps = ninefold.explain(puzzle=PROPER, variant=(), timeout=60)
    assert sum(len(step.placements) for step in steps) == 53 and isinstance(steps[0].placements[0], ninefold.Candidate)
    with pytest.raises(ninefold.ImproperPuzzle):
        ninefold.grade([0] * 16)


def test_seeds_give_the_same_puzzles():
    unset = {"level": None, "rating": None, "technique": None, "scheme": None}
    made = ninefold.generate(count=1, size=9, variant=(), clues=30, symmetry="none", timeout=60, seed=7, **unset)
    assert [str(each) for each in made] == ["....72.......56347.7.....5.3...67..1...53....6.29.....26...4..554..9...6..1..547."]
    reduced = ninefold.minimize(puzzle=GENEROUS, exact=False, scheme=None, symmetry="none", variant=(), timeout=60, seed=5)
    assert str(reduced.puzzle) == "...3..2.9..5..9..1.7.....43..6..2..719...74......8....6.....1.5...5...9..429....."


def test_experiments(tmp_path):
    (tmp_path / "study.toml").write_text("backends = ['cp']\nsuites = [{ input = 'easy', first = 2 }]")
    run = ninefold.run_experiment(spec=tmp_path / "study.toml", out=tmp_path / "out", jobs=1, reduced=False, fresh=False)
    assert (run.folder, run.alarms) == (tmp_path / "out", []) and "cp" in run.summary
    for records in [run.records(), ninefold.load_experiment(source=tmp_path / "out" / "records.csv")]:
        assert len(records) == 2 and {*COLUMNS.split(), "nodes"} <= set(records.columns)


def test_the_module_runs_the_command():
    ran = subprocess.run([sys.executable, "-m", "ninefold", "count", "." * 16], capture_output=True, text=True, check=True)
    assert ran.stdout == "288\n"
