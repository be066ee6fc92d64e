"""What the GM does for the whole club: starts and archives games, and sees to the accounts."""

from datetime import UTC, datetime

from flask import Blueprint, Response, abort, render_template, request

from legends.common import limits
from legends.service.accounts import links, seats
from legends.service.admin import hosting
from legends.service.folder.settings import Settings
from legends.web.club.home import address, signed_in
from legends.web.club.signing_in import onward, people
from legends.web.gm.setup import schedule_choices
from legends.web.replies import as_json, field, whole_field
from legends.web.sites import sites

UPLOAD_BYTES = 7 * limits.MEGABYTE  # short of what the server will read at all

pages = Blueprint("hosting", __name__, url_prefix="/club/gm")


@pages.before_request
def _admit() -> None:
    if not signed_in().is_gm:
        abort(403, "This page is the GM's.")


@pages.get("/new")
def new() -> str:
    return render_template(
        "club/new.html",
        me=signed_in(),
        scenarios=hosting.scenarios(sites().folder),
        deadline=Settings().deadline,
        **schedule_choices(),
    )


@pages.post("/new")
def start() -> Response:
    request.max_content_length = UPLOAD_BYTES
    wanted = hosting.Start(field("title"), request.form, rules=_upload("rules"))
    match field("from"):
        case "generated":
            factions = whole_field("factions") if field("factions") else None
            wanted = wanted._replace(players=whole_field("players"), factions=factions)
        case "scenario":
            players = whole_field("seats") if field("seats") else None
            wanted = wanted._replace(scenario=field("scenario"), players=players)
        case _:
            world = _upload("world") or abort(400, "Choose a world file that is not empty.")
            wanted = wanted._replace(world=world)
    name, words = hosting.start_game(sites().folder, wanted)
    return as_json({"lines": words, **onward(f"{name}/gm/setup")})


@pages.post("/archive")
def archive() -> Response:
    name = field("game")
    with sites().opened(name) as site, site.game.tick_lock("serve"):
        site.jobs.clear()  # which refuses while one is under way
        hosting.prepare_to_archive(site.game, datetime.now(UTC))
    sites().let_go(name)
    return as_json([hosting.archive(sites().folder, site.game.folder)])


@pages.get("/people")
def everyone() -> str:
    accounts = sorted(people().read().accounts.values(), key=lambda each: each.name.casefold())
    return render_template("club/people.html", me=signed_in(), accounts=accounts)


@pages.post("/people")
def manage() -> Response:
    account = people().read().accounts.get(field("account"))
    if not account or account.id == signed_in().id:
        abort(404, "There is no such other account. Load the page again.")
    if field("do") == "remove":
        people().remove(account.id)
        seats.sign_out_of_games(sites().folder, account)
        return as_json([f"The account of {account.name} is removed. The games are unchanged."])
    link = people().link(address(), people().issue_to(account, "password", links.LIFE))
    lead = f"With this, {account.name} can choose a new password, once, within a day:"
    return as_json([lead, {"copy": link}, *links.doubts(link, "club.toml")])


def _upload(name: str) -> bytes | None:
    file = request.files.get(name)
    return file.read() if file else None
