"""Works out from the stored game which notices are due, so that no crash can lose one."""

from legends.records import Deadline, Outgoing, StoredTurn
from legends.service.accounts.passwords import may_mail_a_password
from legends.service.club.presence import covered
from legends.service.deadlines.coming import announced, coming_deadline, in_words
from legends.service.delivery import account_notices  # noqa: F401  (enters its kind in KINDS)
from legends.service.delivery.sign_in_notices import Welcome
from legends.service.notices import of_turns
from legends.service.notices.channels import Audience, Channel, channels
from legends.service.notices.notice import KINDS
from legends.service.notices.of_turns import Report, turn_name
from legends.service.notices.queue import NO_SERVER, Outbox
from legends.store import accounts, deadlines, reissues, snapshots, submissions, turns
from legends.store import outbox as stored
from legends.world.world import Player

_BACKLOG = 3  # reports sent at most, when a game that was played by hand first uses a channel


def queue_what_is_due(outbox: Outbox, channel: Channel) -> None:
    game = outbox.game
    with game.writing("mail send") as db:
        players, last = game.players(), game.turn()
        for each in lapsed(channel, stored.in_state(db, channel.name, "queued")):
            stored.mark(db, each.id, "withdrawn")
        for each in stored.in_state(db, channel.name, "queued"):
            address = channel.address(players[each.player]) if each.player else None
            if address and address != each.recipient:
                stored.readdress(db, each.id, address)
        settle_deadline(outbox)
        for player in filter(channel.reaches, players.values()):
            if is_welcome_due(channel, player):
                outbox.tell(player, Welcome(), by=channel)
            for turn in reports_due(channel, player):
                report = Report(turn_name(turn.turn, turn.revision), player.name)
                outbox.tell(player, report, snapshot=turn.snapshot, by=channel)
        for gone, number in reissues.inheritances(db):  # the last report now shows what is theirs
            if heir := players.get(number):
                news = of_turns.Inheritance(f"turn {last.turn}", heir.name, gone, last.turn + 1)
                outbox.tell(heir, news, snapshot=last.snapshot, once=f"heir/{gone}/{last.snapshot}")
        if game.is_paused():
            _tell_of_undo(outbox)
        else:
            out = of_turns.TurnOut(turn_name(last.turn, last.revision))
            outbox.tell(Audience.CLUB, out, snapshot=last.snapshot, once=f"out/{last.snapshot}")
        for each in stale(channel, stored.in_state(db, channel.name, "queued")):
            stored.mark(db, each.id, "withdrawn")


def _tell_of_undo(outbox: Outbox) -> None:
    """If the turn is run again before any notice goes, its revised report says all."""
    game = outbox.game
    with game.writing("mail send") as db:
        last = game.turn()
        undone, runs = of_turns.TurnUndone(last.turn + 1), turns.times_run(db, last.turn + 1)
        for player in game.players().values():
            once = f"undone/{player.id}/{game.tenure(player.id)}/{last.snapshot}/{runs}"
            outbox.tell(player, undone, snapshot=last.snapshot, once=once)
        once = f"undone/club/{last.snapshot}/{runs}"
        outbox.tell(Audience.CLUB, undone, snapshot=last.snapshot, once=once)


def tell_of_delay(outbox: Outbox, deadline: Deadline, held: bool) -> None:
    """No one learns who has not sent, nor the GM's trouble.

    If a late turn comes to be held, only those whose orders could now free it are told again.
    """
    game = outbox.game
    turn, due = game.present().turn + 1, in_words(deadline.due, game.settings.deadline)
    with game.writing("tick") as db:
        senders = submissions.standing(db, turn).keys() | covered(game)
        for player in game.players().values():
            has_sent = player.id in senders
            news = of_turns.TurnHeld(turn, due, has_sent) if held else of_turns.TurnLate(turn, due)
            once = f"delay/{player.id}/{game.tenure(player.id)}/{deadline.snapshot}/{deadline.due}"
            if stored.was_queued(db, f"{once}/held"):
                continue
            if (held and not has_sent) or not stored.was_queued(db, f"{once}/late"):
                once += "/held" if held else "/late"
                outbox.tell(player, news, snapshot=deadline.snapshot, once=once)
        once = f"delay/club/{deadline.snapshot}/{deadline.due}"
        if not stored.was_queued(db, f"{once}/held"):
            public = of_turns.TurnHeldForAll(turn, due) if held else of_turns.TurnLate(turn, due)
            once += "/held" if held else "/late"
            outbox.tell(Audience.CLUB, public, snapshot=deadline.snapshot, once=once)


def settle_deadline(outbox: Outbox) -> Deadline | None:
    """Stores the coming deadline. If it has moved, those who had the old one are told."""
    game = outbox.game
    with game.writing("mail") as db:
        deadline, told = coming_deadline(game, outbox.now), announced(game)
        if deadline is None or deadline == deadlines.deadline_after(db, deadline.snapshot):
            return deadline
        deadlines.save_deadline(db, deadline)
        words, snapshot = in_words(deadline.due, game.settings.deadline), deadline.snapshot
        if words == told:
            return deadline
        news = of_turns.ScheduleChanged(game.present().turn + 1, words)
        for channel in channels(game):
            for player in game.players().values():
                reports = _earlier(channel, Report.kind, player)
                if any(each.snapshot == snapshot and each.state == "sent" for each in reports):
                    outbox.tell(player, news, snapshot=snapshot, by=channel)
            if stored.was_queued(db, f"out/{snapshot}", channel.name):
                outbox.tell(Audience.CLUB, news, snapshot=snapshot, by=channel)
    return deadline


def is_welcome_due(channel: Channel, player: Player) -> bool:
    earlier = _earlier(channel, Welcome.kind, player)
    wanted = not earlier or _went_astray(earlier[-1], channel.address(player))
    return channel.is_trusted and wanted and may_mail_a_password(channel.game, player.id)


def reports_due(channel: Channel, player: Player) -> list[StoredTurn]:
    with channel.game.reading() as db:
        earlier = _earlier(channel, Report.kind, player)
        *past, last = channel.game.turns()
        if earlier:
            newest = earlier[-1]
            if newest.snapshot == last.snapshot:
                return [last] if _went_astray(newest, channel.address(player)) else []
            due = [turn for turn in [*past, last] if turn.snapshot > (newest.snapshot or 0)]
        else:
            # Someone who takes a position over starts from its last report.
            due = [*past[1:], last][-_BACKLOG:] if accounts.tenure(db, player.id) == 1 else [last]
        if chosen := _earlier(channel, of_turns.ChannelSet.kind, player):  # older ones are no news
            due = [turn for turn in due if turn == last or turn.ran_at > chosen[-1].queued_at]
        return [
            turn
            for turn in due
            if turn == last or player.id in snapshots.load_players(db, turn.snapshot)
        ]


def _earlier(channel: Channel, kind: str, player: Player) -> list[Outgoing]:
    with channel.game.reading() as db:
        every = stored.of_kind(db, kind, player.id, accounts.tenure(db, player.id))
    return [each for each in every if each.channel == channel.name]


def _went_astray(notice: Outgoing, address: str | None) -> bool:
    """Whether it never arrived, and the player now has an address worth trying."""
    lost = notice.state in ("failed", "bounced") and notice.recipient != address
    return lost or notice.state == "withdrawn"


def lapsed(channel: Channel, notices: list[Outgoing]) -> list[Outgoing]:
    """What must not go: for a former player, of an undone turn, or no longer true."""
    game = channel.game
    with game.reading() as db:
        players, tenures = game.players(), accounts.tenures(db)
        standing = {turn.snapshot for turn in game.turns()}

    def has_lapsed(notice: Outgoing) -> bool:
        if notice.snapshot is not None and notice.snapshot not in standing:
            return True
        if notice.player:
            player = players.get(notice.player)
            if not player or not channel.address(player) or tenures[player.id] != notice.tenure:
                return True
        return KINDS[notice.kind].has_lapsed(game, notice)

    return list(filter(has_lapsed, notices))


def stale(channel: Channel, queued: list[Outgoing]) -> list[Outgoing]:
    """What a later notice replaces, and news that waited past its turn for a server to be set."""
    last = channel.game.turn()
    latest = {(KINDS[each.kind].series, each.player): each.id for each in queued if each.snapshot}

    def is_stale(notice: Outgoing) -> bool:
        kind = KINDS[notice.kind]
        if kind.series and notice.snapshot:
            is_replaced = notice.id < latest[kind.series, notice.player]
            return is_replaced or notice.snapshot != last.snapshot
        waited = notice.trouble == NO_SERVER and notice.queued_at < last.ran_at
        return waited and channel.is_set_up() and not kind.keeps

    return list(filter(is_stale, queued))
