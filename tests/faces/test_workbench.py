"""The workbench in a browser."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from browsing import EXAMPLE, GENEROUS, MARKUP, PHONE, button, cell, drag, keys, middle, own_game, press
from conftest import PROGRAM
from playwright.sync_api import expect

SOLUTION = "258736941619824357437915268395271486762498135841653729184369572576142893923587614"


@pytest.fixture
def bench(visit):
    """Opens the workbench, on an empty board of the given side."""

    def open_bench(side=9, **settings):
        page = visit(**settings)
        page.get_by_role("link", name="Workbench").click()
        empty(page, side)
        return page

    return open_bench


def empty(page, board):
    press(page, "Empty…")
    page.select_option("#empty-board", str(board))
    press(page, "Start")
    settle(page)


def settle(page):
    """Waits until every question has its answer."""
    expect(page.locator("#findings dl")).not_to_contain_text("…")


def choose(page, kind):
    press(page, "Draw")
    page.select_option("#rule-kind", label=kind)


def rules(page):
    return page.locator("#rule-list .statement")


def paste(page, text):
    page.focus("#paste")
    page.locator("#paste").evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        text,
    )


def exported(page, form):
    page.select_option("#export-format", form)
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path()


def test_a_puzzle_with_three_kinds_of_rule_is_set_from_empty_to_unique_and_minimal(bench):
    page = bench()
    expect(page.locator("#count")).to_contain_text(re.compile(r"[5-8]\.\d × 1021"))
    choose(page, "Killer cage")
    for first, last, total in [("r1c1", "r1c3", 15), ("r8c7", "r8c8", 17), ("r7c1", "r9c1", 15)]:
        drag(page, first, last)
        page.keyboard.type(f"{total}\n")
    choose(page, "Thermometer")
    drag(page, "r4c6", "r4c8")
    drag(page, "r6c3", "r5c3", "r4c3", "r5c2", "r5c1", "r6c1")
    choose(page, "White dot")
    drag(page, "r3c1", "r3c2")
    drag(page, "r9c5", "r9c6")
    expect(page.locator("#clues")).to_have_text("0 givens, 7 rules")

    press(page, "Values")
    settle(page)
    while page.inner_text("#count") != "Exactly one":
        open_cell = page.locator("#draft .cell:has(.marks)").first
        row, column = map(int, re.findall(r"\d", open_cell.get_attribute("aria-label"))[:2])
        open_cell.click()
        keys(page, SOLUTION[9 * row + column - 10])
        settle(page)
    while not page.is_visible("#minimal"):
        if page.locator("#draft .cell.spare").count():
            page.locator("#draft .cell.spare").first.click()
            keys(page, "Delete")
        else:
            page.locator("#rule-list li", has_text="Redundant").first.get_by_role("button", name="Delete").click()
        settle(page)

    file = exported(page, "json")
    assert {rule["type"] for rule in json.loads(file.read_text())["rules"]} == {"cage", "thermometer", "pair"}
    command = [PROGRAM, "redundant", "--rules", "--format", "json", file]
    verdict = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (verdict["redundant"], verdict["redundant_rules"]) == ([], []), verdict
    press(page, "Play")
    expect(page.locator("#heading")).to_contain_text("killer cage, Kropki dot, thermometer")


def test_every_type_of_rule_can_be_drawn(bench):
    page, types = bench(), set()
    # The questions about seventy drafts would take minutes, and are not what is tested here.
    page.route("**/ask", lambda route: route.abort())
    texts = {"Values": "1 2", "Relation": "sum 7", "Step": "2 2", "Pattern": ".*", "Starts": "0", "Accepting": "0", "At most": "2", "Lists": "[[]]"}
    texts |= {"Allowed": "[[1, 2]]", "Transitions": "[[0, 1, 0]]", "Rules": '[{"type": "odd", "cell": "r1c1"}]', "Rule": '{"type": "windows"}'}
    long = ["Arrow", "Value index", "Count of distinct values", "Between line", "Lockout line", "Double arrow", "Entropic line"]
    strokes = {label: [("r5c5", "r5c8")] for label in long}
    strokes |= {label: [("r5c5", "r5c6"), ("r7c1", "r7c2")] for label in ["Equal sums", "Same values", "Clones"]}
    press(page, "Draw")
    for label in page.locator("#rule-kind option").all_inner_texts():
        page.select_option("#rule-kind", label=label)
        press(page, "Clear")
        for field in page.locator("#rule-fields label").all():
            name, control = field.locator("span").inner_text(), field.locator("input:not([type=checkbox]), textarea")
            if control.count() and (name in texts or name in ["Sum", "Clue", "Root"]):
                control.fill(texts.get(name, "12" if label == "Look-and-say cage" else "3"))
        is_one_cell = page.locator("#rule-fields [name=cell], #rule-fields [name=line]").count()
        for stroke in strokes.get(label, [("r5c5",) if is_one_cell else ("r5c5", "r5c6")]):
            drag(page, *stroke)
        settle(page)
        if not rules(page).count():
            press(page, "Add")
        expect(rules(page), label).to_have_count(1)
        # These need another rule, or another board.
        if label not in ["Chaos arrow", "Chaos count", "Doppelganger"]:
            expect(page.locator("#count"), label).not_to_contain_text(re.compile("Counting|Not counted"))
        types.update(page.evaluate("JSON.parse(localStorage['ninefold-draft-1']).steps.at(-1).rules.map((rule) => rule.type)"))
        page.locator("#rule-list").get_by_role("button", name="Delete").click()
        expect(rules(page)).to_have_count(0)

    # The program lists its types when it meets one that it lacks.
    refusal = subprocess.run([PROGRAM, "solve", '{"puzzle": "' + EXAMPLE + '", "rules": [{"type": "?"}]}'], capture_output=True, text=True, check=False)
    assert types == set(re.findall(r"`([a-z-]+)`", refusal.stderr.split("expected one of")[1]))


def test_a_rule_is_moved_edited_and_deleted_with_the_mouse(bench):
    page = bench()
    choose(page, "Killer cage")
    drag(page, "r1c1", "r1c4")
    page.fill("[name=sum]", "12")
    button(page, "Add").dblclick()
    expect(rules(page)).to_have_text(["Cage of 12: r1c1 r1c2 r1c3 r1c4"])
    expect(page.locator("#rule-problem")).to_be_empty()
    choose(page, "Skyscraper")
    x, y = middle(page, "r9c2")
    page.mouse.click(x, y + cell(page, "r9c2").bounding_box()["height"])
    page.keyboard.type("3\n")
    expect(rules(page).last).to_have_text("Skyscraper of 3: c2 from the bottom")

    press(page, "Edit")
    drag(page, "r1c3", "r3c4")
    page.fill("[name=sum]", "13")
    drag(page, "r8c2", "r8c7")
    expect(rules(page)).to_have_text(["Cage of 13: r3c2 r3c3 r3c4 r3c5", "Skyscraper of 3: c7 from the bottom"])
    press(page, "Delete")
    rules(page).first.click()
    press(page, "Change cells")
    cell(page, "r3c5").click()
    press(page, "Apply")
    expect(rules(page)).to_have_text(["Cage of 13: r3c2 r3c3 r3c4"])
    drag(page, "r3c2", "r3c8")
    expect(page.locator("#rule-problem")).to_have_text("That would be off the board.")


def with_three_cages(page):
    choose(page, "Killer cage")
    for row in "123":
        drag(page, f"r{row}c1", f"r{row}c2")
        page.keyboard.type(f"1{row}\n")
    expect(rules(page)).to_have_count(3)
    return page


def test_an_edit_or_a_deletion_hits_only_the_rule_that_was_meant(bench):
    page = with_three_cages(bench())
    selected = page.locator("#rule-list [aria-pressed=true]")
    page.locator("#rule-list").get_by_role("button", name="Delete").first.dblclick(delay=90)
    page.reload()
    expect(rules(page)).to_have_count(2)
    rules(page).first.click()
    keys(page, "Control+z")
    expect(rules(page)).to_have_count(3)
    expect(selected).to_have_text("Cage of 12: r2c1 r2c2")
    page.keyboard.type("14\n15\n16")
    keys(page, "Escape")
    expect(selected).to_have_text("Cage of 15: r2c1 r2c2")
    page.fill("[name=sum]", "x")
    cell(page, "r3c1").click()
    expect(page.locator("#rule-problem")).to_contain_text("“x” is not a whole number")
    page.fill("[name=sum]", "9")
    rules(page).last.click()
    expect(rules(page)).to_have_text(["Cage of 11: r1c1 r1c2", "Cage of 9: r2c1 r2c2", "Cage of 13: r3c1 r3c2"])
    expect(selected).to_contain_text("Cage of 13")


def test_a_half_drawn_or_redrawn_rule_does_what_was_meant(bench):
    page = bench()
    choose(page, "White dot")
    drag(page, "r3c3", "r3c4")
    drag(page, "r3c4", "r3c3")
    choose(page, "Killer cage")
    drag(page, "r1c1", "r1c3")
    keys(page, "Control+z")
    expect(page.locator("#draft .cell.picked")).to_have_count(0)
    choose(page, "Arrow")
    drag(page, "r5c1", "r5c3")
    rules(page).nth(1).click()
    press(page, "Change cells")
    drag(page, "r8c1", "r8c4")
    press(page, "Apply")
    choose(page, "X-sum")
    cell(page, "r1c6").click()
    page.keyboard.type("20\n")
    press(page, "Edit")
    expect(rules(page)).to_have_count(3)
    (x, y), (left, down), size = middle(page, "r1c6"), middle(page, "r4c1"), cell(page, "r1c1").bounding_box()["width"]
    page.mouse.move(x, y - size)
    page.mouse.down()
    page.mouse.move(left - size, down)
    page.mouse.up()
    expect(rules(page)).to_have_text(["r3c4 and r3c3 differ by 1", "Arrow: r8c1 is the sum of r8c2 r8c3 r8c4", "X-sum of 20: r4 from the left"])


def test_rules_of_one_kind_that_say_different_things_are_all_kept(bench):
    page = bench(4)
    choose(page, "Connected area")
    for values in ["1 2", "3 4", "3 4"]:
        page.fill("[name=values]", values)
        page.keyboard.press("Enter")
    choose(page, "Indexer")
    for house in ["row", "column"]:
        page.select_option("[name=of]", house)
        cell(page, "r2c2").click()
    expect(page.locator("#clues")).to_have_text("0 givens, 4 rules")


def test_the_workbench_and_the_game_leave_each_other_alone_and_share_links(bench):
    page = bench()
    paste(page, EXAMPLE)
    expect(page.locator("#count")).to_have_text("Exactly one")
    page.get_by_role("link", name="Play").click()
    press(page, "Pause")
    expect(page.locator("#curtain")).to_be_visible()
    page.get_by_role("link", name="Workbench").click()
    press(page, "Copy link")
    expect(page.locator("#link")).to_be_visible()
    link = page.input_value("#link")
    page.get_by_role("link", name="Play").click()
    own_game(page, link)
    expect(page.locator("#board .given")).to_have_count(28)


def test_a_rule_is_drawn_moved_and_deleted_with_the_keyboard(bench):
    page = bench()
    choose(page, "Arrow")
    cell(page, "r1c1").focus()
    keys(page, "Space", "ArrowDown", "ArrowRight", "Space", "Shift+ArrowRight", "Enter")
    expect(rules(page)).to_have_text(["Arrow: r1c1 is the sum of r2c2 r2c3"])
    button(page, "Edit").press("Enter")
    cell(page, "r2c3").focus()
    keys(page, "Space", "Shift+ArrowDown")
    expect(rules(page)).to_have_text(["Arrow: r2c1 is the sum of r3c2 r3c3"])
    keys(page, "Delete")
    expect(rules(page)).to_have_count(0)


def test_a_rule_is_drawn_and_moved_by_touch(bench):
    page = bench(**PHONE)
    screen = page.context.new_cdp_session(page)

    def swipe(*names):
        page.evaluate("scrollTo(0, 0)")
        for kind, name in [("touchStart", names[0]), *(("touchMove", name) for name in names[1:])]:
            x, y = middle(page, name)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    choose(page, "Renban")
    swipe("r6c2", "r3c2", "r2c3")
    expect(rules(page)).to_have_text(["Renban: r6c2 r5c2 r4c2 r3c2 r2c3"])
    choose(page, "Black dot")
    for name in ["r8c8", "r8c9"]:
        cell(page, name).tap()
    button(page, "Edit").tap()
    swipe("r8c8", "r9c7")
    expect(rules(page).last).to_have_text("r9c7 and r9c8 are in the ratio 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    choose(page, "Killer cage")
    button(page, "Zoom").tap()
    page.evaluate("scrollTo(0, 0); draft.scrollTo(0, 0)")
    for way in range(0, 150, 5):
        fingers = [{"x": 300 - way, "y": 380 - way, "id": 0}, {"x": 220 - way, "y": 400 - way, "id": 1}]
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if way else "touchStart", "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#draft")).not_to_have_js_property("scrollLeft", 0)
    expect(page.locator("[name=cells]")).to_have_value("")


def test_any_board_can_be_made(bench):
    page = bench(4)
    press(page, "Board")
    page.fill("#board-width", "3")
    page.fill("#board-min", "0")
    page.fill("#board-max", "1")
    press(page, "Apply")
    expect(page.locator("#board-problem")).to_contain_text("cannot all differ with 2 values")
    page.fill("#board-max", "3")
    press(page, "Apply")
    expect(page.locator("#count")).to_have_text("576")
    press(page, "Values")
    cell(page, "r1c1").click()
    keys(page, "0")
    expect(page.locator("#count")).to_have_text("144")
    press(page, "Board")
    cell(page, "r4c3").click()
    expect(page.locator("#draft .cell")).to_have_count(11)
    empty(page, "samurai")
    expect(page.locator("#draft .cell")).to_have_count(369)


def test_regions_are_painted_in_one_step_and_have_numbers(bench):
    page = bench(4)
    press(page, "Regions")
    drag(page, "r1c1", "r1c4")
    expect(page.locator("#regions-problem")).to_have_text("Region 1 has 6 cells, but there are only 4 values.")
    expect(page.locator("#count")).to_contain_text("Not counted. Region 1 has 6 cells")
    expect(cell(page, "r1c3")).to_have_attribute("data-tag", "1")
    keys(page, "2")
    drag(page, "r2c1", "r2c2")
    expect(page.locator("#draft-rules")).to_contain_text("row, column and region")
    expect(page.locator("#count")).to_have_text(re.compile(r"^\d+$"))
    press(page, "Undo")
    press(page, "Undo")
    expect(page.locator("#count")).to_have_text("288")


def test_values_above_nine_and_pencil_marks_are_typed(bench):
    page = bench(12)
    cell(page, "r1c1").click()
    keys(page, "1", "2", "ArrowRight", "1", "ArrowRight", "1", "0", "ArrowRight", "Shift+Digit3", "Shift+Digit4")
    expect(page.locator("#draft .given")).to_have_text(["12", "1", "10"])
    expect(cell(page, "r1c4")).to_have_accessible_name(re.compile("marks 3 4$"))
    keys(page, "ArrowRight", "1")
    press(page, "7")
    page.wait_for_timeout(1200)
    expect(cell(page, "r1c5")).to_have_text("7")


def test_the_draft_and_its_history_outlast_the_tab_and_a_link_restores_it(bench, visit, address):
    page = bench(4)
    for name, value in [("r1c1", "1"), ("r2c3", "2"), ("r4c4", "3")]:
        cell(page, name).click()
        keys(page, value)
    press(page, "Undo")
    page.reload()
    expect(page.locator("#draft .given")).to_have_text(["1", "2"])
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(address + "#workbench")
    press(page, "Redo")
    expect(page.locator("#draft .given")).to_have_text(["1", "2", "3"])
    button(page, "Empty…").press("Enter")
    keys(page, "ArrowDown", "6", "Escape")
    press(page, "Copy link")
    expect(page.locator("#link")).to_be_visible()
    link = page.input_value("#link")
    for _ in range(3):
        press(page, "Undo")
    expect(page.locator("#draft .given")).to_have_count(0)

    other = visit()
    other.goto(link)
    expect(other.locator("#draft .given")).to_have_text(["1", "2", "3"])
    paste(other, link[:-20])
    expect(other.locator("#paste-problem")).to_contain_text("link is damaged")
    press(other, "Undo")
    expect(other.locator("#draft .cell")).to_have_count(81)


def test_a_paste_replaces_the_last_and_a_variant_stays_with_its_puzzle(bench):
    page = bench()
    for variant, cells in [("samurai", 369), ("classic", 81)]:
        page.select_option("#draft-variant", variant)
        expect(page.locator("#draft .cell")).to_have_count(cells)
    paste(page, EXAMPLE)
    expect(page.locator("#clues")).to_have_text("28 givens, 0 rules")
    page.get_by_label("Variant").filter(visible=True).select_option("diagonal")
    expect(page.locator("#count")).to_contain_text("None. ")
    paste(page, GENEROUS)
    expect(page.locator("#clues")).to_have_text("35 givens, 0 rules")
    expect(page.locator("#paste")).to_have_value(GENEROUS)
    expect(page.locator("#draft-variant")).to_have_value("classic")
    paste(page, MARKUP)
    expect(page.locator("#paste-problem")).to_contain_text("The board is unchanged")
    paste(page, json.dumps({"puzzle": EXAMPLE, "rules": [{"type": "pair-table", "cells": ["r1c1", "r1c2"], "allowed": [[2, 5]], "name": "<img src=x>"}]}))
    expect(page.locator("#rule-list")).to_contain_text("<img src=x>")
    assert page.locator("img").count() == 1


def test_every_no_has_its_cause(bench, server):
    page = bench(4)
    count = page.locator("#count")
    for name in ["r1c1", "r1c4"]:
        cell(page, name).click()
        keys(page, "4")
    expect(count).to_have_text("None. 4 at r1c1 and r1c4, in one row.")
    keys(page, "Delete")
    choose(page, "Killer cage")
    drag(page, "r2c1", "r2c2")
    page.keyboard.type("8\n")
    expect(page.locator("#rule-problem")).to_contain_text("add up to at most 7")
    expect(count).to_contain_text("None. A rule cannot hold (cage of 8")
    drag(page, "r2c1", "r2c2")
    page.keyboard.type("7\n")
    expect(count).to_have_text("None. No grid on this board has all of these: the given at r1c1; cage of 7: r2c1 r2c2.")
    drag(page, "r4c1", "r4c4", "r3c4")
    keys(page, "Enter")
    expect(page.locator("#rule-problem")).to_have_text("Killer cage: 5 cells cannot all differ with 4 values.")
    expect(page.locator("#draft svg text")).to_have_text("7")
    expect(page.locator("#draft .overlay .fault")).to_have_count(1)
    press(page, "Add")
    expect(page.locator("#rule-problem")).to_contain_text("Cells: choose on the board")
    press(page, "Export")
    expect(page.locator("#export-problem")).to_contain_text("First mend the draft")
    server.kill()
    press(page, "Undo")
    expect(count).to_contain_text("does not answer")
    settle(page)


def test_a_puzzle_is_analysed_raced_traced_and_exported(bench):
    page = bench()
    page.fill("#paste", GENEROUS)
    press(page, "Read")
    expect(page.locator("#count")).to_have_text("Exactly one")
    expect(page.locator("#grade")).to_contain_text("Rating")
    expect(page.locator("#draft .spare")).to_have_count(28)
    expect(cell(page, "r1c1")).to_have_text("8")
    page.get_by_label("Neither").check()
    expect(cell(page, "r1c1")).to_have_text("")
    press(page, "hac solves")
    expect(cell(page, "r1c1")).to_have_text("8")
    expect(page.locator("#schemes tr", has_text="hacbc")).to_contain_text("intersections and fish")
    assert exported(page, "line").read_text().strip() == GENEROUS.replace("0", ".")
    assert re.search(rb"MediaBox \[0 0 612 792\]", Path(exported(page, "pdf, Letter")).read_bytes())

    with page.context.expect_page() as opened:
        press(page, "Trace")
    expect(opened.value.locator("#summary")).to_contain_text("by cp:scheme=hac")

    choose(page, "Even")
    cell(page, "r1c1").click()
    choose(page, "Killer cage")
    drag(page, "r9c8", "r9c9")
    page.keyboard.type("15\n")
    expect(page.locator("#redundant-rules")).to_contain_text("2, dotted")
    press(page, "Race")
    expect(page.locator("#lanes .axis")).to_contain_text("1 µs1 ms1 slog scale")
    expect(page.locator("#lanes")).not_to_contain_text("…")
    expect(page.locator("#lanes tr", has_text="coloring")).to_contain_text("It cannot take this puzzle: ")
    widths = [bar.bounding_box()["width"] for bar in page.locator("#lanes .bar").all()]
    assert len(widths) > 3 and widths == sorted(widths)
