"""Works out from the stored game what mail is owed, so that no crash can lose one."""

from legends.records import StoredTurn
from legends.service.accounts.signing_in import may_mail_a_password
from legends.service.deadlines.coming import announced, coming_deadline, stopped_clock
from legends.service.deadlines.schedule import in_words
from legends.service.delivery.delays import tell_of_undo
from legends.service.folder.mail_settings import is_address
from legends.service.game import Game
from legends.service.notices.queue import NO_SERVER, NOWHERE, Outbox
from legends.service.notices.texts import text
from legends.service.orders.submitting import stored_orders
from legends.store import accounts, reissues, snapshots, submissions, turns
from legends.store import deadlines as mail_week
from legends.store.deadlines import Deadline
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.outbox import MailKind, Outgoing
from legends.world.world import Player

_BACKLOG = 3  # reports sent at most, when a game that was played by hand first uses mail


def queue_what_is_owed(outbox: Outbox) -> None:
    game = outbox.game
    with game.writing("mail send") as db:
        players, tenures = game.players(), accounts.tenures(db)
        for mail in lapsed(game, mail_outbox.in_state(db, "queued")):
            mail_outbox.mark(db, mail.id, "withdrawn")
        for mail in mail_outbox.in_state(db, "queued"):
            address = players[mail.player].email if mail.player else None
            if address and address != mail.recipient:
                mail_outbox.readdress(db, mail.id, address)
        settle_deadline(outbox)
        for player in players.values():
            if player.email and is_address(player.email):
                if is_owed_a_welcome(outbox, player, tenures[player.id]):
                    outbox.post("welcome", player, f"Welcome to {game.present().name}")
                for turn in reports_owed(outbox, player, tenures[player.id]):
                    post_report(outbox, "report", player, turn)
        _tell_heirs(outbox)
        tell_of_undo(outbox)


def _tell_heirs(outbox: Outbox) -> None:
    """An heir is sent the last report again, which by then shows the inheritance."""
    game = outbox.game
    with game.writing("mail send") as db:
        players, last, title = game.players(), game.turn(), game.present().name
        for gone, number in reissues.inheritances(db):
            if heir := players.get(number):
                subject = f"{title}, turn {last.turn}: a new report for {heir.name}, as heir"
                body, once = (
                    text("heir", gone=gone, turn=last.turn + 1),
                    f"heir/{gone}/{last.snapshot}",
                )
                outbox.post("resend", heir, subject, body, snapshot=last.snapshot, once=once)


def lapsed(game: Game, mails: list[Outgoing]) -> list[Outgoing]:
    """Mail that must not go: for a former player, of an undone turn, or no longer true."""
    with game.reading() as db:
        players, tenures, last = game.players(), accounts.tenures(db), game.turn()
        standing = {turn.snapshot for turn in turns.standing_turns(db)}

    def has_lapsed(mail: Outgoing) -> bool:
        if mail.snapshot is not None and mail.snapshot not in standing:
            return True
        if mail.player is None:
            return False
        player = players.get(mail.player)
        if not player or not player.email or tenures[player.id] != mail.tenure:
            return True
        if mail.kind in ("report", "resend") and mail.snapshot and mail.snapshot != last.snapshot:
            # A newcomer's first report shows the world of its day, which a later turn has replaced.
            with game.reading() as db:
                return player.id not in snapshots.load_players(db, mail.snapshot)
        if mail.kind == "delay":
            return mail.snapshot != last.snapshot
        if mail.kind == "reminder":
            if stopped_clock(game):
                return True
            return mail.snapshot != last.snapshot or bool(stored_orders(game, player.id))
        return mail.kind == "welcome" and not may_mail_a_password(game, player.id)

    return list(filter(has_lapsed, mails))


def post_report(outbox: Outbox, kind: MailKind, player: Player, turn: StoredTurn) -> bool:
    revision = f" (revision {turn.revision})" if turn.revision else ""
    subject = f"{outbox.game.present().name}, turn {turn.turn}{revision}: report for {player.name}"
    return outbox.post(kind, player, subject, snapshot=turn.snapshot)


def settle_deadline(outbox: Outbox) -> Deadline | None:
    """Stores the coming deadline. If it has moved, those who had the old one are told."""
    game = outbox.game
    with game.writing("mail") as db:
        deadline, told = coming_deadline(game, outbox.now), announced(game)
        if deadline is None or deadline == mail_week.deadline_after(db, deadline.snapshot):
            return deadline
        mail_week.save_deadline(db, deadline)
        words, present = in_words(deadline.due, game.settings.deadline), game.present()
        if words == told:
            return deadline
        body = text("deadline", game=present.name, turn=present.turn + 1, deadline=words)
        tenures = accounts.tenures(db)
        for player in game.players().values():
            reports = mail_outbox.of_kind(db, "report", player.id, tenures[player.id])
            if any(r.snapshot == deadline.snapshot and r.state == "sent" for r in reports):
                subject = f"{present.name}: a new deadline for turn {present.turn + 1}"
                outbox.post("notice", player, subject, body, snapshot=deadline.snapshot)
    return deadline


def is_owed_a_welcome(outbox: Outbox, player: Player, tenure: int) -> bool:
    with outbox.game.reading() as db:
        earlier = mail_outbox.of_kind(db, "welcome", player.id, tenure)
    wanted = not earlier or _went_astray(earlier[-1], player)
    return wanted and may_mail_a_password(outbox.game, player.id)


def reports_owed(outbox: Outbox, player: Player, tenure: int) -> list[StoredTurn]:
    with outbox.game.reading() as db:
        earlier = mail_outbox.of_kind(db, "report", player.id, tenure)
        *past, last = turns.standing_turns(db)
        if earlier:
            newest = earlier[-1]
            if newest.snapshot == last.snapshot:
                return [last] if _went_astray(newest, player) else []
            owed = [turn for turn in [*past, last] if turn.snapshot > (newest.snapshot or 0)]
        else:
            # Someone who takes a position over starts from its last report.
            owed = [*past[1:], last][-_BACKLOG:] if tenure == 1 else [last]
        return [
            turn
            for turn in owed
            if turn == last or player.id in snapshots.load_players(db, turn.snapshot)
        ]


def _went_astray(mail: Outgoing, player: Player) -> bool:
    """Whether it never arrived, and the player now has an address worth trying."""
    lost = mail.state in ("failed", "bounced") and mail.recipient != player.email
    return lost or mail.state == "withdrawn"


_WORDED_WHEN_SENT = "welcome", "report", "resend", "password", "link"
_OF_THE_DEADLINE = "delay", "reminder", "notice"


def stale(game: Game, queued: list[Outgoing]) -> list[Outgoing]:
    """Outdated word of a deadline, and news that waited past its turn for a server to be set."""
    last = game.turn()
    of_the_deadline = [mail for mail in queued if mail.kind in _OF_THE_DEADLINE and mail.snapshot]
    latest = {mail.player: mail.id for mail in of_the_deadline if mail.kind != "reminder"}
    reminders = {mail.player: mail.id for mail in of_the_deadline if mail.kind == "reminder"}
    with game.reading() as db:
        senders = submissions.standing(db, last.turn + 1) if reminders else {}

    def is_stale(mail: Outgoing) -> bool:
        if mail.kind in _WORDED_WHEN_SENT:
            return False
        if mail.kind == "reminder" and (
            mail.player in senders or mail.id < reminders.get(mail.player, 0)
        ):
            return True
        if mail.kind in _OF_THE_DEADLINE and mail.snapshot:
            return mail.snapshot != last.snapshot or mail.id < latest.get(mail.player, 0)
        had_no_server = mail.trouble == NO_SERVER or mail.message_id.endswith(f"@{NOWHERE}>")
        return had_no_server and bool(game.settings.mail.smtp) and mail.queued_at < last.ran_at

    return list(filter(is_stale, queued))
