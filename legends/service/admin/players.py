"""Players come and go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from legends.common import limits
from legends.common.faults import Fault, InputError, LegendsError, worded
from legends.common.prose import clean, listing, nearest, one_line, several, shorten
from legends.engine.turn import opening
from legends.records import Member
from legends.service.club.automation import automated, read_positions
from legends.service.club.standing_orders import standing_orders
from legends.service.edits.differences import world_differences
from legends.service.edits.editing import greet_newcomers, save_change
from legends.service.edits.positions import seat, unseat
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.store import accounts, submissions
from legends.store.club import members, texts
from legends.store.club.members import save_member
from legends.world.world import NOBODY, Faction, Player, World

NONE = "none"  # for an address or a faction, takes it away


class PlayerDetails(NamedTuple):
    """What the GM says of one player. What is None stays as it is."""

    number: int | None = None  # None for a new player
    name: str | None = None
    email: str | None = None
    faction: str | None = None  # its number or name
    file: str | None = None  # where it was written, if in a roster
    line: int | None = None


def enrol(game: Game, entries: Iterable[PlayerDetails]) -> list[str]:
    """Adds and changes players, all or none. Gives the changes in words."""
    changes = add_or_change(game, entries)
    greet_newcomers(game)
    return changes


def set_address(game: Game, player: int, address: str) -> None:
    with game.writing("player"):
        add_or_change(game, [PlayerDetails(game.player(player).id, email=address)])


def replace_player(game: Game, entry: PlayerDetails) -> list[str]:
    """Hands a position to someone else. The last holder's address, password and orders lapse."""
    changes = change_hands(game, entry)
    greet_newcomers(game)
    return changes


def change_hands(game: Game, entry: PlayerDetails) -> list[str]:
    with game.writing("player replace") as db:
        old, rules = game.world(), game.rules()
        player = game.player(entry.number or NOBODY)
        world = old.copy()
        world.players[player.id] = replace(player, email=None, missed=0)
        _apply(world, entry, player.id)
        changes = [f"{player.label} has changed hands.", *world_differences(old, world)]
        save_change(game, world, rules, "players", changes)
        lapsed = _lapse_orders(db, game, player.id)
        changes += [*(f"Lapsed: {each}" for each in lapsed), *_withhold_articles(db, player.id)]
        _unmute(db, player.id)
        accounts.begin_tenure(db, player.id, lapsed)
    return [*changes, *_shared_addresses(old, world)]


def drop_player(game: Game, number: int, heir: int | None) -> list[str]:
    with game.writing("player drop"):
        player, world, rules = game.player(number), game.world(), game.rules()
        if heir and game.player(heir) == player:
            raise LegendsError(f"Player {number} cannot be their own heir. Name another.")
        if len(world.players) == 1:
            raise LegendsError(f"{player.label} is the only player. Add another first.")
        heir = heir or NOBODY
        held = several(sum(force.owner == number for force in world.forces.values()), "force")
        unseat(world, number, heir)
        changes = [f"{player.label} was dropped, leaving {held} to {world.owner_label(heir)}."]
        save_change(game, opening(world, rules)[0], rules, "players", changes, {number: heir})
    greet_newcomers(game)
    return changes


def add_or_change(game: Game, entries: Iterable[PlayerDetails]) -> list[str]:
    """As `enrol`, but it writes no reports, so it may be part of a larger change."""
    with game.writing("player") as db:
        old, rules, entries = game.world(), game.rules(), list(entries)
        world, used = old.copy(), accounts.tenures(db).keys()
        free = max([*used, *(entry.number or 0 for entry in entries)], default=0) + 1
        faults, styles = [], automated(game)
        for entry in entries:
            number, free = (entry.number, free) if entry.number else (free, free + 1)
            try:
                if number in used and number not in world.players:
                    raise LegendsError(f"Player {number} was dropped. Give a new number, or none.")
                if number in styles and entry.email and _address(entry.email):
                    cure = worded(
                        "To hand the position to someone, use "
                        f"`legends player replace GAME {number}`.",
                        page='Use "Hand the position to someone else".',
                    )
                    raise LegendsError(
                        f"The autoplayer plays player {number}, who gets no mail. {cure}"
                    )
                _apply(world, entry, number)
            except LegendsError as error:
                if entry.file is None:
                    raise
                faults.append(Fault(entry.file, entry.line, str(error)))
        if faults:
            raise InputError(faults)
        world.tidy()
        if changes := list(world_differences(old, world)):
            if any(world.side(id) != old.side(id) or id not in old.players for id in world.players):
                world, _ = opening(world, rules)
            save_change(game, world, rules, "players", changes)
    return [*changes, *_shared_addresses(old, world)]


def _shared_addresses(old: World, world: World) -> Iterator[str]:
    """One person may play two positions, but more often the GM has slipped."""
    sharing = defaultdict(list)
    for player in world.players.values():
        if player.email:
            sharing[player.email.lower()].append(player)
    for address, players in sharing.items():
        is_new = (p.id not in old.players or old.players[p.id].email != p.email for p in players)
        if len(players) > 1 and any(is_new):
            yield (
                f"Warning: {listing(player.label for player in players)} have one address, "
                f"{address}, which will get all their reports. If that is a slip, change it "
                "before any mail is sent."
            )


def _apply(world: World, entry: PlayerDetails, number: int) -> None:
    if number > limits.ID:
        raise LegendsError(f"A player's number is at most {limits.ID:,}. Give a smaller one.")
    player = world.players.get(number) or Player(number, f"Player {number}")
    if entry.name is not None:
        player = replace(player, name=_name(entry.name))
    if entry.email is not None:
        player = replace(player, email=_address(entry.email))
    if entry.faction is not None:
        faction = _faction(world, _name(entry.faction), may_found=entry.file is None)
        player = replace(player, faction=faction)
    seat(world, player)


def _name(text: str) -> str:
    name = one_line(text)
    if not 1 <= len(name) <= limits.NAME_LENGTH:
        cure = f"Give a name of 1 to {limits.NAME_LENGTH} characters."
        raise LegendsError(f'"{shorten(name)}" will not do. {cure}')
    return name


def _address(text: str) -> str | None:
    address = clean(text).strip()
    if address.casefold() == NONE:
        return None
    if not is_address(address):
        cure = "Give one address alone, as in ann@example.org."
        raise LegendsError(f'"{shorten(address)}" is no mail address. {cure}')
    return address


def _faction(world: World, word: str, may_found: bool) -> int | None:
    """Allies share their maps at once, so a slip of the pen must not found a faction."""
    factions = world.factions.values()
    for faction in factions:
        if word.casefold() == faction.name.casefold():
            return faction.id
    if word.casefold() in (NONE, "0"):
        return None
    if word.isdecimal() and int(word) in world.factions:
        return int(word)
    if near := nearest(word, [faction.name for faction in factions]):
        cure = f'Did you mean "{near}"? To found one so like it in name, use `legends edit`.'
    elif word.isdecimal() or not may_found:
        choices = listing([*(f"{each.id} ({each.name})" for each in factions), NONE], "or")
        found = "found it first, with `legends player set --faction NAME`"
        cure = f"Give {choices}; or {worded(found, page='a new name, to found one')}."
    else:
        id = max(world.factions, default=0) + 1
        world.factions[id] = Faction(id, word)
        return id
    raise LegendsError(f'There is no faction "{word}". {cure}')


def automate(game: Game, positions: Iterable[str], level: str | None = None) -> list[str]:
    """All or none. As in any change of hands, the old address and password lapse."""
    with game.writing("player autoplay") as db:
        already, told = automated(game), []
        for number, style in read_positions(positions, game.players(), level, already).items():
            if number not in already:
                change_hands(game, PlayerDetails(number))
            save_member(db, number, Member(style=str(style)))
            told.append(f"The autoplayer plays {game.player(number).label}, in the {style} style.")
    greet_newcomers(game)
    return told


def _lapse_orders(db: Connection, game: Game, player: int) -> list[str]:
    """Gives what lapsed, in words that the next holder may read."""
    coming = game.present().turn + 1
    lapsed = [
        f"{several(len(each.lines), 'line')} of orders for turn {each.turn}."
        for each in submissions.from_turn_on(db, player, coming)
    ]
    submissions.lapse(db, player, coming)
    if standing := standing_orders(game).get(player):
        lapsed.append(f"{several(len(standing), 'standing order')}.")
    return lapsed


def _withhold_articles(db: Connection, player: int) -> list[str]:
    """They would be taken for the next holder's. Gives words for the GM, who may release them."""
    ids = [
        w.id for w in texts.unprinted(db) if w.writer == player and w.kind in ("press", "rumour")
    ]
    for id in ids:
        texts.mark(db, id, withheld=True)
    return [f"Withheld: number {id}, which the last holder wrote for the paper." for id in ids]


def _unmute(db: Connection, player: int) -> None:
    """It was a person whom others muted."""
    for other, member in members.members(db).items():
        if player in member.muted:
            muted = tuple(each for each in member.muted if each != player)
            members.save_member(db, other, member._replace(muted=muted))
