"""Python functions in experiments."""

import ninefold
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SUITE = [{"input": "minimal", "first": 4}]


def run(tmp_path, spec, **functions):
    return ninefold.run_experiment({"suites": SUITE, **spec}, tmp_path / "out", fresh=True, **functions).records()


def by_config(records, column):
    return {config: list(runs[column]) for config, runs in records.sort_values("run").groupby("config")}


def test_a_function_is_a_backend_and_its_claims_are_checked(tmp_path):
    def every(puzzle, counters, seed):
        counters["seed"] = seed
        yield from ninefold.solutions(puzzle)

    def refusing(puzzle):
        raise NotImplementedError("not today")

    def looping(puzzle):
        while True:
            pass

    backends = {"every": every, "refusing": refusing, "looping": looping, "failing": lambda puzzle: 1 / 0}
    backends |= {
        "one": lambda puzzle: ninefold.solve(puzzle).solution,
        "none": lambda puzzle: None,
        "lying": lambda puzzle: [1] * 81,
    }
    spec = {"task": "unique", "backends": list(backends), "timeout": "1s", "suites": [{"input": "minimal", "first": 1}]}
    records = run(tmp_path, spec, backends=backends).set_index("config")
    expected = ["unique", "unsupported", "timeout", "crashed", "gave-up", "wrong", "wrong"]
    assert records.outcome.to_dict() == dict(zip(backends, expected, strict=True))
    assert records.metric_seed["every"] == records.seed["every"]
    assert records.note["refusing"] == "not today" and "ZeroDivisionError" in records.note["failing"]


def test_a_function_is_a_brancher(tmp_path):
    def fewest(candidates):
        return min((cell for cell, values in enumerate(candidates) if len(values) > 1), key=lambda cell: len(candidates[cell]))

    def last(candidates):
        return next((cell, values[-1]) for cell, values in reversed(list(enumerate(candidates))) if len(values) > 1)

    branchers = {"fewest": fewest, "last": last, "stray": lambda candidates: 81}
    spec = {
        "task": "unique",
        "backends": [{"name": "by", "spec": "cp:scheme=fc", "vary": {"branch": ["first-fail", *branchers]}}],
    }
    records = run(tmp_path, spec, branchers=branchers)
    nodes = by_config(records, "nodes")
    assert nodes["by branch=fewest"] == nodes["by branch=first-fail"] != nodes["by branch=last"]
    assert set(by_config(records, "outcome")["by branch=last"]) == {"unique"}
    assert set(by_config(records, "note")["by branch=stray"]) == {
        "ValueError: there is no cell 81: they are numbered from 0 to 80"
    }


def hidden_singles(candidates):
    rows, columns = [range(9 * row, 9 * row + 9) for row in range(9)], [range(column, 81, 9) for column in range(9)]
    boxes = [[27 * (box // 3) + 3 * (box % 3) + 9 * (at // 3) + at % 3 for at in range(9)] for box in range(9)]
    for house in rows + columns + boxes:
        for value in range(1, 10):
            places = [cell for cell in house if value in candidates[cell]]
            if len(places) == 1:
                yield from ((places[0], other) for other in candidates[places[0]] if other != value)


def test_a_function_is_a_propagator(tmp_path):
    own = {"hidden": hidden_singles}
    left = by_config(
        run(tmp_path, {"task": "propagate", "schemes": ["fc", "fc+hidden", "fci"]}, propagators=own), "candidates_left"
    )
    assert left["fc+hidden"] == left["fci"] != left["fc"]
    nodes = by_config(
        run(tmp_path, {"task": "unique", "backends": ["cp:scheme=fc", "cp:scheme=fc+hidden"]}, propagators=own), "nodes"
    )
    assert sum(nodes["cp:scheme=fc+hidden"]) < sum(nodes["cp:scheme=fc"])


def test_an_error_outside_a_worker_is_raised_and_leaves_no_record(tmp_path):
    with pytest.raises(ZeroDivisionError):
        run(tmp_path, {"task": "propagate", "schemes": ["fc+broken"]}, propagators={"broken": lambda candidates: 1 / 0})
    assert (tmp_path / "out/records.csv").read_text() == ""
    with pytest.raises(ValueError, match="already a backend named `cp`"):
        run(tmp_path, {"backends": ["cp"]}, backends={"cp": print})
