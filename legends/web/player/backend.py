"""Where a player's screens get their results and leave their orders: a game, or one file."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from flask import g
from msgspec import Struct

from legends.common.faults import LegendsError
from legends.engine.record import Result
from legends.present.blocks import Report
from legends.service.club import presence
from legends.service.deadlines.coming import coming_deadline
from legends.service.deadlines.timing import open_turn
from legends.service.drafts.saving import draft_file
from legends.service.drafts.sending import Sent, left_unsent, send_in_place_of, sent_orders
from legends.service.orders.receiving import Receipt
from legends.service.reports.chronicling import chronicle_of
from legends.service.reports.publishing import chronicle_files, report_files
from legends.web.arrivals import arrived
from legends.web.site import Site

# "watch" is the GM looking over a player's shoulder, who may neither read the draft nor send.
Use = Literal["play", "watch", "offline"]


class Due(Struct):
    at: datetime
    held: bool  # for lack of orders, so that late ones are taken


class Presence(Struct):
    ready: bool | None  # None in a game whose turns never run early
    away_until: int
    away: str | None  # words to follow "until"


class GameBackend:
    def __init__(self, site: Site, player: int, use: Use = "play") -> None:
        self._site, self._game, self._player, self.use = site, site.game, player, use

    def result(self, turn: int | None = None) -> Result:
        return self._site.result(self._player, turn)

    def first_turn(self) -> int:
        return self._game.first_turn()

    def coming(self) -> int:
        """The turn that orders are written for. One that was taken back keeps those it had."""
        return open_turn(self._game)

    def deadline(self) -> Due | None:
        deadline = coming_deadline(self._game, datetime.now(UTC))
        return Due(deadline.due, bool(deadline.held)) if deadline else None

    def sent(self) -> Sent | None:
        return sent_orders(self._game, self._player, self.coming())

    def draft_file(self) -> Path | None:
        if self.use == "watch":
            return None
        return draft_file(self._game, self._player, self.coming())

    def left_unsent(self) -> str | None:
        if self.use == "watch":
            return None
        return left_unsent(self._game, self._player, self.coming() - 1)

    def pdf(self, turn: int | None) -> bytes:
        self.result(turn)  # which refuses a turn that the player had no part in
        return report_files(self._game, self._player, turn)[0].read_bytes()

    def chronicle(self, turn: int) -> Report | None:
        return chronicle_of(self._game, turn)

    def chronicle_pdf(self) -> bytes | None:
        files = chronicle_files(self._game, self._game.turn().turn)
        return files[0].read_bytes() if files else None

    def send(self, text: str, turn: int, seen: str | None) -> Receipt:
        return send_in_place_of(self._game, self._own(), text, arrived(), turn, seen)

    def presence(self) -> Presence | None:
        member, coming = presence.member(self._game, self._player), self.coming()
        ready = member.ready_for == coming if self._game.settings.club.ready else None
        return Presence(ready, member.away_until, presence.away(self._game).get(self._player))

    def declare(self, ready: bool | None, away: int | str) -> str:
        """That the player is ready or not; or, with None, away for some turns or until a date."""
        if ready is None:
            return presence.set_away(self._game, self._own(), away)
        return presence.set_ready(self._game, self._own(), ready=ready)

    def _own(self) -> int:
        if self.use == "watch":
            raise LegendsError("Only the player can do that from here.")
        return self._player


class FileBackend:
    """A result that came by mail. The draft is kept beside it."""

    use: Use = "offline"

    def __init__(self, result: Result, file: Path) -> None:
        self._result, self._file = result, file

    def result(self, turn: int | None = None) -> Result:
        if turn not in (None, self.first_turn()):
            raise LegendsError(f"{self._file.name} holds only turn {self.first_turn()}.")
        return self._result

    def first_turn(self) -> int:
        return self._result.world.turn

    def coming(self) -> int:
        return self.first_turn() + 1

    def deadline(self) -> Due | None:
        return None

    def sent(self) -> Sent | None:
        return None

    def draft_file(self) -> Path | None:
        return self._file.with_name(f"{self._file.stem}-draft-{self.coming()}.json")

    def left_unsent(self) -> str | None:
        return None

    def pdf(self, turn: int | None) -> bytes:
        from legends.pdf.player_files import draw_papers  # slow to import

        return draw_papers(self.result(turn)).pdf

    def chronicle(self, turn: int) -> Report | None:
        return None

    def chronicle_pdf(self) -> bytes | None:
        return None

    def send(self, text: str, turn: int, seen: str | None) -> Receipt:
        raise LegendsError("There is no game here to send to. Save the orders, and mail them.")

    def presence(self) -> Presence | None:
        return None

    def declare(self, ready: bool | None, away: int | str) -> str:
        raise LegendsError("There is no game here to tell. Mail it instead.")


Backend = GameBackend | FileBackend


def backend() -> Backend:
    """The one that this request is for."""
    found: Backend = g.backend
    return found
