from datetime import UTC, datetime
from pathlib import Path

import click

from legends.cli.console import PATH, PLAYER, game_argument, opened, say
from legends.common.files import read_text
from legends.common.limits import MEGABYTE


@click.command()
@game_argument
@click.argument("text", required=False)
@click.option("--file", type=PATH, metavar="FILE", help="Take the text from this file.")
@click.option(
    "--player", "to", type=PLAYER, multiple=True, metavar="N", help="Only to this player."
)
@click.option("--in-report", is_flag=True, help="Print it with the next turn instead.")
def command(
    folder: Path, text: str | None, file: Path | None, to: tuple[int, ...], in_report: bool
) -> None:
    """Mail TEXT to every player."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either the text, in quotes, or --file FILE.")
    from legends.cli.people.posting import send_at_once
    from legends.service.admin.announcements import say_by_mail, say_in_report

    words = read_text(file, MEGABYTE, "a text for the players") if file else text or ""
    now = datetime.now(UTC)
    with opened(folder) as game:
        if in_report:
            say(say_in_report(game, words, to, now))
        else:
            say(say_by_mail(game, words, to, now))
            send_at_once(game, now)
