"""Follows each page from top to bottom, in a folder of its own, as a reader would.

docs/development.md says how each kind of block is treated.
"""

import functools
import http.server
import os
import re
import shutil
import subprocess
import threading

import pexpect
import pyte
import pytest
from pages import PAGES, PROGRAM, ROOT, blocks, name

# Commands that would take minutes, or never end, each with what is run in its place.
SHORTENED = {
    "experiment run 01-clues\n": "experiment run 01-clues --shard 1/200\n",
    "experiment run studies --out out/studies": "experiment run studies --out out/studies --shard 99999/99999",
    "experiment report results\n": "experiment report results/paper\n",
    "hunt --rating 10..12": "hunt --rating 8..12 --count 1",
    "hunt --rating 11.5.. --time 10min": "hunt --rating 8.. --count 1",
    "ninefold serve": "timeout --foreground 2 ninefold serve --port 0 --no-open || test $? = 124",
}
# `.ci/run` builds, tests and installs for real, so here `cargo run` runs what it has built, and the rest is passed over.
STAND_INS = {
    "cargo": f"""case "$*" in
        "run --release -- "*) shift 3; exec ninefold "$@";;
        "run --release --example "*) example=$4; shift 4; [ $# = 0 ] || shift; exec "{PROGRAM.parent}/examples/$example" "$@";;
        test|"install --locked --path .") ;;
        *) exit 1;;
    esac""",
    "sbatch": "cat >/dev/null; echo 7",
    "squeue": "",
    "sinfo": "",
    "my-solver": "exec ninefold solve --unique --quiet",
}
# The files that the reference pages take a reader to have, each with the command that makes it.
SAMPLES = {
    "puzzle.sdk": "ninefold convert --to sdk 25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4 >puzzle.sdk",
    "puzzles.txt": "ninefold generate --count 3 --seed 1 >puzzles.txt",
    "hard.txt": "ninefold convert --to line level5 >hard.txt",
    "killer.json": "ninefold generate --variant killer --seed 1 --format json >killer.json",
    "mine.csv": "ninefold grade --keep level2 | jq -c '.input + {level}' | ninefold convert --to csv >mine.csv",
    "out/quick": "ninefold experiment run quick --jobs 2",
    "--against before": "ninefold experiment run paper --out before && ninefold experiment run paper --out after",
    "worker.py": f"cp '{ROOT}/examples/worker.py' .",
}
OUTSIDE_PROGRAMS = ["jq", "cadical", "cbc", "minizinc", "dot"]
TIME = r"[\d.,]+ (?:ns|µs|ms|s)\b"


@pytest.fixture(scope="module")
def mirror():
    """The address at which this machine serves the public sets, so that no test downloads from the internet."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=os.environ.get("NINEFOLD_DATA"))
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Reader:
    def __init__(self, folder, mirror):
        self.folder = folder
        self.replacements = {**SHORTENED, "datasets fetch": f"datasets fetch --mirror {mirror}"}
        (folder / "ninefold").symlink_to(PROGRAM.resolve())
        for program, script in STAND_INS.items():
            (folder / program).write_text(f"#!/bin/sh\n{script}\n")
            (folder / program).chmod(0o755)
        homes = {"NINEFOLD_HOME": str(folder / "home"), "NINEFOLD_CACHE": str(folder / "cache")}
        # A reader has only the public sets that the page has told them to fetch.
        inherited = {key: value for key, value in os.environ.items() if key != "NINEFOLD_DATA"}
        self.environment = {**inherited, **homes, "PATH": f"{folder}:{os.environ['PATH']}", "TERM": "xterm", "NO_PROXY": "127.0.0.1"}

    def runs(self, script):
        for long, short in self.replacements.items():
            script = script.replace(long, short)
        shell = ["bash", "-e", "-o", "pipefail", "-c", script]
        ran = subprocess.run(shell, cwd=self.folder, env=self.environment, input="", capture_output=True, text=True, timeout=600, check=False)
        assert ran.returncode == 0, f"{script}\n{ran.stderr}"

    def sees(self, command):
        """What is left on a terminal after a command, and its exit status."""
        shell = ["-o", "pipefail", "-c", command]
        child = pexpect.spawn("bash", shell, cwd=self.folder, env=self.environment, dimensions=(300, 300), encoding="utf-8", timeout=600)
        screen = pyte.Screen(300, 300)
        pyte.Stream(screen).feed(child.read())
        child.close()
        return "\n".join(screen.display), child.exitstatus

    def follows(self, session, numbers_vary):
        for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, _, expected = step.partition("\n")
            shown, status = self.sees(command)
            assert status == int("# exits with 1" in command), f"{command}\n{shown.rstrip()}"
            lines = [r"(?:.*\n)*" if line == "..." else re.escape(line + "\n") for line in comparable(expected, numbers_vary)]
            assert re.fullmatch("".join(lines), "".join(line + "\n" for line in comparable(shown, numbers_vary))), f"{command}\n{shown.rstrip()}"


def comparable(output, numbers_vary):
    """The lines of some output, without its times, its alignment, and any warning that depends on the load."""
    output = re.sub(TIME, "TIME", output)
    if numbers_vary:
        output = re.sub(r"\d[\d.,]*(?:e-\d+)?", "NUMBER", output)
    return [" ".join(line.split()) for line in output.splitlines() if line.strip() and "the machine was busy" not in line]


def is_run(block):
    return block.language in {"sh", "console"} and block.tag != "by-hand"


@pytest.mark.parametrize("page", [page for page in PAGES if any(map(is_run, blocks(page)))], ids=name)
def test_the_commands_of_a_page_work(page, tmp_path, mirror):
    text = "".join(block.text for block in blocks(page) if block.tag != "by-hand")
    if "datasets fetch" in text and not os.environ.get("NINEFOLD_DATA"):
        pytest.skip("NINEFOLD_DATA does not name the public sets")
    if missing := [program for program in OUTSIDE_PROGRAMS if re.search(rf"\b{program}\b", text) and not shutil.which(program)]:
        pytest.skip(f"not installed: {missing}")
    reader = Reader(tmp_path, mirror)
    if " results" in text:
        shutil.copytree(ROOT / "results", tmp_path / "results", ignore=shutil.ignore_patterns("measures.csv"))
    # A tutorial must make every file that it uses.
    if page.parent.name == "docs":
        for command in [command for file, command in SAMPLES.items() if file in text]:
            reader.runs(command)
    for block in blocks(page):
        if block.tag.startswith("file="):
            (tmp_path / block.tag.removeprefix("file=")).write_text(block.text)
        elif block.language == "console":
            reader.follows(block.text, numbers_vary=block.tag == "varying")
        elif is_run(block):
            reader.runs(block.text)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_no_block_goes_untested(page):
    commands = "".join(block.text for block in blocks(page) if is_run(block))
    for block in blocks(page):
        if block.tag == "by-hand":
            assert page.name in {"performance.md", "development.md"}
            benchmarks = [f"benches/{benchmark}.rs" for benchmark in re.findall(r"--bench (\w+)", block.text)]
            assert all((ROOT / path).exists() for path in benchmarks + re.findall(r"(?:benches|scripts)/\w+\.py", block.text))
        elif block.language in {"toml", "json"} or block.tag.startswith("file="):
            assert block.tag.startswith("file=") and block.tag.removeprefix("file=") in commands, block.text
        else:
            # `cargo test --doc` runs the first of these, and the tests of the Python package run the second.
            assert is_run(block) or block.language == "text" or (block.language, page.name) in {("rust", "library.md"), ("pycon", "python.md")}


def test_every_shortened_command_is_still_in_the_manual():
    commands = "".join(block.text for page in PAGES for block in blocks(page))
    assert [long for long in SHORTENED if long not in commands] == []
