"""The package does what the command does, with the same results."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import ninefold
import pytest

EXAMPLE = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
GENEROUS = "004300209005009001070060043006002087190007400050083000600000105003508690042910300"


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "ninefold", *map(str, arguments)], capture_output=True, check=False).stdout


def test_canon_convert_and_export():
    assert f"{ninefold.canon(EXAMPLE)}\n".encode() == command("canon", EXAMPLE)
    for source, to in [("killer", "csv"), (EXAMPLE, "solo"), (EXAMPLE, "svg")]:
        assert ninefold.convert(source, to).encode() == command("convert", "--to", to, source)
    assert ninefold.convert([EXAMPLE, GENEROUS], "pdf") == command("convert", "--to", "pdf", EXAMPLE, GENEROUS)
    assert ninefold.convert(EXAMPLE, "pdf", paper="letter") == command("convert", "--to", "pdf", "--paper", "letter", EXAMPLE)
    assert ninefold.convert(ninefold.puzzle(EXAMPLE), "png").startswith(b"\x89PNG")
    assert ninefold.export(EXAMPLE, "cnf", amo="binary").encode() == command("export", "--to", "cnf", "--amo", "binary", EXAMPLE)
    for mistake, complaint in [
        (lambda: ninefold.canon(ninefold.read("killer")[0]), "only plain boxes"),
        (lambda: ninefold.convert("killer", "sdk"), "cannot hold"),
        (lambda: ninefold.convert("no-such-file.txt", "line"), "no such file or dataset"),
        (lambda: ninefold.export(EXAMPLE, "mzn", amo="binary"), "only for cnf"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            mistake()


def test_audit_and_hunt():
    known = ninefold.read("seventeen")[0]
    found = ninefold.audit([known, GENEROUS, ninefold.canon(known), [0] * 81], against="seventeen")
    assert (found.puzzles, found.unique, found.minimal, found.distinct, found.new) == (4, 3, 2, 3, 1)
    assert [(each.index, each.problem) for each in found.offenders] == [(2, "not-minimal"), (3, "duplicate"), (4, "multiple")]
    assert found.new_puzzles == [ninefold.puzzle(GENEROUS)] and ninefold.audit("seventeen").new is None
    hunted = ninefold.hunt(23, count=3, seed=1)
    assert [str(each) for each in hunted] == command("hunt", "--clues", 23, "--count", 3, "--seed", 1).decode().split()
    assert len(hunted) == 3 and ninefold.hunt(17, timeout=0.05, seed=1) == []


def test_the_hardest_puzzles():
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    grade = ninefold.grade(hard)
    assert (grade.rating, grade.rating_to_first_placement, grade.rating_of_first_step, grade.trial_depth) == (10.7, 10.7, 9.7, 2)
    assert "1. Suppose that" in ninefold.hint(hard).outline
    hunted = ninefold.hunt(rating=(8.5, 12), count=2, seed=1)
    assert [str(each) for each in hunted] == command("hunt", "--rating", "8.5..12", "--count", 2, "--seed", 1).decode().split()


def test_hints():
    step, [printed] = ninefold.hint(EXAMPLE), json.loads(command("hint", "--format", "json", EXAMPLE))["steps"]
    assert (step.text, step.where) == (printed["text"], printed["where"])
    assert ninefold.hint(EXAMPLE, enter=step.placements) != step
    assert ninefold.hint(EXAMPLE, enter={"r1c3": 6}).technique == "mistake"
    assert ninefold.hint(ninefold.solve(EXAMPLE).solution) is None


@pytest.mark.parametrize("backend", ["auto", "sat"])
def test_solutions_come_one_at_a_time(backend):
    assert len({tuple(each) for each in ninefold.solutions([0] * 16, backend=backend)}) == 288
    assert len(list(itertools.islice(ninefold.solutions([0] * 81, backend=backend), 5))) == 5
    with pytest.raises(TimeoutError):
        sum(1 for _ in ninefold.solutions([0] * 81, backend=backend, timeout=0.2))


def test_a_list_that_may_lack_solutions_does_not_just_end():
    with pytest.raises(RuntimeError, match="gave up"):
        list(ninefold.solutions([0] * 81, backend="rules"))


def test_figures_tables_and_puzzles(tmp_path):
    spec = {"backends": ["cp", "backtrack"], "suites": [{"input": "minimal", "first": 30}]}
    run = ninefold.run_experiment(spec, tmp_path / "out")
    figure = ninefold.plot(run, "clues", "nodes", stat=0.95, out=tmp_path / "ours.pdf")
    command("experiment", "plot", run.folder, "--x", "clues", "--y", "nodes", "--stat", "p95", "--out", tmp_path / "theirs.pdf")
    assert (tmp_path / "ours.pdf").read_bytes() == (tmp_path / "theirs.pdf").read_bytes() and figure._repr_svg_().startswith(
        "<svg"
    )
    records = run.records()
    quantiles = records.groupby(["config", "clues"]).nodes.quantile(0.95).to_dict()
    assert {(row["config"], row["clues"]): row["nodes"] for row in figure.numbers.rows} == pytest.approx(quantiles)
    assert ninefold.table(run, metric="nodes", stat="max").rows[1] == {"config": "backtrack", "minimal": records.nodes.max()}
    assert [each.part for each in ninefold.compare(run, by="clues:25")] == ["under 25", "25 or more"]
    [hardest] = ninefold.experiment_puzzles(run, outcome="solved", filter=f"nodes={records.nodes.max()}")
    assert ninefold.solve(hardest, backend="backtrack").counters["nodes"] == records.nodes.max()


def test_the_notebook_goes_from_a_question_to_a_figure(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/question_to_figure.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("95th percentile" in output.get("data", {}).get("image/svg+xml", "") for output in outputs)
    assert (tmp_path / "out/nodes.pdf").read_bytes().startswith(b"%PDF") and "toprule" in (tmp_path / "out/nodes.tex").read_text()


def test_questions_about_full_grids(tmp_path):
    grid = "1234341221434321"
    scanned = ninefold.scan(grid, 4, checkpoints=tmp_path, threads=2)
    assert (len(scanned.puzzles), scanned.exact, scanned.reason) == (12, True, None)
    assert {ninefold.solve(each, unique=True).status for each in scanned.puzzles} == {"unique"}
    assert not ninefold.scan(grid, 4, limit=2).exact
    assert ninefold.scan(ninefold.generate(seed=1)[0], 19, timeout=0.05).reason == "the time limit was reached"
    sets = ninefold.unavoidable(grid, max_cells=4)
    assert (len(sets.sets), len(sets.disjoint), sets.sets[0]) == (8, 4, ["r1c1", "r1c2", "r3c1", "r3c2"])
    fewest = ninefold.fewest(6, variant="diagonal")
    assert (fewest.clues, fewest.exact, fewest.grids, fewest.puzzle.clues) == (5, True, 3, 5)
    with pytest.raises(ninefold.ImproperPuzzle):
        ninefold.scan([0] * 16, 4)


def test_symmetries_patterns_and_backdoors():
    assert ninefold.automorphisms("1234341221434321") == 32
    assert ninefold.canon("2" + "." * 15, variant="diagonal").grid == [0] * 15 + [1]
    report = ninefold.audit(ninefold.scan("1234341221434321", 4).puzzles, clues=5, group_by="grid")
    assert [len(group) for group in report.groups["grid"]] == [report.distinct]
    assert sum(offender.problem == "wrong-clues" for offender in report.offenders) == 12
    [six] = ninefold.hunt(9, size=6, count=1, seed=1)
    [alike] = ninefold.generate(pattern=six, seed=2)
    assert six.clues <= 9 and [value > 0 for value in six.grid] == [value > 0 for value in alike.grid]
    found = ninefold.backdoors("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
    assert (found.size, found.count, found.example) == (2, 7, ["r1c3", "r5c2"])
