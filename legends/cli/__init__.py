"""The `legends` command: a door on `legends.service`.

Each command imports the service when it runs, so that help and a mistyped flag are answered fast.
"""

import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from legends.common.faults import LegendsError, UnfinishedError

# Each command's module and summary. There, `legends run` is the function `run_command`.
COMMANDS = {
    "tutorial": ("tutorial", "Learn the game by playing it, in your browser."),
    "demo": ("games", "Create the sample game and run its turns."),
    "new": ("games", "Create a game, from a world file or on a generated world."),
    "design": ("design", "Draw a scenario in your browser, or check one."),
    "submit": ("turns", "Store order files for the coming turn, and print each receipt."),
    "run": ("turns", "Run the next turn and write every report."),
    "status": ("status", "Show who has sent orders, the deadline and undelivered mail."),
    "orders": ("turns", "Print a player's stored orders, and list every version."),
    "deadline": ("turns", "Move the coming deadline, or stop and start the clock."),
    "say": ("club", "Write to the players, by mail or in their next reports."),
    "check": ("tools", "Forecast an order file from a player's last result."),
    "serve": ("browser", "Serve the game to its players and its GM, in the browser."),
    "deploy": ("deploy", "Write what keeps the server running, with HTTPS."),
    "link": ("browser", "Print a link that signs the GM or a player in."),
    "open": ("browser", "Play from a result that came by mail, in your own browser."),
    "report": ("reports", "Write a turn's reports again, or gather them for printing."),
    "export": ("games", "Print the world as XML, or the rules in force."),
    "undo": ("turns", "Take back the last turn, so that it can be run again."),
    "edit": ("games", "Replace the present world or change the rules."),
    "verify": ("games", "Replay every turn and compare it with what is stored."),
    "backup": ("games", "Write the whole game to one file."),
    "restore": ("games", "Make a game, or a folder of games, from a backup."),
    "player": ("player", "Add, replace, drop or change players."),
    "club": ("club", "Read and answer what people write, or withhold an article."),
    "mail": ("mail", "Take, fetch, send or test mail."),
    "tick": ("turns", "Do whatever is due: mail, reminders and the turn. For cron."),
    "battle": ("tools", "Try a battle outside any game."),
    "autoplay": ("turns", "Write orders for players who have none, and run turns."),
    "rulebook": ("reports", "Print the game's own rulebook as a PDF."),
}


class _Legends(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        command.name = cmd_name
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Turns what went wrong into words and an exit status."""
        try:
            return super().invoke(ctx)
        except LegendsError as error:
            words, status = str(error), 3 if isinstance(error, UnfinishedError) else 2
        except BrokenPipeError:
            # Whoever was reading has had enough, as `head` does.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            words, status = f"{where}{error.strerror or error}. Mend that, and try again.", 2
        except MemoryError:
            words, status = "Out of memory, with nothing lost. Free some, and try again.", 3
        except KeyboardInterrupt:
            words, status = "Stopped, with nothing lost. Give the command again to finish.", 3
        with suppress(OSError):  # the log may be on the disk that is full
            click.echo(words, err=True)
        ctx.exit(status)


@click.group(cls=_Legends, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="legends", message="legends %(version)s")
def legends() -> None:
    """An engine for play-by-mail strategy games: order files in, PDF reports out.

    Exit status: 0 done; 1 check or verify found faults; 2 nothing could be done, and nothing was
    changed; 3 stopped part-way with nothing lost, so give the command again.
    """


def _leave_unfreed(thing: object) -> None:
    """The process is about to end, and freeing a big turn piece by piece takes 2% of its time."""
    cycle = [thing]
    cycle.append(cycle)
    gc.freeze()


def main() -> None:
    # A world is many small objects and few cycles: at Python's usual pace, the search for garbage
    # takes longer than loading the world.
    gc.set_threshold(1_000_000)
    # A name that the terminal's encoding lacks must not stop a turn.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file or a pipe its old code page, which has no Greek.
            is_narrow = os.name == "nt" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors="backslashreplace")
    try:
        legends(prog_name="legends", obj=_leave_unfreed)
    finally:
        gc.freeze()  # nor is there any need to search for it on the way out
