"""Someone takes a position over, and signs in."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from legends.service.admin.players import PlayerDetails, replace_player
from legends.service.club import messages
from legends.service.drafts.sending import send_text
from legends.service.notices.queue import Outbox
from tests.web.browsers import PHONE


def test_the_newcomer_sees_the_hand_over_and_nothing_of_the_last_holders(game, visit):
    now = datetime.now(UTC)
    messages.write(Outbox(game, now), 1, "gm", "PRIVATE")
    send_text(game, 1, "WAIT # PRIVATE", now)
    old = visit(1)
    assert "PRIVATE" in old.request.get(old.url.partition("#")[0] + "messages").text()
    replace_player(game, PlayerDetails(1, "Fay"))
    page = visit(1, viewport=PHONE)
    page.get_by_role("heading", name="Hand-over").scroll_into_view_if_needed()
    expect(page.get_by_text("1 line of orders for turn 4")).to_be_visible()
    assert "Fay" in page.title()
    root = page.url.partition("#")[0]
    for route in "messages", "state", "report", "report.xml":
        answer = page.request.get(root + route)
        assert answer.ok
        assert "PRIVATE" not in answer.text()
        assert old.request.get(root + route).status == 401
