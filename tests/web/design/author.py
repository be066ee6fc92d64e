"""An author's hands on the editor: only the mouse and the keyboard."""

from playwright.sync_api import expect

from tests.web.browsers import at_rest


class Author:
    def __init__(self, page):
        self.page, self.form = page, page.locator("#form")

    def settle(self):
        expect(self.page.locator("#kept")).to_contain_text("aved")

    def screen(self, name):
        link = self.page.get_by_role("navigation").get_by_role("link", name=name)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def pixel(self, place):
        """It is measured from the province that the map says is under the pointer."""
        at_rest(self.page)  # the map moves if a check changes the height of the strip below it
        self.page.locator("#map").hover()
        x, y = map(int, self.page.locator("#readout").inner_text().split()[0].split(","))
        side, left, top = self.page.locator("#map .cursor").evaluate(
            """(cursor) => {
                const { left, right, top, bottom } = cursor.getBoundingClientRect();
                const side = cursor.closest("#map").style.getPropertyValue("--cell");
                return [parseFloat(side), (left + right) / 2, (top + bottom) / 2];
            }"""
        )
        return left + (place[0] - x) * side, top + (place[1] - y) * side

    def click(self, place):
        self.page.mouse.click(*self.pixel(place))
        self.settle()

    def drag(self, *places):
        first, *rest = map(self.pixel, places)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for pixel in rest:
            self.page.mouse.move(*pixel)
        self.page.mouse.up()
        self.settle()

    def new(self, what, *places):
        """Makes a part, and waits until its name can be typed."""
        self.press(f"New {what}", "#side")
        if places:
            (self.drag if places[1:] else self.click)(*places)
        expect(self.field("Name")).to_have_value(f"New {what}")
        expect(self.field("Name")).to_be_focused()

    def field(self, label, within=None):
        return (within or self.form).locator(f':not(button)[data-key$=" {label.lower()}"]').first

    def group(self, name, within=None):
        return (within or self.form).get_by_role("group", name=name, exact=True).last

    def type(self, within=None, **values):
        for name, value in values.items():
            field = self.field(name.replace("_", "-"), within)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("(field) => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))
                field.blur()
        self.settle()

    def add(self, tag, within=None, **values):
        holder = within or self.form
        before = self.form.locator("fieldset").count()
        holder.locator(":scope > .adding").get_by_role("button", name=f"Add {tag}").click()
        expect(self.form.locator("fieldset")).not_to_have_count(before)
        made = holder.locator(f':scope > [aria-label="{tag.capitalize()}"]').last
        group = self.form.locator(f'[data-node="{made.get_attribute("data-node")}"]')
        self.type(group, **values)
        return group

    def save(self):
        self.press("Save")
        expect(self.page.locator("#kept")).to_have_text("Saved")
