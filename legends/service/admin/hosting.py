"""Starts a game in a folder of games, and puts away one that has ended."""

import re
import threading
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import LegendsError, RequestError
from legends.common.prose import one_line, several
from legends.service.admin.changing_settings import with_settings
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import RULES, WORLD, new_world
from legends.service.delivery.sending import send_notices
from legends.service.design.checking import check_folder
from legends.service.design.editor import JOURNAL
from legends.service.folder.games_folder import PRIVATE, GamesFolder, name_fault
from legends.service.folder.settings import new_settings_text
from legends.service.game import Game
from legends.service.notices.channels import can_send
from legends.service.reports.publishing import is_published

_STARTING = threading.Lock()
_DRAWN = "scenarios"  # among the folder's private files


class Start(NamedTuple):
    """With neither a scenario nor a world file, the world is generated."""

    title: str
    settings: Mapping[str, str]
    players: int | None = None
    factions: int | None = None
    scenario: str | None = None
    world: bytes | None = None
    rules: bytes | None = None


def scenarios(folder: GamesFolder) -> dict[str, Path]:
    """Those that a game can start from: the ones that we ship, and the club's own."""
    own = {name: path for name, path in drawn_scenarios(folder).items() if (path / WORLD).is_file()}
    return {each.name: each for each in sorted(bundled("templates/scenarios").iterdir())} | own


def drawn_scenarios(folder: GamesFolder) -> dict[str, Path]:
    found = (folder.path / PRIVATE).glob(f"{_DRAWN}/*/")
    return {each.name: each for each in sorted(found) if not name_fault(each.name)}


def begin_scenario(folder: GamesFolder, title: str) -> str:
    """Makes an empty folder for the editor, and gives its name."""
    taken = scenarios(folder) | drawn_scenarios(folder)
    numbered = (f"scenario-{n}" for n in count(1) if f"scenario-{n}" not in taken)
    name = _in_plain_letters(title) or next(numbered)
    if fault := name_fault(name):
        raise RequestError(fault)
    if name in taken:
        raise RequestError(f"There is already a scenario called {name}. Choose another name.")
    (folder.private() / _DRAWN / name).mkdir(parents=True)
    return name


def start_game(folder: GamesFolder, start: Start) -> tuple[str, list[str]]:
    """Gives the name that it is served under, and words for the GM."""
    if not 1 <= len(title := one_line(start.title)) <= limits.NAME_LENGTH:
        raise RequestError(f"Give the game a name of 1 to {limits.NAME_LENGTH} characters.")
    if start.scenario is not None and start.scenario not in scenarios(folder):
        raise RequestError("There is no such scenario. Choose one from the list.")
    drawn = drawn_scenarios(folder).get(start.scenario or "")
    if drawn and start.rules is None and (faults := check_folder(drawn).faults_in_words()):
        raise RequestError("\n".join([f"Mend {drawn.name} in the editor first:", *faults]))
    settings = with_settings(new_settings_text(), start.settings)
    with _STARTING, TemporaryDirectory(prefix="legends-upload-") as uploads:
        path = folder.path / _name_for(folder, title)
        files = {}
        for name, data in (WORLD, start.world), (RULES, start.rules):
            if data is not None:
                files[name] = Path(uploads, name)
                files[name].write_bytes(data)

        def plain(words: object) -> str:
            return re.sub(rf"{re.escape(uploads)}.", "", str(words))

        scenario = scenarios(folder).get(start.scenario or "")
        try:
            world, rules, warnings = new_world(
                path,
                files.get(WORLD),
                scenario,
                start.players,
                start.factions,
                files.get(RULES),
                None,
            )
        except LegendsError as error:
            raise RequestError(plain(error)) from None
        new_game(path, replace(world, name=title), rules, settings=settings)
    made = f"{title} has begun, with {several(len(world.players), 'seat')}."
    if drawn and (drawn / JOURNAL).exists():
        made += " It is made from the scenario as last saved, without the editor's unsaved work."
    return path.name, [made, *map(plain, warnings)]


def _name_for(folder: GamesFolder, title: str) -> str:
    """The title in plain letters. One with none, as in Greek, is given a number."""
    numbered = (f"game-{n}" for n in count(1) if not (folder.path / f"game-{n}").exists())
    name = _in_plain_letters(title) or next(numbered)
    if fault := name_fault(name):
        raise RequestError(fault)
    if name in (each.name.lower() for each in folder.path.iterdir()):
        raise RequestError(f"There is already a game at /{name}. Choose another name.")
    return name


def _in_plain_letters(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))


def prepare_to_archive(game: Game, now: datetime) -> None:
    """Refuses unless the game is over and all is sent, since nothing leaves the archive."""
    if not game.present().winners:
        raise RequestError(f"{game.present().name} has not ended, so it cannot be archived.")
    if not is_published(game, game.turn()):
        raise RequestError("The last reports are unfinished. Finish them on the week's page.")
    if can_send(game) and (waiting := send_notices(game, now).put_off):
        raise RequestError("\n".join([*waiting, "Archive the game once that has been sent."]))


def archive(folder: GamesFolder, path: Path) -> str:
    """Moves the game's folder whole, and gives words for the GM."""
    names = (path.name if n == 1 else f"{path.name}-{n}" for n in count(1))
    place = next(folder.archive / each for each in names if not (folder.archive / each).exists())
    try:
        folder.archive.mkdir(0o700, exist_ok=True)
        path.rename(place)
    except OSError as error:
        raise LegendsError(f"The game cannot be moved ({error.strerror}). Try again.") from None
    return (
        f"The game is kept whole in `{place.relative_to(folder.path)}`. "
        "To serve it again, move that folder back."
    )
