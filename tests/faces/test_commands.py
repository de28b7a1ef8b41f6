import os
import signal

import pexpect
from conftest import PROGRAM

STUCK = os.path.join(os.path.dirname(__file__), "../faults/count-then-stuck.txt")


def test_a_long_puzzle_shows_progress_and_ctrl_c_leaves_the_answers_before_it():
    child = pexpect.spawn(PROGRAM, ["count", "--format", "line", STUCK], env={"TERM": "xterm"}, encoding="utf-8", timeout=60)
    child.expect(r"working on puzzle 21: \d+ s")
    assert child.before.split()[:20] == ["1"] * 20
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert child.signalstatus == signal.SIGINT


def test_lines_on_a_terminal_get_no_warning_about_their_rules():
    shown = pexpect.run(f"{PROGRAM} generate --variant diagonal --format line --seed 1", encoding="utf-8", timeout=60)
    assert "1 generated" in shown and "warning" not in shown
