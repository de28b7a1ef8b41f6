"""Every link of the manual leads somewhere, and the README leads to every page."""

import re

import pytest
from pages import PAGES, ROOT, name, prose


def links(page):
    """The file and the anchor of each link within the repository."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_has_its_target(page):
    assert [(path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {path for path, _ in links(ROOT / "README.md")} == set()


def test_the_source_names_only_pages_that_exist():
    sources = [path for folder in ["src", "benches", "examples", "scripts", "experiments"] for path in (ROOT / folder).rglob("*.*")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text(errors="replace"))}
    assert named and {page for page in named if not (ROOT / page).exists()} == set()
