"""What `status` says about the deadline and the mail."""

from collections.abc import Iterator
from datetime import UTC, datetime

from legends.common.faults import worded
from legends.common.prose import listing, several, shorten
from legends.records import Outgoing
from legends.service.club.automation import automated
from legends.service.club.gm_inbox import inbox_status
from legends.service.club.presence import presence_status
from legends.service.deadlines.coming import coming_deadline, in_words, stopped_clock
from legends.service.delivery.due import is_welcome_due, lapsed, reports_due, stale
from legends.service.delivery.sign_in_notices import Welcome
from legends.service.folder.files import INCOMING, SET_ASIDE
from legends.service.game import Game
from legends.service.notices.channels import CLUB_PREFIX, Channel, channels
from legends.service.notices.of_turns import Report, ReportAgain
from legends.service.notices.queue import Outbox
from legends.store import inbox, outages
from legends.store import outbox as stored

_MOST_LISTED = 20


def mail_status(game: Game, now: datetime | None = None) -> list[str]:
    outbox = Outbox(game, now or datetime.now(UTC))
    with game.reading():
        return [
            *_deadline(outbox),
            *mail_troubles(outbox),
            *presence_status(game),
            *inbox_status(game),
        ]


def mail_troubles(outbox: Outbox) -> list[str]:
    outgoing = (line for channel in channels(outbox.game) for line in _outgoing(channel))
    return [*_outages(outbox.game), *outgoing, *_incoming(outbox.game)]


def undelivered(channel: Channel) -> list[Outgoing]:
    """What failed or bounced, unless it has lapsed or a later report has got through."""
    game = channel.game
    with game.reading() as db:
        lost = stored.in_state(db, channel.name, "failed", "bounced")
        reached = stored.last_sent(db, channel.name, Report.kind, ReportAgain.kind)
        gone = {mail.id for mail in lapsed(channel, lost)}
        since = _recently(game)

        def still_matters(mail: Outgoing) -> bool:
            if mail.player is None or mail.tenure is None:
                return mail.queued_at >= since
            if mail.kind == Welcome.kind:  # no report makes up for the password
                return mail == stored.of_kind(db, Welcome.kind, mail.player, mail.tenure)[-1]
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
        every = outages.outages(db).values()
    in_use = {channel.name: channel.is_trusted or channel.is_set_up() for channel in channels(game)}
    for outage in every:
        if not in_use.get(outage.job, not outage.job.startswith(CLUB_PREFIX)):
            continue  # its URL has been mended, or it is taken out of the settings
        yield f"Since {outage.since:%Y-%m-%d %H:%M} UTC: {outage.words}"


def _outgoing(channel: Channel) -> Iterator[str]:
    game, unreachable = channel.game, []
    with game.reading() as db:
        queued = stored.in_state(db, channel.name, "queued")
        gone = {mail.id for mail in [*lapsed(channel, queued), *stale(channel, queued)]}
        queued = [mail for mail in queued if mail.id not in gone]
        waiting = len(queued)
        styles = automated(game)
    for player in game.players().values():
        if channel.reaches(player):
            waiting += is_welcome_due(channel, player) + len(reports_due(channel, player))
        elif channel.address(player) or (channel.is_set_up() and player.id not in styles):
            unreachable.append(player.label)
    if waiting:
        yield f"{channel.title.capitalize()}: {several(waiting, channel.noun)} waiting to be sent."
    if unreachable and channel.is_trusted:  # any other channel is the player's choice
        yield f"No {channel.noun} goes to {listing(unreachable)}, for want of a valid address."
    lost = undelivered(channel)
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
        odd = inbox.taken_as(db, "set aside", "too large", "stray bounce")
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
    standing = game.turns()
    return standing[-2].ran_at if len(standing) > 1 else datetime.min.replace(tzinfo=UTC)


def _listed(lines: list[str]) -> list[str]:
    earlier = len(lines) - _MOST_LISTED
    return [*lines[-_MOST_LISTED:], *([f"And {earlier:,} earlier."] if earlier > 0 else [])]
