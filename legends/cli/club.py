"""Commands with which the GM writes to the players, and reads what they write."""

from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import PATH, PLAYER, TURN, game_argument, opened, say
from legends.common.files import read_text
from legends.common.limits import MEGABYTE

_id = click.argument("id", metavar="NUMBER", type=PLAYER)
_BY_MAIL = "Any mail goes with the next `tick` or `mail send`."


@click.command()
@game_argument
@click.argument("text", required=False)
@click.option("--file", type=PATH, metavar="FILE", help="Take the text from this file.")
@click.option(
    "--player", "to", type=PLAYER, multiple=True, metavar="N", help="Only to this player."
)
@click.option("--in-report", is_flag=True, help="Print it with the next turn instead.")
def say_command(
    folder: Path, text: str | None, file: Path | None, to: tuple[int, ...], in_report: bool
) -> None:
    """Mail TEXT to every player."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either the text, in quotes, or --file FILE.")
    from legends.cli.mail import send_at_once
    from legends.service.admin.announcements import say_at_once, say_in_report

    words = read_text(file, MEGABYTE, "a text for the players") if file else text or ""
    now = datetime.now(UTC)
    with opened(folder) as game:
        if in_report:
            say(say_in_report(game, words, to, now))
        else:
            say(say_at_once(game, words, to, now))
            send_at_once(game, now)


@click.group()
def club_command() -> None:
    """Read what people have written, answer it, or keep it out of the newspaper."""


@club_command.command()
@game_argument
@click.option("--turn", type=TURN, metavar="N", help="What was written for turn N.")
@click.option("--waiting", is_flag=True, help="Only what waits for you, however old.")
def read(folder: Path, turn: int | None, waiting: bool) -> None:
    """Print every message, article, rumour and note since the last turn, and all that waits."""
    from legends.service.club import gm_inbox
    from legends.service.club.prose import barred

    with opened(folder) as game:
        found = gm_inbox.waiting(game) if waiting else gm_inbox.of_turn(game, turn)
        if turn is None:
            found = [each for each in gm_inbox.waiting(game) if each not in found] + found
    texts = [f"{gm_inbox.heading(each)}\n{barred(each.text)}" for each in found]
    click.echo("\n\n".join(texts) or "There is nothing to read.")


@club_command.command()
@game_argument
@_id
@click.argument("text")
def answer(folder: Path, id: int, text: str) -> None:
    """Answer whoever wrote that number, and take it off the list."""
    from legends.service.club import gm_inbox
    from legends.service.notices.queue import Outbox

    with opened(folder) as game:
        say(gm_inbox.answer(Outbox(game, datetime.now(UTC)), id, text), _BY_MAIL)


@club_command.command()
@game_argument
@click.argument("ids", metavar="NUMBER...", type=PLAYER, nargs=-1, required=True)
def done(folder: Path, ids: tuple[int, ...]) -> None:
    """Take those numbers off the list of what waits for you."""
    from legends.service.club import gm_inbox

    with opened(folder) as game:
        for id in ids:
            gm_inbox.find(game, id)
        say(*(gm_inbox.set_done(game, id) for id in ids))


@club_command.command()
@game_argument
@_id
@click.option("--release", is_flag=True, help="Print it after all.")
def withhold(folder: Path, id: int, release: bool) -> None:
    """Keep an article or rumour out of the newspaper. Its writer is told."""
    from legends.service.club import gm_inbox
    from legends.service.notices.queue import Outbox

    with opened(folder) as game:
        say(gm_inbox.withhold(Outbox(game, datetime.now(UTC)), id, not release))
