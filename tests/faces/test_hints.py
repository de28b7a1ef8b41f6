"""Plays by hints alone, and checks each as a player would: against what the page shows, and nothing else."""

import re

from browsing import HARD, own_game, press
from playwright.sync_api import expect

# After its XY-wing, a hidden single rests on the candidate that the wing removed.
WINGED = ".86.71........8...5.9...........3..4..74..8..61.....2....5..3..89.1.4..742......9"
# It needs forcing chains.
EVIL = ".879....2....5.3.......4......2..7.52....1.9...6...1..16..93....74...9....37....."

CELLS = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]
HOUSES = {
    **{f"row {n + 1}": CELLS[9 * n : 9 * n + 9] for n in range(9)},
    **{f"column {n + 1}": CELLS[n::9] for n in range(9)},
    **{f"box {n + 1}": [CELLS[n // 3 * 27 + n % 3 * 3 + at // 3 * 9 + at % 3] for at in range(9)] for n in range(9)},
}
PEERS = {name: {other for house in HOUSES.values() if name in house for other in house} - {name} for name in CELLS}
READ_CELLS = """() => [...document.querySelectorAll("#board .cell")].map((cell) => cell.querySelector(".marks")
    ? [...cell.querySelectorAll("i:not(:empty)")].map((mark) => [Number(mark.textContent), mark.className])
    : Number(cell.textContent))"""


class Seen:
    """The board as it stands on the page."""

    def __init__(self, page):
        cells = dict(zip(CELLS, page.evaluate(READ_CELLS)))
        self.values = {name: shown for name, shown in cells.items() if isinstance(shown, int) and shown}
        self.looks = {(name, value): look.split() for name, shown in cells.items() if isinstance(shown, list) for value, look in shown}
        allowed = {(name, value) for name in CELLS for value in range(1, 10) if name not in self.values}
        allowed -= {(peer, value) for name, value in self.values.items() for peer in PEERS[name]}
        has_all_marks = not any(shown == 0 for shown in cells.values()) and self.having("")
        self.candidates = set(self.looks) - self.having("gone") if has_all_marks else allowed
        assert self.candidates <= allowed

    def having(self, look):
        return {candidate for candidate, looks in self.looks.items() if look in looks or not look and not looks}


def are_rivals(a, b):
    return a != b and (a[0] == b[0] or a[1] == b[1] and b[0] in PEERS[a[0]])


def can_all_hold(choices, taken):
    """Whether one candidate can be taken from each choice, with no two rivals."""
    left = [[own for own in choice if not any(are_rivals(own, other) for other in taken)] for choice in choices]
    if not left:
        return True
    first, *rest = sorted(left, key=len)
    return any(can_all_hold(rest, taken | {candidate}) for candidate in first)


def choices_within(marked, candidates):
    """The cells, and the values in houses, whose candidates are all marked."""
    of_cells = [{(name, value) for value in range(1, 10)} for name in CELLS]
    of_houses = [{(name, value) for name in house} for house in HOUSES.values() for value in range(1, 10)]
    return [choice for whole in of_cells + of_houses if (choice := whole & candidates) and choice <= marked]


def check_single(text, seen):
    [(name, value)] = seen.having("placement")
    house = re.search(r"(row|column|box) \d", text)
    room = {(other, value) for other in HOUSES[house[0]]} if house else {(name, other) for other in range(1, 10)}
    assert room & seen.candidates == {(name, value)}, text


def check_pattern(text, seen):
    """The highlighted candidates alone must force the move."""
    placed, removed = seen.having("placement"), seen.having("elimination")
    marked = seen.having("pattern") | placed | removed
    if placed:
        [(_, value)] = placed
        houses = [HOUSES[name] for name in re.findall(r"(?:row|column|box) \d", text)]
        marked |= {(name, value) for house in houses for name in house} & seen.candidates
        assert not can_all_hold([choice - placed for choice in choices_within(marked, seen.candidates)], set()), text
    for candidate in removed:
        assert not can_all_hold(choices_within(marked, seen.candidates), {candidate}), text


def check_walk(page, text, whole):
    """Each sentence must follow from the claims that the board shows to be in force."""
    assert re.match(r"[^.]*: (remove|place) ", text) and len(text) < 300, text
    while True:
        page.keyboard.press("]")
        if page.is_disabled("#walk-on"):
            return
        sentence, seen = page.inner_text("#walk-text").split(". ", 1)[1], Seen(page)
        if "Suppose that" in sentence or "inside this one" in sentence or not re.match(r"r\dc\d is", sentence):
            continue
        name, denial, value = re.match(r"(r\dc\d) is (not )?(\d)", sentence).groups()
        claim, true = (name, int(value)), seen.having("holds")
        assert seen.having("newest") == {claim} and claim in whole.candidates, sentence
        left = whole.candidates - seen.having("fails") | {claim}
        if ", by " in sentence:
            left -= {own for own in left if own != claim and any(are_rivals(own, other) for other in true)}
            assert not can_all_hold(choices_within(seen.having("pattern") | true | {claim}, left), {claim}), sentence
        elif denial:
            assert any(are_rivals(claim, other) and (other[0] in sentence) for other in true), sentence
        else:
            house = re.search(r"(row|column|box) \d", sentence)
            room = {(other, claim[1]) for other in HOUSES[house[0]]} if house else {(name, other) for other in range(1, 10)}
            assert room & left == {claim}, sentence


def play_by_hints(page, puzzle):
    """Gives the text of each hint, once it has been checked."""
    own_game(page, puzzle)
    for number in range(1, 1000):
        press(page, "Step")
        expect(page.locator(f"#tally:text-is('Hints {number}'), .verdict").first).to_be_visible()
        if page.locator(".verdict").count():
            return
        text, seen = page.inner_text("#hint-text"), Seen(page)
        if page.is_visible("#walk"):
            check_walk(page, text, seen)
        elif re.match("Full house|Hidden single|Naked single", text):
            check_single(text, seen)
        elif "two solutions" in text:
            assert seen.having("elimination") and page.locator("#board .overlay .role").count(), text
        else:
            check_pattern(text, seen)
        yield text


def test_the_single_after_a_wing_shows_the_removal_that_it_rests_on(visit):
    page = visit()
    hints = play_by_hints(page, WINGED)
    next(text for text in hints if text.startswith("XY-wing. "))
    expect(page.locator("#hint-key")).to_contain_text("pivot: r1c9")
    expect(page.locator("#hint-key")).to_contain_text("pincers: r5c9 r3c7")
    expect(page.locator("#board .overlay .weak")).to_have_count(2)
    assert "In column 9, 1 has only one place" in next(hints)
    assert Seen(page).having("gone") == {("r3c9", 1)}


def test_an_evil_puzzle_is_played_by_hints_alone(visit):
    page = visit()
    techniques = {re.split("[.:]", text)[0] for text in play_by_hints(page, EVIL)}
    expect(page.locator("#heading")).to_contain_text("evil")
    expect(page.locator(".verdict")).to_contain_text("0 mistakes")
    assert any("forcing chain" in technique for technique in techniques), techniques


def test_a_nested_chain_can_be_walked(visit):
    assert any(text.startswith("Nested") for text in play_by_hints(visit(), HARD))
