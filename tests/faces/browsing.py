"""What the tests of the page do with it."""

from playwright.sync_api import expect

EXAMPLE = "25..3.9.1.1...4...4.7...2.8..52.........981...4...3......36..72.7......39.3...6.4"
GENEROUS = "004300209005009001070060043006002087190007400050083000600000105003508690042910300"
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


def cell(page, which):
    """A cell of the board on show, by its place in reading order or by its name."""
    if isinstance(which, int):
        return page.locator("main:visible [role=gridcell]").nth(which)
    row, column = which[1:].split("c")
    return page.locator(f'main:visible [aria-label^="Row {row}, column {column},"]')


def middle(page, name):
    box = cell(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *names):
    """As quick as a drag can be: the pointer is seen at these cells, and nowhere between."""
    page.mouse.move(*middle(page, names[0]))
    page.mouse.down()
    for name in names[1:]:
        page.mouse.move(*middle(page, name))
    page.mouse.up()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True).last


def press(page, name):
    button(page, name).click()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def new_game(page, size, variant, level):
    press(page, "New game")
    page.select_option("#new-size", str(size))
    page.select_option("#new-variant", variant)
    page.select_option("#new-level", label=level)
    press(page, "Start")
    expect(page.locator("#new-dialog")).to_be_hidden()


def offer_game(page, text):
    press(page, "Your own")
    page.fill("#own-text", text)
    press(page, "Start")


def own_game(page, text):
    offer_game(page, text)
    expect(page.locator("#own-dialog")).to_be_hidden()
