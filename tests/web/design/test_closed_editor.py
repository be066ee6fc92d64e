"""Changes that the server never got outlast the editor's page."""

from playwright.sync_api import expect

from legends.service.design.editor import FolderEditor
from tests.web.browsers import new_page
from tests.web.design.author import Author
from tests.web.design.test_editor_screens import author, folder, page, rows  # noqa: F401


def cut(author):  # noqa: F811
    author.page.route("**/edit", lambda route: route.abort())


def reopened(author):  # noqa: F811
    expect(author.page.get_by_role("alert")).to_contain_text("cannot be reached")
    address, other = author.page.url, new_page(author.page.context)
    author.page.close()
    other.goto(address)
    return Author(other)


def test_they_are_made_when_the_page_is_opened_again(author, folder):  # noqa: F811
    author.screen("People it")
    author.new("legion", (4, 3))
    cut(author)
    author.field("Name").fill("Late")
    author.screen("Draw")
    for place in (1, 1), (3, 1):
        author.page.mouse.click(*author.pixel(place))
    again = reopened(author)
    expect(again.page.get_by_role("alert")).to_contain_text("3 changes")
    assert rows(again, folder)[0][:3:2] == "ff"
    assert 'name="Late"' in (folder / "world.xml").read_text("utf-8")


def test_they_are_offered_if_the_world_has_changed_meanwhile(author, folder):  # noqa: F811
    author.screen("People it")
    author.new("legion", (4, 3))
    cut(author)
    author.field("Name").fill("Late")
    author.screen("Draw")
    author.page.mouse.click(*author.pixel((1, 1)))
    FolderEditor(folder).revert()
    again = reopened(author)
    expect(again.page.get_by_role("alert")).to_contain_text("Late")
    again.page.reload()
    again.press("Make the changes to ground and rules again")
    expect(again.page.locator("#kept")).to_have_text("Not saved yet")
    assert rows(again, folder)[0][0] == "f"
