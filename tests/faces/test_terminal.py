import os
import signal
import subprocess
import time

import pytest

EXAMPLE = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
DOWN, RIGHT = "\x1b[B", "\x1b[C"


def typing(blanks, side):
    """The keys that fill the grid from its first cell, and end there again."""
    answers = dict(blanks)
    return "".join(f"{answers.get(cell, '')}{RIGHT}{DOWN * (cell % side == side - 1)}" for cell in range(side * side))


def test_a_whole_game(terminal, blanks):
    screen = terminal(EXAMPLE)
    screen.shows("9x9, easy")
    screen.shows("Sorry: r1c1 is a", "7")
    screen.shows("r1c3, marks 6 8", RIGHT * 2 + "m68m")
    screen.shows("Wrong: r1c3.", "6k")
    screen.shows("Hint 3 of 3: Mistake.", "h")
    screen.shows("Paused", "hp")
    assert "┃" not in screen.text()
    screen.shows("Sorry: the game is", "8")
    screen.shows("Saved as mine.", "pwmine\r")
    screen.shows("A new high score!", RIGHT * 7 + typing(blanks(), 9))
    screen.shows("High score", "t")
    screen.shows("mine: 9x9, easy", "\rl")
    screen.shows("with 1 mistake and 1 hint. Score:", "qq")
    screen.ends_cleanly()


@pytest.mark.parametrize("variant", ["jigsaw", "killer"])
def test_a_variant(terminal, blanks, variant):
    screen = terminal("--size", "6", "--variant", variant)
    screen.shows(f"6x6 {variant}")
    screen.shows("Solved in", typing(blanks(), 6))


def test_menus_start_new_and_pasted_games(terminal):
    screen = terminal()
    screen.shows("9x9")
    screen.shows("10x10 jigsaw, medium", f"n{RIGHT}{DOWN}{RIGHT}{DOWN}{RIGHT}\r")
    screen.shows("2  │  5  │", f"\x1b[200~{EXAMPLE}\x1b[201~\r")
    screen.shows("[x] Mark wrong answers", f"o{DOWN} ")


def test_an_unfinished_save_is_replaced_only_on_a_yes(terminal):
    screen = terminal(EXAMPLE)
    screen.shows("9x9")
    screen.shows("Saved as mine", "wmine\r")
    screen.shows("Replace this unfinished save?", f"{RIGHT * 2}8wmine\r")
    screen.shows("Enter loads", "nl")
    assert "0 of 53 cells" in screen.text()
    screen.shows("1 of 53 cells", "qwmine\ryl")


@pytest.mark.parametrize("size", [(3, 10), (24, 80), (90, 240)])
def test_the_largest_board_is_drawn_in_any_terminal(terminal, size):
    screen = terminal("--size", "16", size=size)
    screen.shows("ninefold")
    screen.child.send("Ms\x1b[A\x1b[D?" + "\r\x03")
    screen.shows("restored")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT, signal.SIGHUP])
def test_a_signal_restores_the_terminal(terminal, number):
    screen = terminal(EXAMPLE)
    screen.shows("9x9")
    os.kill(int(subprocess.check_output(["pgrep", "-P", str(screen.child.pid)])), number)
    screen.ends_cleanly()


def test_the_game_ends_with_its_terminal(terminal):
    screen = terminal(EXAMPLE)
    screen.shows("9x9")
    game = subprocess.check_output(["pgrep", "-P", str(screen.child.pid)], text=True).strip()
    screen.child.close(force=True)
    deadline = time.monotonic() + 30
    while subprocess.run(["ps", "-o", "stat=", game], capture_output=True, check=False).stdout[:1] not in (b"", b"Z"):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_closed_input_ends_the_dialogue(terminal):
    screen = terminal("--plain", EXAMPLE)
    screen.shows("row column value>")
    screen.child.sendeof()
    screen.ends_cleanly()
