"""The paired tests, against SciPy's."""

import itertools

import ninefold
import numpy as np
import pytest

stats = pytest.importorskip("scipy.stats")
HEADER = (
    "format,run,suite,puzzle,id,side,clues,group,task,timing,config,used,repeat,seed,limit,outcome,seconds,solutions,metrics,note"
)
LIMIT = 10


def write(folder, times):
    """`times` has an array for each configuration. One above the limit is a timeout."""
    runs = [(config, puzzle, time) for config, values in times.items() for puzzle, time in enumerate(values, 1)]
    rows = [
        f"1,{run},s,{puzzle},,9,30,,first,latency,{config},,1,0,{LIMIT},{'timeout' if time > LIMIT else 'solved'},{time},1,,"
        for run, (config, puzzle, time) in enumerate(runs)
    ]
    (folder / "records.csv").write_text("\n".join([HEADER, *rows, ""]))


def log_ratios(a, b):
    a, b = np.minimum(a, LIMIT), np.minimum(b, LIMIT)
    return np.sign(a - b) * np.log(np.maximum(a, b) / np.minimum(a, b))


@pytest.mark.parametrize("pairs", [2, 5, 13, 14, 50, 51, 400, 5000])
@pytest.mark.parametrize("kind", ["smooth", "tied", "censored"])
def test_the_ratio_its_interval_and_p_are_scipys(tmp_path, pairs, kind):
    random = np.random.default_rng(pairs)
    b = random.lognormal(1.5 if kind == "censored" else -9, 1, pairs)
    a = b * random.lognormal(0.25, 0.8, pairs)
    if kind == "tied":
        a, b = random.integers(1, 7, pairs) / 1, random.integers(1, 5, pairs) / 1
    write(tmp_path, {"a": a, "b": b})
    [found], logs = ninefold.compare(tmp_path, "a", "b"), log_ratios(a, b)
    interval = np.exp(stats.t.interval(0.95, pairs - 1, logs.mean(), stats.sem(logs)))
    assert (found.pairs, found.timeouts) == (pairs, (np.maximum(a, b) > LIMIT).sum())
    assert [found.ratio, found.low, found.high] == pytest.approx([np.exp(logs.mean()), *interval], rel=1e-7)
    assert found.p == pytest.approx(stats.wilcoxon(logs).pvalue, rel=1e-7, abs=0)


def test_all_pairs_are_corrected_by_holm(tmp_path):
    random = np.random.default_rng(1)
    times = {name: random.lognormal(-5 + 0.15 * place, 0.5, 60) for place, name in enumerate("abcde")}
    write(tmp_path, times)
    p = np.array([stats.wilcoxon(log_ratios(a, b)).pvalue for a, b in itertools.combinations(times.values(), 2)])
    holm = np.minimum(np.maximum.accumulate(np.sort(p) * np.arange(len(p), 0, -1)), 1)[p.argsort().argsort()]
    assert [found.p_holm for found in ninefold.compare(tmp_path)] == pytest.approx(holm, rel=1e-7)
