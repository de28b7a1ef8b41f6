"""The pages of the manual, and the fenced blocks in them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("NINEFOLD_PROGRAM", ROOT / "target/debug/ninefold"))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*) ?([^\n]*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@dataclass
class Block:
    language: str
    # What follows the language on the fence. Readers do not see it.
    tag: str
    text: str


def name(page):
    return str(page.relative_to(ROOT))


def blocks(page):
    return [Block(*found) for found in FENCED.findall(page.read_text())]


def prose(page):
    return FENCED.sub("", page.read_text())
