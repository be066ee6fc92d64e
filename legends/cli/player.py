"""`legends player`: who plays each position."""

from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import PATH, PLAYER, game_argument, hide_output, opened, say

_number = click.argument("number", metavar="N", type=PLAYER)
_name = click.option("--name", help="The name that other players see.")
_email = click.option("--email", metavar="ADDRESS", help="Where reports go, or none.")
_faction = click.option("--faction", help="A faction's number or name, or none.")
_request = click.argument("request", metavar="NUMBER", type=PLAYER)
_peace = click.option(
    "--peace",
    type=click.IntRange(0, 20),
    metavar="TURNS",
    help="A newcomer's peace. By default, 3.",
)

_UNCHANGED = ["Nothing differs."]


@click.group()
def player_command() -> None:
    """Add, replace, drop or change players."""


@player_command.command()
@game_argument
@click.argument("name")
@_email
@_faction
@click.option(
    "--start", is_flag=True, help="Give a home on free land, forces and a spell of peace."
)
@_peace
def add(
    folder: Path, name: str, email: str | None, faction: str | None, start: bool, peace: int | None
) -> None:
    """Add a player. Without --start, give them forces with `legends edit`, or as an heir."""
    if peace is not None and not start:
        raise click.UsageError("--peace goes with --start.")
    from legends.service.admin.joining import add_with_start
    from legends.service.admin.players import PlayerDetails, enrol

    entry = PlayerDetails(None, name, email, faction)
    with opened(folder) as game:
        say(*(add_with_start(game, entry, peace) if start else enrol(game, [entry])))


@player_command.command()
@game_argument
@_request
@click.option("--position", type=PLAYER, metavar="N", help="A present or dropped player's.")
@_faction
@_peace
def accept(
    folder: Path, request: int, position: int | None, faction: str | None, peace: int | None
) -> None:
    """Accept an ENROL, by its number in `status`: with a start on free land, or a position."""
    from legends.service.admin import joining

    with opened(folder) as game:
        say(*joining.accept(game, request, joining.Place(position, peace, faction)))
    say("The welcome and the first report go with the next `tick` or `mail send`.")


@player_command.command()
@game_argument
@_request
@click.argument("why", required=False, default="")
def decline(folder: Path, request: int, why: str) -> None:
    """Decline an ENROL, by its number in `status`. The sender is told, and WHY if you give it."""
    from legends.service.admin import joining
    from legends.service.notices.queue import Outbox

    with opened(folder) as game:
        say(joining.decline(Outbox(game, datetime.now(UTC)), request, why))


@player_command.command()
@game_argument
@_number
@click.argument("span", metavar="TURNS|DATE")
def away(folder: Path, number: int, span: str) -> None:
    """Let the autoplayer stand in when no orders come.

    Give a number of turns, or the last day away, as in 2027-01-15. 0 ends it.
    """
    from legends.service.club.presence import set_away

    with opened(folder) as game:
        say(set_away(game, number, span))


@player_command.command()
@game_argument
@click.argument("who", nargs=-1, required=True)
@click.option("--level", metavar="LEVEL", help="easy, normal or hard, for those that name none.")
def autoplay(folder: Path, who: tuple[str, ...], level: str | None) -> None:
    """Give positions to the autoplayer for good, as in 4, 2-6, 3=trader or 5=raider:hard.

    The styles are conqueror, raider, trader, adventurer, defender and careful. The old address
    and password lapse. `player replace` hands a position back to a person.
    """
    from legends.service.admin.players import automate

    with opened(folder) as game, game.lock("player autoplay"):
        say(*automate(game, who, level))


@player_command.command()
@game_argument
@click.argument("file", type=PATH)
def roster(folder: Path, file: Path) -> None:
    """Add or change players from a CSV file.

    Its columns are player, name, email and faction. A row changes the player with that number,
    or else that name; any other adds one. An empty cell changes nothing.
    """
    from legends.service.admin.players import enrol
    from legends.service.admin.roster import load_roster

    with opened(folder) as game, game.lock("player roster"):
        read = load_roster(file, game.players())
        say(*(enrol(game, read.entries) or _UNCHANGED), *read.notes)


@player_command.command("set")
@game_argument
@_number
@_name
@_email
@_faction
def change(
    folder: Path, number: int, name: str | None, email: str | None, faction: str | None
) -> None:
    """Set a player's name, address or faction."""
    if name is email is faction is None:
        raise click.UsageError("Give --name, --email or --faction.")
    from legends.service.admin.players import PlayerDetails, enrol

    with opened(folder) as game, game.lock("player set"):
        entry = PlayerDetails(game.player(number).id, name, email, faction)
        say(*(enrol(game, [entry]) or _UNCHANGED))


@player_command.command()
@game_argument
@_number
@_name
@_email
def replace(folder: Path, number: int, name: str | None, email: str | None) -> None:
    """Hand a position to someone else, who gets its map and last report.

    The last holder's address, password and orders lapse, and their messages stay theirs.
    """
    from legends.service.admin.players import PlayerDetails, replace_player
    from legends.service.reports.publishing import report_files

    with opened(folder) as game, game.lock("player replace"):
        say(*replace_player(game, PlayerDetails(number, name, email)))
        files = report_files(game, number)
    say("The old password has lapsed. The newcomer is to have:", *(f"  {file}" for file in files))


@player_command.command()
@game_argument
@_number
@click.option("--heir", type=PLAYER, metavar="N", help="Who gets the forces. By default, no one.")
def drop(folder: Path, number: int, heir: int | None) -> None:
    """Drop a player. Their password, orders, journeys, guards and sieges lapse."""
    from legends.service.admin.players import drop_player

    with opened(folder) as game:
        say(*drop_player(game, number, heir))


@player_command.command()
@game_argument
@_number
def password(folder: Path, number: int) -> None:
    """Print a fresh password for a player. The old one lapses."""
    from legends.service.accounts.passwords import make_password, set_password

    fresh = make_password()
    with opened(folder) as game:
        set_password(game, number, fresh)
    hide_output()
    click.echo(fresh)


@player_command.command()
@game_argument
@_number
@click.argument("url", metavar="[URL|off]", required=False)
def notify(folder: Path, number: int, url: str | None) -> None:
    """Set or end a player's private channel. With no URL, say whether there is one."""
    from legends.service.delivery.chat import channel_of, set_channel
    from legends.service.notices.queue import Outbox

    with opened(folder) as game:
        outbox = Outbox(game, datetime.now(UTC))
        say(set_channel(outbox, number, url) if url else channel_of(game, number))
