"""The game in a browser."""

import json
import re
import subprocess

import pytest
from browsing import EXAMPLE, GENEROUS, MARKUP, PHONE, button, cell, keys, new_game, offer_game, own_game, press
from conftest import PROGRAM
from playwright.sync_api import expect


def finish(page, blanks):
    for index, value in blanks:
        cell(page, index).click()
        page.keyboard.press(str(value))
    expect(page.locator(".verdict")).to_contain_text("Solved in")


def test_a_whole_game(visit, blanks):
    page = visit()
    new_game(page, 9, "classic", "medium")
    expect(page.locator("#heading")).to_have_text("9×9, medium")
    index, value = blanks()[0]
    cell(page, index).click()
    page.keyboard.press(f"Shift+Digit{value}")
    expect(cell(page, index)).to_have_accessible_name(f"Row {index // 9 + 1}, column {index % 9 + 1}, marks {value}")
    page.keyboard.press(str(value % 9 + 1))
    press(page, "Check")
    expect(cell(page, index)).to_have_accessible_name(re.compile("wrong"))
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("is wrong")
    for label in ["Apply", "Hint", "More", "More"]:
        press(page, label)
    expect(page.locator("#board .placement")).to_have_count(1)
    press(page, "Apply")
    entries = page.locator("#board .cell:not(.given) > span:not(.marks):not(:empty)")
    expect(entries).to_have_count(1)

    press(page, "Pause")
    expect(page.locator("#curtain")).to_be_visible()
    page.keyboard.press("5")
    stopped = page.inner_text("#clock")
    page.reload()
    page.wait_for_timeout(1500)
    expect(page.locator("#clock")).to_have_text(stopped)
    assert page.locator("#board [role=grid]").text_content() == ""
    press(page, "Resume")
    expect(entries).to_have_count(1)

    finish(page, blanks())
    expect(page.locator(".verdict")).to_contain_text("1 mistake and 2 hints")
    expect(page.locator("#notices")).to_contain_text("A new high score!")
    score = re.search(r"Score: (\d+)", page.inner_text(".verdict"))[1]
    press(page, "Statistics")
    expect(page.locator("#statistics tr", has_text="medium").locator("td").last).to_have_text(score)


@pytest.mark.parametrize("variant", ["jigsaw", "killer"])
def test_a_variant(visit, blanks, variant):
    page = visit()
    new_game(page, 9, variant, "easy")
    expect(cell(page, 0)).to_have_accessible_name(re.compile({"jigsaw": "region 1", "killer": r"cage of \d+"}[variant]))
    finish(page, blanks())


def test_a_game_by_touch_on_a_phone(visit, blanks):
    page = visit(**PHONE, color_scheme="dark")
    new_game(page, 4, "classic", "extremely easy")
    for index, value in blanks():
        cell(page, index).tap()
        page.locator("#pad button").nth(value - 1).tap()
    expect(page.locator(".verdict")).to_be_visible()
    for tab in ["Play", "Workbench"]:
        page.get_by_role("link", name=tab).tap()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_own_puzzles_are_checked_and_their_text_stays_text(visit, home):
    page = visit()
    offer_game(page, "1" + "." * 80)
    expect(page.locator("#own-dialog .problem")).to_contain_text("more than one solution")
    (home / "set.json").write_text(json.dumps({"id": MARKUP, "puzzle": EXAMPLE}))
    page.set_input_files("#own-file", home / "set.json")
    press(page, "Start")
    expect(page.locator("#rules")).to_contain_text(MARKUP)
    press(page, "Saves")
    page.fill("#save-name", MARKUP)
    press(page, "Save")
    press(page, "Saves")
    expect(page.locator("#saves b")).to_have_text(MARKUP)
    assert page.locator("img").count() == 1


def test_a_game_goes_from_face_to_face(visit, terminal):
    page = visit()
    own_game(page, EXAMPLE)
    cell(page, 0).click()
    keys(page, "ArrowRight", "ArrowRight", "8")
    expect(cell(page, 2)).to_have_text("8")
    screen = terminal()
    screen.shows("2  │  5  │  8")
    screen.shows("┃  7  │  3", "\x1b[C" * 3 + "7")
    screen.shows("restored", "q")
    expect(cell(page, 3)).to_have_text("7")
    terminal("--plain").shows("| 2 5 8 | 7 3 6 |", "1 6 6\n")
    expect(cell(page, 5)).to_have_text("6")
    press(page, "Undo")
    expect(cell(page, 5)).to_have_text("")


def test_a_rule_is_marked_as_soon_as_it_cannot_hold(visit):
    page = visit()
    rules = [{"type": "cage", "cells": ["r5c2", "r6c3"], "sum": 7}, {"type": "thermometer", "cells": ["r2c5", "r2c4", "r2c3"]}]
    own_game(page, json.dumps({"puzzle": EXAMPLE, "rules": rules}))
    for name, value, words in [("r6c3", "9", "add up to at least 10"), ("r2c5", "8", "thermometer")]:
        cell(page, name).click()
        keys(page, value)
        expect(page.locator(".broken")).to_contain_text(words)
        expect(cell(page, name)).to_have_accessible_name(re.compile("breaks a rule"))
        press(page, "Undo")
        expect(page.locator(".broken")).to_have_count(0)


def test_the_pencil_mark_variant_shows_its_marks_and_is_counted_under_its_own_kind(visit, blanks):
    page = visit()
    new_game(page, 4, "pencil-mark", "easy")
    expect(page.locator("#heading")).to_have_text("4×4 pencil marks, easy")
    assert page.locator("#board .marks .clue").count() > 0
    press(page, "Statistics")
    expect(page.locator("#statistics tr")).to_have_count(1)
    press(page, "Close")
    finish(page, blanks())
    press(page, "Statistics")
    expect(page.locator("#statistics td:first-child")).to_have_text(["4x4 pencil marks"])


def test_a_heading_has_no_inner_name(visit):
    page = visit()
    new_game(page, 6, "xv-negative", "easy")
    expect(page.locator("#heading")).to_have_text("6×6 negative XV, XV, easy")


def test_no_unfinished_game_is_replaced_unasked(visit):
    page = visit()

    def save_as(name):
        press(page, "Saves")
        page.fill("#save-name", name)
        press(page, "Save")

    own_game(page, EXAMPLE)
    save_as("mine")
    expect(page.locator("#saves-dialog")).to_be_hidden()
    cell(page, "r1c3").click()
    keys(page, "8")
    save_as("mine")
    expect(page.locator("#question-dialog")).to_contain_text(re.compile(r"0 of 53 cells filled\. Saved .*20\d\d"))
    page.locator("#question-dialog").get_by_text("Cancel").click()
    expect(page.locator("#saves li")).to_contain_text("0 of 53")
    press(page, "Save")
    press(page, "Replace")
    own_game(page, GENEROUS)
    cell(page, "r1c1").click()
    keys(page, "8")
    new_game(page, 4, "classic", "easy")
    press(page, "Saves")
    for name, progress in [("mine", "1 of 53"), ("previous-2", "1 of 53"), ("previous", "1 of 46")]:
        expect(page.locator("#saves li", has=page.get_by_text(name, exact=True))).to_contain_text(progress)


def test_the_clock_outlasts_a_restart_of_the_game_and_of_the_server(visit, server):
    page = visit()
    cell(page, 0).click()
    expect(page.locator("#clock")).to_have_text(re.compile("0:0[3-9]"))
    press(page, "Restart")
    server.kill()
    shown = page.inner_text("#clock")
    with subprocess.Popen([PROGRAM, "serve", "--port", page.url.split(":")[2].strip("/"), "--no-open"], stdout=subprocess.PIPE) as again:
        try:
            again.stdout.readline()
            page.reload()
            expect(page.locator("#clock")).not_to_be_empty()
            assert "0:03" <= shown <= page.inner_text("#clock")
        finally:
            again.kill()


def test_the_number_pad_moves_or_types_as_num_lock_says(visit):
    page = visit()
    own_game(page, EXAMPLE)
    cell(page, "r1c3").click()
    for key, code in [("ArrowDown", "Numpad2"), ("Home", "Numpad7"), ("9", "Numpad9")]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    expect(cell(page, "r2c3")).to_have_text("9")
    expect(cell(page, "r1c3")).to_have_text("")


def test_a_value_above_nine_is_typed_as_it_is_shown_and_its_first_digit_is_no_mistake(visit, blanks):
    page = visit()
    new_game(page, 12, "classic", "extremely easy")
    for index, value in blanks():
        cell(page, index).click()
        page.keyboard.type(str(value))
    expect(page.locator(".verdict")).to_contain_text("0 mistakes")


def test_a_refused_file_gives_way_to_typed_text(visit, home):
    page = visit()
    (home / "notes.txt").write_text("no puzzle here")
    press(page, "Your own")
    page.fill("#own-text", EXAMPLE)
    page.set_input_files("#own-file", home / "notes.txt")
    press(page, "Start")
    expect(page.locator("#own-dialog .problem")).to_contain_text("notes.txt: ")
    press(page, "Start")
    expect(page.locator("#own-dialog")).to_be_hidden()
    expect(cell(page, "r1c2")).to_have_text("5")


def test_rows_columns_notation_and_colours_are_explained(visit):
    page = visit()
    for ruler in ["of-rows", "of-columns"]:
        expect(page.locator(f"#board .{ruler}")).to_have_text("123456789")
    press(page, "How to play")
    for words in ["r2c7 is in row 2", "to remove", "if one end is false, the other is true"]:
        expect(page.locator("#help-dialog")).to_contain_text(words)


def overlap(a, b):
    return all(a[start] < b[start] + b[size] and b[start] < a[start] + a[size] for start, size in [("x", "width"), ("y", "height")])


@pytest.mark.parametrize("width, height", [(360, 700), (740, 360)])
def test_on_a_phone_the_board_fits_marks_can_be_read_and_notices_cover_nothing(visit, width, height):
    page = visit(**PHONE | {"viewport": {"width": width, "height": height}})
    new_game(page, 9, "killer", "easy")
    button(page, "Fill marks").tap()
    press(page, "Saves")
    page.fill("#save-name", "mine")
    press(page, "Save")
    notice = page.locator("#notices p").bounding_box()
    others = page.locator("#game :is(button, #clock, #tally, #board, #advice):visible").all()
    assert not any(overlap(notice, other.bounding_box()) for other in others)

    page.evaluate("scrollTo(0, 0)")
    board = page.locator("#board").bounding_box()
    assert board["y"] >= 0 and board["y"] + board["height"] <= height and board["x"] + board["width"] <= width
    assert board["width"] > 0.9 * min(width, height)
    button(page, "Zoom").tap()
    assert page.locator("#board .marks").first.evaluate("marks => parseFloat(getComputedStyle(marks).fontSize)") >= 11.5
    assert page.evaluate("document.documentElement.scrollWidth") <= width
