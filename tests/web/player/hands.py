"""What a player's hands do on the page."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def declined(page, name):
    """Presses a button, and says no to its question, which it gives."""
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(page, name)
    for _ in range(100):
        if asked:
            return asked[0]
        page.wait_for_timeout(100)
    raise AssertionError(f"{name} asked nothing")


def find(page, words):
    """Searches the map, and takes the first thing found."""
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")


def choose(page, force):
    find(page, str(force))
    expect(page.locator("#side h2")).to_contain_text(str(force))


def click_beside(page, east, south):
    """Clicks the province so far from the chosen force, which must stand outside any town."""
    tag = page.locator(".tag.chosen")
    tag.hover()  # which waits for the map to come to rest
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
