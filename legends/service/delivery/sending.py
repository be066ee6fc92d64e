"""The record of sending: what is to go, what each mail says, and how each attempt ended.

No lock on the game is held while a mail is made or carried, so each step looks at it afresh.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from legends.common.faults import UnfinishedError
from legends.common.prose import several
from legends.service.accounts.sessions import staying_signed_in
from legends.service.deadlines.coming import announced
from legends.service.delivery.due import lapsed, queue_what_is_owed, stale
from legends.service.delivery.links import link_mail
from legends.service.delivery.status import undelivered
from legends.service.delivery.welcome import welcome
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.notices.texts import paragraphs, text
from legends.service.reports.publishing import newspaper_file, report_files
from legends.store import accounts, turns
from legends.store import deadlines as mail_week
from legends.store.mail import outbox as mail_outbox
from legends.store.mail.outbox import Outgoing as Outgoing  # for the door, which has no store
from legends.store.mail.outbox import State as State

# A mail that is put off for this long, and this often, has failed.
_PATIENCE, _ATTEMPTS = timedelta(days=5), 10


@dataclass
class Sent:
    count: int = 0
    failed: list[str] = field(default_factory=list)  # for good, each in words
    put_off: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        return ([f"Sent {several(self.count, 'mail')}."] if self.count else []) + self.failed

    def raise_if_unfinished(self) -> None:
        if self.put_off:
            again = "What is unsent stays queued for the next `mail send` or `tick`."
            raise UnfinishedError("\n".join([*self.put_off, again]))


def waiting(game: Game, now: datetime, again: bool = False) -> list[Outgoing]:
    """Queues what is owed, and gives all that is queued. `again` requeues what never arrived."""
    with game.writing("mail send") as db:
        for mail in undelivered(Outbox(game, now)) if again else []:
            mail_outbox.mark(db, mail.id, "queued")
        queue_what_is_owed(Outbox(game, now))
        for mail in stale(game, mail_outbox.in_state(db, "queued")):
            mail_outbox.mark(db, mail.id, "withdrawn")
        return mail_outbox.in_state(db, "queued")


def contents(game: Game, mail: Outgoing, password: str | None) -> tuple[str, dict[str, bytes]]:
    """The body and the attachments. Reports and welcomes get their words only now."""
    address = game.settings.mail.address or "the GM"
    if mail.player and mail.kind == "welcome":
        return welcome(game, mail.player, password or "")
    if mail.player and mail.kind == "password":
        who, title = game.player(mail.player).label, game.present().name
        return text("password", who=who, game=title, password=password), {}
    if mail.kind == "link":
        return link_mail(game, mail.player, mail.recipient), {}
    if not (mail.player and mail.kind in ("report", "resend")):
        return mail.body, {}
    from legends.present.text.summary import summary_text  # slow to import

    with game.reading() as db:
        turn = next(each for each in turns.standing_turns(db) if each.snapshot == mail.snapshot)
        result = game.result(mail.player, turn.turn)
        due, preface = announced(game) if turn == game.turn() else None, ""
    if due and due != result.header.deadline:
        preface = f"Orders are due by {due}. The report was written before that was set."
    ending = "" if result.world.winners else text("report", address=address)
    body = paragraphs(mail.body, preface, summary_text(result), ending)
    files = [newspaper_file(game, turn.turn), *report_files(game, mail.player, turn.turn)]
    return body, {file.name: file.read_bytes() for file in files}


def begin(game: Game, mail: Outgoing, hashed: str | None) -> bool:
    """Whether the mail may still go as it is. `hashed` is of the password in a welcome.

    The attempt is stored first: on a disk that refuses writes, it would go again at every tick.
    """
    with game.writing("mail send") as db:
        if mail_outbox.by_id(db, mail.id).state != "queued" or lapsed(game, [mail]):
            return False
        if mail.player and game.player(mail.player).email != mail.recipient:
            return False
        mail_outbox.count_attempt(db, mail.id)
        if hashed:  # once the mail may have gone, its password must work
            mail_outbox.save_password(db, mail.id, hashed)
    return True


def finish(
    game: Game, mail: Outgoing, hashed: str | None, state: State, trouble: str | None, now: datetime
) -> State:
    """Stores how an attempt ended, and gives the state that it leaves the mail in."""
    is_overdue = mail.attempts >= _ATTEMPTS and now - mail.queued_at > _PATIENCE
    if state == "queued" and is_overdue and mail.trouble:  # tries in an outage leave no trouble
        state = "failed"
    with game.writing("mail send") as db:
        if mail_outbox.by_id(db, mail.id).state == "queued":  # or its bounce has come already
            mail_outbox.mark(db, mail.id, state, trouble)
        # While a welcome was on its way, the position may have got another holder or password.
        if hashed and mail.player and state == "sent" and not lapsed(game, [mail]):
            if mail.kind == "welcome":  # the one that FORGOT brings counts once it is used
                with staying_signed_in(game, mail.player):
                    accounts.set_password_hash(db, mail.player, hashed)
        elif hashed:
            mail_outbox.forget_password(db, hashed)
    return state


def in_rotation(game: Game, mails: list[Outgoing]) -> list[Outgoing]:
    """In an outage, the address tried least goes first, each keeping the order of its own mails.

    So a refusal that only seemed to be about the account holds up no one else for long.
    """
    with game.reading() as db:
        if "send" not in mail_week.outages(db):
            return mails
    tries = {mail.recipient: mail.attempts for mail in reversed(mails)}
    return sorted(mails, key=lambda mail: tries[mail.recipient])


def tell_of_refused_account(outbox: Outbox) -> list[Outgoing]:
    """Queues one alarm for the outage, and gives it if it is new."""
    game = outbox.game
    with game.writing("mail send") as db:
        outage = mail_week.outages(db)["send"]
        subject = f"{game.present().name}: the game's mail is refused"
        body = f"Since {outage.since:%Y-%m-%d %H:%M} UTC: {outage.words}\n"
        once = f"refused/{outage.since}"
        if not outbox.post("alarm", game.settings.mail.gm, subject, body, once=once):
            return []
        return mail_outbox.in_state(db, "queued")[-1:]
