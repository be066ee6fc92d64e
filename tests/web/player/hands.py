"""What a player's hands do on the page."""

from playwright.sync_api import expect

from tests.web.browsers import at_rest


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def declined(page, name):
    """Presses a button, and says no to its question, which it gives."""
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        press(page, name)
    return asked.value.message


def find(page, words):
    """Searches the map, and takes the first thing found."""
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def choose(page, force):
    find(page, str(force))
    expect(page.locator("#side h2")).to_contain_text(str(force))


def click_beside(page, east, south):
    """Clicks the province so far from the chosen force, which must stand outside any town."""
    at_rest(page)
    tag = page.locator(".tag.chosen")
    tag.hover()
    box = page.locator(".spot", has=tag).bounding_box()
    size = box["width"]
    page.mouse.click(box["x"] + (east + 0.2) * size, box["y"] + (south + 0.8) * size)


def expect_orders(page, *lines):
    expect(page.locator("#text")).to_have_value("".join(f"{line}\n" for line in lines))


def write(page, *lines):
    """Types the draft, and waits until it is saved and forecast."""
    page.locator("#text").fill("".join(f"{line}\n" for line in lines))
    expect(page.locator("#status")).to_contain_text("(saved)")
    expect(page.locator(".note.old")).to_have_count(0)
