"""Runs the built command, with a data folder of its own, in a browser and in a pseudo-terminal."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pexpect
import pyte
import pytest
from playwright.sync_api import sync_playwright

PROGRAM = os.environ.get("NINEFOLD_PROGRAM", str(Path(__file__).parents[2] / "target/debug/ninefold"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NINEFOLD_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def blanks(home):
    """The blank cells of the current puzzle, each with its answer, as its autosave has them."""

    def read():
        save = json.loads((home / "game-autosave.json").read_text())
        return [(cell, value) for cell, value in enumerate(save["solution"]) if not save["puzzle"]["puzzle"][cell]]

    return read


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def server(home):
    with subprocess.Popen([PROGRAM, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as process:
        yield process
        process.kill()


@pytest.fixture
def address(server):
    return server.stdout.readline().strip()


@pytest.fixture
def visit(browser, address):
    """Opens the page, and fails the test on a script's error, a breach of policy, or a request to another site."""
    contexts, faults = [], []

    def open_page(**settings):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **settings}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: address.rstrip("/") in request.url or faults.append(request.url))
        page.goto(address)
        page.locator("#board .given").first.wait_for(state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


class Terminal:
    """`ninefold play` under a shell, which reports the terminal's modes before it and after it."""

    def __init__(self, *arguments, size=(24, 80)):
        self.screen = pyte.Screen(size[1], size[0])
        self.stream, self.output = pyte.Stream(self.screen), ""
        script = 'before=$(stty -g); "$0" play "$@"; echo "status $?"; [ "$before" = "$(stty -g)" ] && echo restored'
        environment = {**os.environ, "TERM": "xterm-256color"}
        self.child = pexpect.spawn("sh", ["-c", script, PROGRAM, *arguments], dimensions=size, env=environment, encoding="utf-8")
        self.child.delaybeforesend = None

    def text(self):
        return "\n".join(self.screen.display)

    def shows(self, text, keys=""):
        self.child.send(keys)
        deadline = time.monotonic() + 30
        while True:
            try:
                fresh = self.child.read_nonblocking(1 << 16, 0.05)
                self.output += fresh
                self.stream.feed(fresh)
            except (pexpect.TIMEOUT, pexpect.EOF):
                if text in self.text():
                    return
            assert time.monotonic() < deadline, f"no `{text}` in:\n{self.text()}"

    def ends_cleanly(self):
        self.shows("restored")
        assert "status 0" in self.text()
        assert self.output.rfind("\x1b[?1049l") >= self.output.rfind("\x1b[?1049h")
        assert not self.screen.cursor.hidden


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments, **settings: opened.append(Terminal(*arguments, **settings)) or opened[-1]
    for each in opened:
        each.child.close(force=True)
