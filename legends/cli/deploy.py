"""`legends deploy`: what keeps a server running, with a certificate."""

import sys
from pathlib import Path

import click

from legends.cli.console import PATH, say, warn

_THIS_SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")


@click.command()
@click.argument("folder", type=PATH)
@click.option("--address", required=True, metavar="URL", help="As in https://games.example.org.")
@click.option("--to", required=True, type=PATH, metavar="DIR", help="Where to write the files.")
@click.option(
    "--port", type=click.IntRange(1024, 65_535), default=8000, help="Behind Caddy. 8000 by default."
)
@click.option(
    "--system",
    type=click.Choice(["linux", "macos", "windows"]),
    default=_THIS_SYSTEM,
    help="By default, this one. The paths are this machine's in any case.",
)
def deploy_command(folder: Path, address: str, to: Path, port: int, system: str) -> None:
    """Write the files that keep FOLDER, a game or a folder of games, served over HTTPS.

    It sets the address in the folder's settings, and installs nothing: it prints the commands
    that do.
    """
    from legends.service.admin.deploying import deployment

    planned = deployment(folder, address, port, to)
    commands = planned.write(system)
    how = " in an administrator's Command Prompt" if system == "windows" else ""
    say(
        f"The files are in {to}. Point the name in {planned.web.origin} at this machine, let "
        f"ports 80 and 443 through to it, and give these{how}:",
        "",
        *(f"  {each}" for each in commands),
        "",
        f"The service runs the turns too. To sign in, give `legends link {folder} gm`.",
    )
    warn(*(f"Warning: {each}" for each in planned.warnings()))
