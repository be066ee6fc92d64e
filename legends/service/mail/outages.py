"""What is done while the server for sending refuses the game's account."""

from legends.service.game import Game
from legends.service.mail.queue import Outbox
from legends.store.mail import outbox as mail_outbox
from legends.store.mail import week as mail_week
from legends.store.mail.outbox import Outgoing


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
