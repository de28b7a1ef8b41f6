"""Writes down what a release's command does, for the tests that hold later releases to it.

Its arguments are that release's program, and the folder to write. docs/development.md has the commands.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROPER = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
GENEROUS = "004300209005009001070060043006002087190007400050083000600000105003508690042910300"
TWO_SOLUTIONS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
CLASHING = ".99..5.1.85.4....2432......1...69.83.9.....6.62.71...9......1945....4.37.4.3..6.."
SMALL = "12..3...21.3..2."
SET = f"first {PROPER}\n{GENEROUS}\n{TWO_SOLUTIONS}\n{CLASHING}\n{PROPER[1:]}\n"
# Flags that work, but that `--help` does not show.
HIDDEN_FLAGS = {"convert": ["--output"], "export": ["--output"], "hint": ["--entry"], "explain": ["--entry"]}

# Each must print the same puzzles for ever.
SEEDED = [
    *(f"generate -n 3 --seed 7 {flags}" for flags in [
        "", "--size 4", "--size 6", "--size 8 --box 4x2", "--size 12 --clues 70", "--size 16 --clues 130",
        "--clues 30", "--clues 23", "--clues 20", "--clues 30 --allow-multiple", "--holes 40",
        "--variant latin --size 30 --holes 320", "--size 25 --holes 300", "--variant jigsaw --size 16 --holes 100",
        "--rating 3..4.5", "--technique x-wing", "--scheme fc", "--scheme hac", "--scheme fci+shave",
        "--variant diagonal --level 3", "--size 6 --level 2", "--variant killer --size 6 --level 3",
        "--variant disjoint", "--variant kropki-negative --size 6", "--variant xv-negative --size 6",
        "--variant jigsaw --variant diagonal --size 6",
        *(f"--level {level}" for level in range(1, 6)),
        *(f"--order {order}" for order in ["reading", "snake", "jump"]),
        *(f"--symmetry {name}" for name in ["rotate180", "rotate90", "mirror", "flip", "diagonal", "anti-diagonal", "full"]),
    ]),
    "generate -n 300 --seed 8 --threads 2",
    *(f"minimize {flags}" for flags in [
        "easy", "--seed 7 easy", "--seed 7 --symmetry rotate180 easy", "--seed 3 --scheme hac easy",
        f"--seed 5 --backend sat {GENEROUS}", "--seed 2 level1", "--seed 2 jigsaw", "--seed 2 six",
    ]),
]  # fmt: skip
QUESTIONS = [
    "solve", "solve --unique", "count", "count --limit 1", "propagate --scheme hac", "redundant", "redundant --why r1c4",
    "minimize", "canon", "audit", "grade", "hint", "hint --stage 1", "hint --stage 2", "hint --by scheme", "explain", "prove",
]  # fmt: skip
TARGETS = ["line", "grid", "sdk", "pencilmarks", "csv", "json", "fpuzzles", "fpuzzles-link", "sudokupad", "sudokuwiki", "solo"]


class Release:
    def __init__(self, program: str, home: str) -> None:
        self.program = program
        self.home = home
        self.environment = {"PATH": os.environ["PATH"], "NINEFOLD_HOME": home, "NINEFOLD_CACHE": home}

    def run(self, arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        command = [self.program, *arguments.split()]
        return subprocess.run(
            command, input=stdin, capture_output=True, text=True, check=False, cwd=self.home, env=self.environment
        )

    def case(self, keeps: str, arguments: str, stdin: str = "") -> dict[str, Any]:
        """`keeps` names what of the output must stay: see `tests/released/commands.rs`."""
        ran = self.run(arguments, stdin)
        kept = {
            "digest": hashlib.sha256(ran.stdout.encode()).hexdigest(),
            "header": ran.stdout.partition("\n")[0],
            "status": "",
        }
        return {"keeps": keeps, "arguments": arguments, "stdin": stdin, "status": ran.returncode, "out": kept.get(keeps, ran.stdout)}

    def listed(self, arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run(f"{arguments} --format json").stdout.splitlines()]

    def cases(self) -> Iterator[dict[str, Any]]:
        yield from (self.case("digest", arguments) for arguments in SEEDED)
        suites = [dataset for dataset in self.listed("datasets list") if self.run(f"convert --to line {dataset['name']}").stdout]
        yield from (self.case("digest", f"convert --to line {suite['name']}") for suite in suites)
        for variant in ["killer", "jigsaw", "odd-even", "thermometer", "arrow", "kropki", "xv", "pencil-mark", "windoku"]:
            made = self.case("fields", f"generate --size 6 --seed 9 --variant {variant} --format json")
            yield from [made, self.case("fields", "solve --unique --format json", made["out"])]
            yield self.case("fields", "minimize --format json", made["out"])
        for question in QUESTIONS:
            yield self.case("fields", f"{question} --format json", SET if question != "explain" else PROPER)
            yield self.case("header", f"{question} --format csv", PROPER)
        for question in ["solve --unique", "count", "propagate --scheme hac", "redundant", "canon", "grade", "prove"]:
            yield self.case("text", question, SET)
        for arguments in [
            f"minimize --exact {SMALL}", f"ideal {SMALL}", f"ideal --form cell --basis {SMALL}", "layout 1122211322133334444455555",
            f"audit --against easy {PROPER}", "hunt --clues 24 --count 1 --seed 1", "experiment run quick --jobs 2",
        ]:  # fmt: skip
            yield self.case("shape", f"{arguments} --format json")
        for listing in ["backends", "datasets list"]:
            yield from [self.case("listing", f"{listing} --format json"), self.case("header", f"{listing} --format csv")]
        for target in TARGETS:
            written = self.case("fields" if target == "json" else "status", f"convert --to {target}", f"first {PROPER}")
            saved = self.run(written["arguments"], written["stdin"]).stdout
            yield from [written, self.case("text", "solve", saved)]
        for language in ["cnf", "lp", "mzn", "dot"]:
            yield self.case("status", f"export --to {language} {SMALL}")

    def flags(self, command: str = "") -> Iterator[str]:
        """A line for each flag: its command, its name, and `VALUE` if it takes one."""
        text = self.run(f"{command} --help").stdout
        for short, long, value in re.findall(r"^ +(?:(-\w), )?(--[\w-]+)( <)?", text, re.MULTILINE):
            yield from (f"{command} {name}{' VALUE' if value else ''}".strip() for name in [long, short] if name)
        yield from (f"{command} {name} VALUE" for name in HIDDEN_FLAGS.get(command, []))
        section = text.partition("Commands:\n")[2].partition("\n\n")[0]
        for name in re.findall(r"^  ([\w-]+)", section, re.MULTILINE):
            yield from self.flags(f"{command} {name}".strip()) if name != "help" else []

    def routes(self) -> Iterator[dict[str, Any]]:
        puzzle = {"puzzle": [0 if cell == "." else int(cell) for cell in PROPER]}
        questions = ["count", "grade", "redundant", "schemes", {"race": "cp"}]
        actions = ["tick", {"save": "mine"}, {"load": "mine"}, {"option": {"name": "mark-wrong", "on": True}}]
        requests: list[tuple[str, Any]] = [
            ("game/choices", None),
            ("workbench/choices", None),
            ("workbench/read", {"text": PROPER, "variant": "classic"}),
            ("workbench/draw", puzzle),
            *(("workbench/ask", {"puzzle": puzzle, "question": question}) for question in questions),
            ("workbench/export", {"puzzle": puzzle, "to": "json"}),
            ("game/new", {"size": 4, "variant": "classic", "level": 1}),
            ("game/own/classic", puzzle),
            *(("game/act", {"action": action}) for action in actions),
            ("game/records", None),
            ("game/act", {"action": {"delete": "mine"}}),
        ]
        command = [self.program, "serve", "--port", "0", "--no-open"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self.environment) as server:
            try:
                address = server.stdout.readline().strip().rstrip("/") if server.stdout else ""
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                for route, body in requests:
                    data = None if body is None else json.dumps(body).encode()
                    request = urllib.request.Request(f"{address}/api/{route}", data, {"Content-Type": "application/json"})
                    yield {"route": route, "body": body, "reply": shape(json.load(direct.open(request)))}
            finally:
                server.kill()


def shape(value: Any) -> Any:
    """A value with each list cut to its first item, and each text emptied."""
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    return [shape(item) for item in value[:1]] if isinstance(value, list) else "" if isinstance(value, str) else value


def main() -> None:
    folder = Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as home:
        release = Release(os.path.abspath(sys.argv[1]), home)
        (folder / "flags.txt").write_text("".join(f"{flag}\n" for flag in release.flags()))
        for name, rows in [("commands.jsonl", release.cases()), ("routes.jsonl", release.routes())]:
            (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()
