"""The stored results are those of today's specs and of their own records, and the manual quotes them truly."""

import os
import re
import shutil
import subprocess

import pytest
import tomllib
from pages import PROGRAM, ROOT, name, prose

RESULTS = ROOT / "results"
STUDIES = sorted(path.stem for path in (ROOT / "experiments").glob("*.toml") if path.stem != "quick")
NUMBER = r"\d[\d,]*(?:\.\d+)?(?:e-\d+)?(?:%| (?:ns|µs|ms|s)\b)?"
WITH_INTERVAL = rf"({NUMBER}) \(({NUMBER}) to ({NUMBER}|> limit)\)"


def stored():
    listed = subprocess.run(["git", "ls-files", "results"], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return [ROOT / path for path in listed.splitlines()]


def test_the_results_are_under_25_megabytes():
    assert 0 < sum(path.stat().st_size for path in stored()) < 25_000_000


def test_one_command_redraws_every_figure_and_table(tmp_path):
    subprocess.run([PROGRAM, "experiment", "report", RESULTS, "--out", tmp_path], capture_output=True, check=True)
    for path in stored():
        redrawn = tmp_path / path.relative_to(RESULTS)
        if path.suffix == ".md":
            assert redrawn.read_text() == path.read_text(), path
        elif path.name not in {"manifest.toml", "records.csv.gz"}:
            # The last digit of a full-precision number, and so a pixel, can depend on the system's mathematical library.
            assert redrawn.exists(), path
    assert {RESULTS / path.relative_to(tmp_path) for path in tmp_path.rglob("*.png")} <= set(stored())


def test_every_study_was_run_whole_on_one_processor():
    manifests = [tomllib.loads((RESULTS / study / "manifest.toml").read_text()) for study in STUDIES]
    hosts = [host for manifest in manifests for host in manifest["hosts"]]
    assert len({(host["processor"], host["instruction_set"]) for host in hosts}) == 1
    assert all(host["jobs"] == 1 and "dirty" not in host["revision"] and "release" in host["compiler"] for host in hosts)
    # An unfinished experiment, a busy machine or a wrong answer would put one of these on its page.
    assert [study for study in STUDIES if re.search("Warning: `.*` is unfinished|busy|Alarm", (RESULTS / study / "summary.md").read_text())] == []


@pytest.mark.parametrize("study", STUDIES)
def test_the_records_are_those_of_the_full_spec(study, tmp_path):
    if "datasets fetch" in (ROOT / f"experiments/{study}.toml").read_text() and not os.environ.get("NINEFOLD_DATA"):
        pytest.skip("NINEFOLD_DATA does not name the public sets")
    for file in ["manifest.toml", "records.csv.gz"]:
        shutil.copy(RESULTS / study / file, tmp_path)
    # A changed spec would be refused, and a grown one would change the manifest. A shard makes no report.
    subprocess.run([PROGRAM, "experiment", "run", study, "--out", tmp_path, "--shard", "99999/99999"], capture_output=True, check=True)
    assert (tmp_path / "manifest.toml").read_text() == (RESULTS / study / "manifest.toml").read_text()


@pytest.mark.parametrize("page", [ROOT / "docs/claims.md", ROOT / "docs/studies.md"], ids=name)
def test_each_quoted_figure_is_in_the_report_of_its_study(page):
    sections = [(re.search(r"results/([\w-]+)/summary\.md", text), text) for text in prose(page).split("\n## ")[1:]]
    sections = [(link[1], text) for link, text in sections if link]
    assert len(sections) > 5
    for study, text in sections:
        report = re.sub(r" +", " ", (RESULTS / study / "summary.md").read_text().replace("**", ""))
        for value, low, high in re.findall(WITH_INTERVAL, " ".join(text.split())):
            assert f"{value} ({low} to {high})" in report or f"| {value} | {low} | {high} |" in report, (study, value)
        cells = [cell.strip() for row in re.findall(r"^\|[^|]*\|(.*)\|$", text, re.MULTILINE) for cell in row.split("|")]
        assert [cell for cell in cells if re.fullmatch(NUMBER, cell) and f" {cell} " not in report] == [], study
