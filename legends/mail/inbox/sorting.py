"""Sorts a mailbox that a folder's games share. Each game then takes its own mail from it.

A game keeps its own record of what it has taken, so one that is restored takes again what it lost.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from msgspec import DecodeError, Struct, json

from legends.common.disk import write_whole
from legends.common.faults import LegendsError
from legends.mail.inbox.departed import departed_logins
from legends.mail.inbox.intake import is_stranger, recipients, written_to
from legends.mail.inbox.mailboxes import Delivery, OneMailError
from legends.mail.inbox.placing import Placing
from legends.mail.reading import mime
from legends.service.folder.games_folder import GamesFolder, folder_name
from legends.service.folder.lock import Lock
from legends.service.folder.sharing import tagged
from legends.service.game import Game, open_game
from legends.service.mail_records import known_places, was_taken

_PATIENCE = 120  # seconds to wait while another game's fetch sorts
_UNPLACED = "unplaced/"  # before the place, in the record of the game that answered it


class _Route(Struct, omit_defaults=True):
    game: str  # empty if no game need look at it
    is_unplaced: bool = False  # then that game only answers it, and keeps it for the GM
    is_taken: bool = False
    faulty: tuple[str, ...] = ()  # it is sorted again once one of these games is mended


_Routes = dict[str, _Route]  # by place


def games_with_mail(folder: GamesFolder, deliveries: list[Delivery]) -> set[str]:
    """The names of those that have some to take."""
    routes, _ = _sort(folder, deliveries)
    listed = (routes[each.place] for each in deliveries if each.place in routes)
    return {route.game for route in listed if not route.is_taken}


@contextmanager
def share_of(
    folder: GamesFolder, game: Game, deliveries: list[Delivery]
) -> Iterator[list[Delivery]]:
    """The game's own mail, to be taken within, and any that cannot be read and so may be."""
    name, (routes, own) = folder_name(game.folder), _sort(folder, deliveries)
    for each in deliveries:
        if (route := routes.get(each.place)) and route.game == name:
            own.append(
                replace(each, place=_place(each.place, route), is_unplaced=route.is_unplaced)
            )
    try:
        yield sorted(own, key=lambda each: each.arrived)
    finally:
        known = known_places(game)
        with _routes(folder) as routes:
            for place, route in routes.items():
                route.is_taken |= route.game == name and _place(place, route) in known


def _sort(folder: GamesFolder, deliveries: list[Delivery]) -> tuple[_Routes, list[Delivery]]:
    """Also gives those that cannot be read."""
    unread, names = [], folder.games()
    with _routes(folder) as routes, _Sorter(folder) as sorter:
        for each in deliveries:
            route = routes.get(each.place)
            if route and not sorter.is_outdated(route, names):
                continue
            try:
                if found := sorter.route(each):
                    routes[each.place] = found
            except OneMailError as error:
                unread.append(replace(each, read=partial(_fail, error)))
    return routes, unread


class _Sorter(ExitStack):
    """It opens the games only if there is mail to sort."""

    def __init__(self, folder: GamesFolder) -> None:
        super().__init__()
        self._folder, self._shared = folder, folder.settings().mail
        self._opened: dict[Path, Game | None] = {}

    def is_outdated(self, route: _Route, names: dict[str, Path]) -> bool:
        if not route.is_taken and (route.game not in names or self._has_left(names[route.game])):
            return True
        return any(name in names and self._open(names[name]) for name in route.faulty)

    def route(self, delivery: Delivery) -> _Route | None:
        """None if it has been deleted, or must wait for a game that can be read."""
        if delivery.place in self._archived:
            return _Route("", is_taken=True)
        if (raw := delivery.read()) is None:
            return None
        head, games = mime.parse_head(raw), self._games
        sharing = [game for game in games.values() if game and game.shared_mail]
        faulty = tuple(name for name, game in games.items() if game is None)
        # A faulty game is known by its name alone, and its mail waits for it.
        if name := next((n for n in faulty if tagged(self._shared, n) in recipients(head)), None):
            return _Route(name)
        apart = [game for game in games.values() if game and not game.shared_mail]
        ours = _addresses_of(sharing)
        if (_addresses_of(apart) - ours) & {*recipients(head)} and not ours & {*written_to(head)}:
            return _Route("", is_taken=True)  # that game reads its mail by itself
        placing = Placing(sharing, self._shared, not faulty, departed_logins(self._folder, sharing))
        found = None
        with suppress(Exception):  # one bad mail never blocks the rest
            found = placing.game_for(raw, delivery.arrived)
        if found := found or _taker(sharing, raw):
            return _Route(found.folder.name)
        if not sharing:
            return None
        sender = mime.envelope_of(head).sender
        host = min(sharing, key=lambda game: (is_stranger(game, sender), game.turns()[0].ran_at))
        return _Route(host.folder.name, is_unplaced=True, faulty=faulty)

    @cached_property
    def _games(self) -> dict[str, Game | None]:
        return {name: self._open(path) for name, path in self._folder.games().items()}

    @cached_property
    def _archived(self) -> set[str]:
        """The places of what archived games took, for when the routes are lost."""
        gone = GamesFolder(self._folder.archive).games() if self._folder.archive.is_dir() else {}
        games = filter(None, map(self._open, gone.values()))
        return {place for game in games for place in known_places(game)}

    def _has_left(self, path: Path) -> bool:
        """Whether it has been given a mailbox of its own."""
        game = self._open(path)
        return bool(game and not game.shared_mail)

    def _open(self, path: Path) -> Game | None:
        if path not in self._opened:
            self._opened[path] = None
            with suppress(LegendsError, OSError):
                game = self.enter_context(open_game(path))
                _ = game.settings, game.players(), game.turns()
                self._opened[path] = game
        return self._opened[path]


@contextmanager
def _routes(folder: GamesFolder) -> Iterator[_Routes]:
    """Locked, and stored if changed. If the file is lost, the mail is sorted again."""
    file = folder.private() / "mail-routes.json"
    with Lock(file.with_suffix(".lock"), lambda: _PATIENCE)("mail fetch"):
        routes: _Routes = {}
        with suppress(FileNotFoundError, DecodeError):
            routes = json.decode(file.read_bytes(), type=_Routes)
        before = json.encode(routes)
        try:
            yield routes
        finally:
            if (after := json.encode(routes)) != before:
                write_whole(file, after)


def _taker(games: list[Game], raw: bytes) -> Game | None:
    """Old mail may fit no one game by the time that it is filed anew, or the routes are lost."""
    fingerprint = mime.fingerprint(raw)
    return next((game for game in games if was_taken(game, fingerprint)), None)


def _addresses_of(games: list[Game]) -> set[str]:
    tables = (game.settings.mail for game in games)
    return {each.lower() for mail in tables for each in (mail.address, *mail.aliases) if each}


def _place(place: str, route: _Route) -> str:
    return _UNPLACED * route.is_unplaced + place


def _fail(error: OneMailError) -> None:
    raise error
