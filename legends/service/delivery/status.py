"""What `status` says about the deadline and the mail."""

from collections.abc import Iterator
from datetime import UTC, datetime

from legends.common.faults import worded
from legends.common.prose import listing, several, shorten
from legends.service.club.automation import automated
from legends.service.club.gm_inbox import desk_status
from legends.service.club.presence import presence_status
from legends.service.deadlines.coming import coming_deadline, stopped_clock
from legends.service.deadlines.schedule import in_words
from legends.service.delivery.due import is_owed_a_welcome, lapsed, reports_owed, stale
from legends.service.delivery.received import INCOMING
from legends.service.folder.files import SET_ASIDE
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.store import accounts, turns
from legends.store import deadlines as mail_week
from legends.store.mail import inbox as mail_inbox
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.outbox import Outgoing

_MOST_LISTED = 20


def mail_status(game: Game, now: datetime | None = None) -> list[str]:
    outbox = Outbox(game, now or datetime.now(UTC))
    with game.reading():
        return [
            *_deadline(outbox),
            *mail_troubles(outbox),
            *presence_status(game),
            *desk_status(game),
        ]


def mail_troubles(outbox: Outbox) -> list[str]:
    return [*_outages(outbox.game), *_outgoing(outbox), *_incoming(outbox.game)]


def undelivered(outbox: Outbox) -> list[Outgoing]:
    """Mail that failed or bounced, unless it has lapsed or a later report has got through."""
    game = outbox.game
    with game.reading() as db:
        lost = mail_outbox.in_state(db, "failed", "bounced")
        reached = mail_outbox.last_report_sent(db)
        gone = {mail.id for mail in lapsed(game, lost)}
        since = _recently(game)

        def still_matters(mail: Outgoing) -> bool:
            if mail.player is None or mail.tenure is None:
                return mail.queued_at >= since
            if mail.kind == "welcome":  # no report makes up for the password
                return mail == mail_outbox.of_kind(db, "welcome", mail.player, mail.tenure)[-1]
            return reached.get(mail.player, 0) < mail.id

        return [mail for mail in lost if mail.id not in gone and still_matters(mail)]


def _deadline(outbox: Outbox) -> Iterator[str]:
    game = outbox.game
    if deadline := coming_deadline(game, outbox.now):
        passed = " It has passed." if deadline.due <= outbox.now else ""
        yield f"Deadline: {in_words(deadline.due, game.settings.deadline)}.{passed}"
        if deadline.held:
            yield f"`tick` is holding the turn. {deadline.held}"
    elif stopped_clock(game) and not game.present().winners:
        yield "Deadline: none. The clock is stopped until `legends deadline GAME --resume`."
    elif game.is_paused():
        yield "Deadline: none. After an undo, `tick` runs no turn until you give `run`."
    elif not game.present().winners:
        yield "Deadline: none is set in game.toml."


def _outages(game: Game) -> Iterator[str]:
    with game.reading() as db:
        outages = mail_week.outages(db).values()
    for outage in outages:
        yield f"Since {outage.since:%Y-%m-%d %H:%M} UTC: {outage.words}"


def _outgoing(outbox: Outbox) -> Iterator[str]:
    game, unreachable = outbox.game, []
    with game.reading() as db:
        queued = mail_outbox.in_state(db, "queued")
        gone = {mail.id for mail in [*lapsed(game, queued), *stale(game, queued)]}
        queued = [mail for mail in queued if mail.id not in gone]
        waiting, tenures = len(queued), accounts.tenures(db)
        styles = automated(game)
    for player in game.players().values():
        if player.email and is_address(player.email):
            waiting += is_owed_a_welcome(outbox, player, tenures[player.id])
            waiting += len(reports_owed(outbox, player, tenures[player.id]))
        elif player.email or (game.settings.mail.smtp and player.id not in styles):
            unreachable.append(player.label)
    if waiting:
        yield f"Mail: {several(waiting, 'mail')} waiting to be sent."
    if unreachable:
        yield f"No mail goes to {listing(unreachable)}, for want of a valid address."
    lost = undelivered(outbox)
    yield from _listed(
        [
            f"{'Put off' if mail.state == 'queued' else mail.state.capitalize()}: "
            f'"{shorten(mail.subject, 60)}" to {mail.recipient}: {mail.trouble}'
            for mail in [*lost, *(mail for mail in queued if mail.trouble and mail.attempts)]
        ]
    )
    if lost:
        yield worded(
            "Mend the address with `legends player set GAME N --email ADDRESS`, "
            "or try the same one once more with `legends mail send GAME --again`.",
            page='Mend the address on that player\'s page, or press "Fetch and send now" to try '
            "the same one again.",
        )


def _incoming(game: Game) -> Iterator[str]:
    with game.reading() as db:
        odd = mail_inbox.taken_as(db, "set aside", "too large", "stray bounce")
    since, lines = _recently(game), []
    for mail in odd:
        origin = f"from {mail.sender or 'no address'} at {mail.arrived_at:%Y-%m-%d %H:%M} UTC"
        if mail.file and (path := game.folder / SET_ASIDE / mail.file).exists():
            lines.append(f"Set aside: {path}, {origin}: {shorten(mail.words, 200)}")
        elif mail.fate == "too large" and mail.arrived_at >= since:
            lines.append(f"Left in the mailbox: a mail {origin}: {mail.words}")
        elif mail.fate == "stray bounce" and mail.arrived_at >= since:
            lines.append(f"Bounced: {mail.words}")
    yield from _listed(lines)
    if piped := list((game.folder / INCOMING).glob("*.eml")):
        cure = worded("`legends tick GAME` takes such mail.", page='Press "Fetch and send now".')
        yield f"Not taken yet: {several(len(piped), 'piped mail')} in {piped[0].parent}. {cure}"


def _recently(game: Game) -> datetime:
    """The start of the last turn run: older troubles that nothing can mend are let go."""
    with game.reading() as db:
        standing = turns.standing_turns(db)
    return standing[-2].ran_at if len(standing) > 1 else datetime.min.replace(tzinfo=UTC)


def _listed(lines: list[str]) -> list[str]:
    earlier = len(lines) - _MOST_LISTED
    return [*lines[-_MOST_LISTED:], *([f"And {earlier:,} earlier."] if earlier > 0 else [])]
