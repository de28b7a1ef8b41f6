import json
import os
import signal
import subprocess

import pexpect
import pytest
from conftest import PROGRAM

STUCK = os.path.join(os.path.dirname(__file__), "../faults/count-then-stuck.txt")


@pytest.fixture(autouse=True)
def heed_ctrl_c():
    """Run in the background, pytest ignores Ctrl-C, and so would its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def test_a_long_puzzle_shows_progress_and_ctrl_c_leaves_the_answers_before_it():
    child = pexpect.spawn(PROGRAM, ["count", "--format", "line", STUCK], env={"TERM": "xterm"}, encoding="utf-8", timeout=60)
    child.expect(r"working on puzzle 21: \d+ s")
    assert child.before.split()[:20] == ["1"] * 20
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert child.signalstatus == signal.SIGINT


@pytest.mark.parametrize("output", ["json", "pretty"])
def test_ctrl_c_leaves_a_partial_audit(output):
    with open(STUCK, encoding="utf-8") as file:
        proper = file.readlines()[-2]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "audit", "--format", output], text=True, **pipes) as child:
        child.stdin.write(proper + proper + proper[1:] + proper[1:])
        child.stdin.flush()
        # Records are examined in order, so the complaint about the third shows that two are done.
        assert "stdin:3" in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        report = child.stdout.read()
        assert child.wait() == -signal.SIGINT
    if output == "json":
        fields = json.loads(report)
        assert (fields["puzzles"], fields["distinct"], fields["interrupted"]) == (2, 1, True)
    else:
        assert "stdin:2: duplicate" in report and report.endswith("only the first 2 puzzles.\n")


def test_lines_on_a_terminal_get_no_warning_about_their_rules():
    shown = pexpect.run(f"{PROGRAM} generate --variant diagonal --format line --seed 1", encoding="utf-8", timeout=60)
    assert "1 generated" in shown and "warning" not in shown
