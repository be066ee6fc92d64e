"""Keeps a copy of each game off the machine, and tells the GM when it cannot."""

import secrets
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
from msgspec import Struct, field

from legends.common.disk import digest, write_whole
from legends.common.faults import LegendsError, UnfinishedError
from legends.service.delivery.sending import send_notices
from legends.service.folder.backup_settings import BackupSettings
from legends.service.folder.copy_places import CopyName, give_to_command, put_in_folder
from legends.service.folder.copy_sources import Source, sources
from legends.service.folder.files import NOT_BACKED_UP, scratch
from legends.service.folder.lock import BusyError, Lock
from legends.service.game import Game, open_game
from legends.service.notices.channels import Audience, can_send
from legends.service.notices.for_gm import Alarm
from legends.service.notices.notice import paragraphs
from legends.service.notices.queue import Outbox
from legends.store import outages

_STATE = ".copied.json"
_JOB = "backup"  # among the outages
_MOST_TOLD = 5


class BackupFailing(Alarm):
    heading = "{game}: backups are failing"

    def body(self, game: Game) -> str:
        return paragraphs(self.why, "Legends keeps trying, and tells you each day that it fails.")


class _State(Struct):
    """It is in no backup, so a restored game starts a series of its own."""

    series: str = field(default_factory=lambda: secrets.token_hex(3))
    stamp: str = ""  # of what was last copied, and where to
    last: str = ""  # that copy's name
    mounted: str = ""  # the folder, if it was then on another disk
    trouble: str = ""
    told: date | None = None


def copy_away(folder: Path, now: datetime | None = None) -> None:
    """Copies what has changed in a game or a folder of games. It holds up no turn and no order."""
    every = sources(folder)
    troubles = [trouble for source in every if (trouble := _keep_up(source, now))]
    if troubles:
        more = len(troubles) - _MOST_TOLD
        words = "\n".join([*troubles[:_MOST_TOLD], *([f"And {more} more."] if more > 0 else [])])
        _tell_gm(every, words, now or datetime.now(UTC))
        raise UnfinishedError(words)


def backup_troubles(folder: Path) -> list[str]:
    """Of a game or a folder of games, at home or away. It opens no database."""
    every = sources(folder)
    return [
        *(trouble for source in every if (trouble := _load(source).trouble)),
        *(
            f"The last automatic backup in {source.folder} could not be written."
            for source in every
            if (source.folder / NOT_BACKED_UP).exists()
        ),
    ]


def _keep_up(source: Source, now: datetime | None) -> str:
    """Gives the trouble, if any."""
    was_copied = (source.folder / _STATE).exists()
    try:
        settings, file = source.settings()
    except LegendsError as error:
        # With no sign that copies are wanted, a faulty file is for other work to report.
        wanted = was_copied or (source.home and (source.home / _STATE).exists())
        return _note(source, _load(source), str(error), now) if wanted else ""
    if not settings.is_set:
        return _note(source, _load(source), "", now) if _load(source).trouble else ""
    trouble = ""
    try:
        if not _is_current(source, settings, file.parent):
            with Lock(source.folder / ".copied.lock", lambda: 0)("backup"):
                state = _load(source)
                _save(source, state)  # first, so that a kill cannot lose the name of the series
                try:
                    _copy(source, state, settings, file.parent, now or datetime.now(UTC))
                except (LegendsError, OSError) as error:
                    trouble = _in_words(source, file, error)
                _note(source, state, trouble, now)
    except BusyError:  # another process is at it
        pass
    except OSError as error:
        trouble = _in_words(source, file, error)
    return trouble


def _stamp(source: Source, settings: BackupSettings) -> str:
    return digest(ascii((source.stamp(), settings)).encode())


def _is_current(source: Source, settings: BackupSettings, beside: Path) -> bool:
    state, place = _load(source), settings.place(beside)
    with suppress(OSError):  # which the copying will meet too, and tell of
        if not state.trouble and state.stamp == _stamp(source, settings):
            return not place or (place / state.last).is_file()
    return False


def _copy(
    source: Source, state: _State, settings: BackupSettings, beside: Path, now: datetime
) -> None:
    place, stamp = settings.place(beside), _stamp(source, settings)  # before the game is read
    if place:
        if place.is_relative_to((source.home or source.folder).resolve()):
            raise LegendsError(f"{place} is within the folder that it should outlive")
        # It is never made here, since the copies would then land on this disk unnoticed.
        is_apart = place.stat().st_dev != source.folder.stat().st_dev
        if state.mounted == str(place) and not is_apart:
            raise LegendsError(f"the disk that was at {place} is not mounted")
        state.mounted = str(place) if is_apart else ""
    with scratch(source.folder) as site:
        file = site / "copy.zip"
        name = CopyName(f"{source.folder.name}.{state.series}", *source.pack(file, now))
        if place:
            put_in_folder(file, name, place, settings.keep)
        else:
            give_to_command(file, name, settings, beside)
    state.stamp, state.last = stamp, str(name)


def _in_words(source: Source, settings_file: Path, error: Exception) -> str:
    cause = str(error).rstrip(".")
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror + (f": {error.filename}" if error.filename else "")
    return (
        f"{source.folder.name} could not be copied off this machine ({cause}). "
        f"Mend that, or [backup] in {settings_file}."
    )


def _note(source: Source, state: _State, trouble: str, now: datetime | None) -> str:
    """The game's outages are what `status`, the digest and the GM's page show."""
    state.trouble = trouble
    with suppress(OSError):
        _save(source, state)
    with suppress(LegendsError, OSError), open_game(source.folder) as game:
        with game.reading() as db:
            noted = outages.outages(db).get(_JOB)
        if trouble != (noted.words if noted else ""):
            with game.writing("backup") as db:
                if trouble:
                    since = now or datetime.now(UTC)
                    outages.begin_outage(db, outages.Outage(_JOB, since, trouble))
                else:
                    outages.end_outage(db, _JOB)
    return trouble


def _tell_gm(every: list[Source], words: str, now: datetime) -> None:
    """Once a day, by the first game that can reach them."""
    state = _load(every[0])
    if state.told == now.date():
        return
    for source in every:
        with suppress(LegendsError, OSError), open_game(source.folder) as game:
            if can_send(game) and Outbox(game, now).tell(Audience.GM, BackupFailing(words)):
                with suppress(LegendsError):  # it stays queued
                    send_notices(game, now)
                break
    state.told = now.date()
    with suppress(OSError):
        _save(every[0], state)


def _load(source: Source) -> _State:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((source.folder / _STATE).read_bytes(), type=_State)
    return _State()


def _save(source: Source, state: _State) -> None:
    write_whole(source.folder / _STATE, msgspec.json.encode(state))
