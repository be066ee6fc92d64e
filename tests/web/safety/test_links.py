"""Links that the GM makes: by a command, from the page, and as the server starts."""

import re
from datetime import UTC, datetime

import pytest

from legends.mail.outbox.carriers import Folder
from legends.mail.outbox.sending import send
from legends.records import GM
from legends.service.accounts.passwords import set_password
from legends.service.accounts.sessions import stamp
from legends.service.admin.players import automate, set_address
from tests.cli.table import legends
from tests.web.browsers import link_for
from tests.web.gm.paths import press, shows
from tests.web.safety.test_serving import serving
from tests.web.small import client, is_signed_in, uses


def link_in(words):
    return re.search(r"http\S+#\S+", words)[0]


@pytest.mark.parametrize(("whom", "home"), [("gm", "/gm/"), ("GM", "/gm/"), (2, "/play/")])
def test_a_command_makes_a_link(app, game, whom, home):
    visitor = client(app)
    assert uses(visitor, link_in(legends("link", game.folder, whom)))
    assert visitor.get("/").location == home


@pytest.mark.parametrize("whom", ["0", "9", "boss", "9" * 30])
def test_no_link_is_made_for_no_one(game, whom):
    assert "#" not in legends("link", game.folder, whom, status=2)


def test_a_solo_games_server_gives_its_player_a_link_and_the_command_finds_its_port(app, game):
    automate(game, ["2", "3"])
    with serving(game) as (process, address):
        _, players = process.stdout.readline(), process.stdout.readline()
        assert link_in(legends("link", game.folder, "gm")).startswith(f"{address}/link#")
    assert uses(visitor := client(app), link_in(players))
    assert visitor.get("/play/game").json["player"] == 1


def test_a_link_that_works_on_one_machine_only_says_so(app, game):
    def told():
        page = client(app, GM).post("/gm/player/2", data={"do": "link"}).text
        return ["only on the machine" in each for each in (page, legends("link", game.folder, 2))]

    assert told() == [True, True]
    (game.folder / "game.toml").write_text('[web]\naddress = "https://game.example.org"\n')
    assert told() == [False, False]


def test_an_address_and_its_welcome_end_no_link_and_no_session(app, game, tmp_path):
    link, laptop, before = link_for(app, 2), client(app, 2), stamp(game, 2)
    set_address(game, 2, "friend@example.org")
    send(game, Folder(tmp_path / "out"), datetime.now(UTC))
    assert stamp(game, 2) != before  # the welcome brought a password
    assert is_signed_in(laptop) and uses(client(app), link)
    set_password(game, 2, "a-new-one")
    assert not is_signed_in(laptop)


def test_a_spent_link_leads_on(visit, app, address):
    page, link = visit(), address + link_for(app, GM)
    page.goto(link)
    press(page, "Sign in as the GM")
    for again in link, f"{address}/link":
        page.wait_for_url(f"{address}/gm/")
        page.goto(again)
        shows(page, "#glance", "The week of turn 1")
    other = visit(1)
    shows(other, "#side", "1001")
    other.goto(link)
    shows(other, "body", "has been used")
    other.get_by_role("link", name="Go on as Saltmarch").click()
    shows(other, "#side", "1001")


def test_a_links_page_says_when_the_server_is_out_of_reach_and_then_goes_on(visit, app, address):
    page = visit(GM)
    shows(page, "#glance", "turn 1")
    page.route("**/link/holder", lambda route: route.abort())
    page.goto(address + link_for(app, 1))
    shows(page, "#trouble", "cannot be reached")
    page.unroute("**/link/holder")
    shows(page, "#leaving", "signed in as the GM")
    assert page.locator("#trouble").is_hidden()
