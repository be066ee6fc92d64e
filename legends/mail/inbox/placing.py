"""Finds which game a mail in a shared mailbox is for. It never guesses between two."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from legends.common.faults import InputError
from legends.language.sections import same_game
from legends.mail.inbox.departed import Login
from legends.mail.inbox.intake import is_stranger, recipients
from legends.mail.reading import mime
from legends.mail.reading.claims import Claim, gather
from legends.mail.reading.letter import Letter, read_letter
from legends.mail.reading.tokens import ours_in
from legends.service.accounts.passwords import matches, valid_hashes
from legends.service.accounts.signing_in import GUESSES, Attempt, check
from legends.service.folder.mail_settings import MailSettings
from legends.service.folder.sharing import tagged
from legends.service.game import Game

_GAME_LINE = re.compile(r"\s*game\b[\s:]+(\S.{0,200})", re.IGNORECASE)


@dataclass
class Placing:
    games: list[Game]  # those that share the mailbox and can be read
    shared: MailSettings
    is_whole: bool  # whether those are all that share it
    departed: list[Login]  # of games that shared it lately

    def game_for(self, raw: bytes, arrived: datetime) -> Game | None:
        """Each sign in turn narrows the games down, and one that fits none of them is passed by."""
        games = [*self.games]
        for fits in self._signs(raw, arrived, games):
            if fitting := list(filter(fits, games)):
                games[:] = fitting
                if not games[1:]:
                    return games[0]
        return None

    def _signs(
        self, raw: bytes, arrived: datetime, left: list[Game]
    ) -> Iterator[Callable[[Game], object]]:
        """The surest first. They end early where the mail is plainly for no one game here."""
        head, letter, claims = mime.parse_head(raw), Letter(), list[Claim]()
        with suppress(InputError):
            claims = gather(letter := read_letter(mime.parse(raw), self.shared.fallback_charset))
        envelope, names = mime.envelope_of(head), _names(letter, claims)
        to = {*recipients(head)} - {
            a.lower() for a in (self.shared.address or "", *self.shared.aliases)
        }

        def is_addressed(game: Game) -> bool:
            return any(each.lower() in to for each in game.settings.mail.aliases)

        def is_named(game: Game) -> bool:
            return all(same_game(name, game.present().name) for name in names)

        def is_known(game: Game) -> bool:
            return not is_stranger(game, envelope.sender)

        def is_player(game: Game) -> bool:
            players = (each.email or "" for each in game.players().values())
            return bool(envelope.sender) and (envelope.sender or "").lower() in map(
                str.lower, players
            )

        def has_password(game: Game) -> bool:
            attempts = ((Attempt(c.player, envelope.sender, arrived), c) for c in claims[:GUESSES])
            return any(check(game, each, claim.passwords).matched for each, claim in attempts)

        def is_answered(game: Game) -> bool:
            return bool(ours_in(game, raw)) and (self.is_whole or not claims or has_password(game))

        def is_subject(game: Game) -> bool:
            return _mentions(envelope.subject, game.present().name)

        yield is_addressed
        if names:
            yield is_named
            if not any(map(is_named, self.games)):
                return
        elif not any(map(is_addressed, self.games)) and any(map(self._has_tag, to)):
            return
        is_ours = self.is_whole and not self._fits_a_departed_game(envelope.sender, claims, arrived)
        # No guess is counted here, so a stranger's password is not tried.
        if is_ours:
            yield lambda game: is_known(game) and has_password(game)
        answered = [*filter(is_answered, left)]
        if claims and answered and any(map(is_subject, left)) > any(map(is_subject, answered)):
            return  # people reply to any mail just to have its address
        yield answered.__contains__
        if self.is_whole:
            yield is_subject
        if is_ours:
            yield is_player
            yield lambda game: True

    def _fits_a_departed_game(self, sender: str | None, claims: list[Claim], at: datetime) -> bool:
        return any(
            matches(password, login.hashed)
            for login in self.departed
            if login.address == (sender or "").lower() and at.date() <= login.until
            # A game that was only renamed still has the same hash.
            if not any(login.hashed in valid_hashes(game, login.player) for game in self.games)
            for claim in claims
            if claim.player == login.player
            for password in claim.passwords
        )

    def _has_tag(self, address: str) -> bool:
        return address == tagged(self.shared, address.partition("+")[2].partition("@")[0])


def _names(letter: Letter, claims: list[Claim]) -> list[str]:
    """Those on the mail's GAME lines. A blank order form that came along names nothing."""
    if not claims:
        return [
            found[1]
            for found in map(_GAME_LINE.fullmatch, letter.own)
            if found and letter.enrolment
        ]
    sections = (each for claim in claims for _, each in claim.parts if each.password)
    return [name for name in (*(c.game for c in claims), *(s.game for s in sections)) if name]


def _mentions(subject: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", subject, re.IGNORECASE) is not None
