"""Newcomers: ENROL, the GM's answer to it, and a start in a game that is under way."""

from typing import NamedTuple

from msgspec.structs import replace

from legends.common import limits
from legends.common.faults import RequestError, worded
from legends.common.prose import one_line, several
from legends.engine.turn import opening
from legends.records import Written
from legends.service.admin.players import PlayerDetails, add_or_change, change_hands
from legends.service.club import gm_inbox
from legends.service.club.prose import barred, tidied
from legends.service.edits.editing import greet_newcomers, save_change
from legends.service.edits.positions import restore_position
from legends.service.edits.proposals import misfits_under
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.for_gm import AskedToJoin
from legends.service.notices.of_players import Declined
from legends.service.notices.queue import Outbox
from legends.store import accounts, snapshots
from legends.store.club import texts
from legends.world.places import at
from legends.worldgen.latecomer import settle_latecomer

PEACE = 3  # turns, unless the GM says otherwise
_MOST_WAITING = 100


class Place(NamedTuple):
    """What a newcomer is given."""

    position: int | None = None  # a present or dropped player's; otherwise a start on free land
    peace: int | None = None
    faction: str | None = None


def ask_to_join(outbox: Outbox, name: str, address: str | None, text: str = "") -> str:
    """Gives words for whoever asked. `text` is what else they wrote."""
    game, name = outbox.game, one_line(name[:1_000])
    if not 1 <= len(name) <= limits.NAME_LENGTH:
        raise RequestError(
            f"Write ENROL and the name that you would play under, of 1 to {limits.NAME_LENGTH} "
            "characters, as in ENROL Saltmarch."
        )
    if not (address and is_address(address)):
        raise RequestError("Give an address that your reports can go to, as in ann@example.org.")
    with game.writing("mail") as db:
        present, asking = game.present(), [w for w in texts.waiting(db) if w.kind == "enrol"]
        if present.winners or len(asking) >= _MOST_WAITING:
            raise RequestError(f"{present.name} can take no more requests to join. Ask the GM.")
        for earlier in asking:
            if (earlier.address or "").lower() == address.lower():
                texts.mark(db, earlier.id, waiting=False)  # the later request stands
                text = f"{earlier.text}\n\n{text}"
        text = tidied(text[: limits.NOTE_LENGTH])
        asked = Written("enrol", present.turn + 1, outbox.now, None, name, text, address=address)
        id = texts.add(db, asked._replace(waiting=True)).id
        notice = AskedToJoin(id, name, address, text and barred(text))
        outbox.tell(Audience.GM, notice, once=f"enrol/{address}/{outbox.now.date()}")
    return f"The GM has your request to join {present.name} as {name}, and will answer it by mail."


def accept(game: Game, id: int, place: Place) -> list[str]:
    """The welcome and the first report go with the next mail."""
    with game.writing("player accept") as db:
        asked = _request(game, id)
        entry = PlayerDetails(None, asked.name, asked.address, place.faction)
        if place.position in game.players():
            changes = change_hands(game, entry._replace(number=place.position))
        else:
            changes = _seat(game, entry, place)
        texts.mark(db, id, waiting=False)
    greet_newcomers(game)
    return changes


def decline(outbox: Outbox, id: int, why: str = "") -> str:
    game = outbox.game
    with game.writing("player decline") as db:
        asked = _request(game, id)
        texts.mark(db, id, waiting=False)
        outbox.tell(asked.address, Declined(tidied(why)))
    return f"{asked.name} is declined, and is told so by mail."


def add_with_start(game: Game, entry: PlayerDetails, peace: int | None = None) -> list[str]:
    changes = _seat(game, entry, Place(peace=peace))
    greet_newcomers(game)
    return changes


def _seat(game: Game, entry: PlayerDetails, place: Place) -> list[str]:
    with game.writing("player add") as db:
        if game.present().winners:
            raise RequestError("The game is over, so no one can join it.")
        left = accounts.departures_at(db)
        if place.position is not None and place.position not in left:
            raise RequestError(f"There has never been a player {place.position}. Check the number.")
        known = game.players().keys()
        changes = add_or_change(game, [entry])
        world, rules = game.world(), game.rules()
        (number,) = world.players.keys() - known
        if place.position is None:
            home = settle_latecomer(world, rules, number)
            gain = f"starts in {home.label} at {at(home.place)}"
        else:
            before = snapshots.snapshot(db, left[place.position]).parent
            assert before
            count = restore_position(
                world, snapshots.load_world(db, before), place.position, number
            )
            if not count:
                cure = worded(
                    "Leave --position out, for a start on free land.",
                    page='Choose "A start on free land".',
                )
                raise RequestError(f"Nothing is left of player {place.position}'s position. {cure}")
            gain = f"takes over {several(count, 'force')} of player {place.position}'s"
        peace = PEACE if place.peace is None else place.peace
        player = world.players[number] = replace(
            world.players[number], peace_until=world.turn + peace
        )
        world, _ = opening(world, rules)
        if misfits := misfits_under(world, rules):
            cure = "Add the player without a start, and give forces with `legends edit`."
            raise RequestError(f"The usual start does not suit this game: {misfits[0]} {cure}")
        calm = f", with peace until turn {player.peace_until} ends" if peace else ""
        changes.append(f"{player.label} {gain}{calm}.")
        save_change(game, world, rules, "players", changes[-1:])
    return changes


def _request(game: Game, id: int) -> Written:
    asked = gm_inbox.find(game, id)
    if asked.kind != "enrol" or not asked.waiting:
        cure = worded("`legends status` lists them.", page="Load the page again.")
        raise RequestError(f"Number {id} is no waiting request to join. {cure}")
    return asked
