"""Notices of what people have written or asked for. All are secret."""

from datetime import timedelta

from legends.records import Outgoing
from legends.service.game import Game
from legends.service.notices.notice import Cap, Contents, Notice, paragraphs, text


class Worded(Notice):
    """Its words are a person's own."""

    words: str

    def body(self, game: Game) -> str:
        return self.words


# An auto-reply that does not say what it is would otherwise be answered for ever. The caps are
# apart, so that what is forged in a player's name cannot use up the player's receipts.
class Receipt(Worded):
    """A door's answer to a right password."""

    kind, heading = "receipt", "{game}: {title}"
    cap = Cap(
        20,
        timedelta(hours=1),
        "That is many mails in an hour, so the next may get no receipt. "
        "Its orders will still be stored.",
    )
    title: str


class OrdersReceipt(Receipt):
    heading = "{title}"  # the player's own


class Refusal(Receipt):
    """A door's answer to anyone else."""

    kind = "refusal"
    cap = Cap(
        8, timedelta(days=1), "No more mails like this one will be sent to this address today."
    )


class Advice(Notice):
    kind, cap, series = "notice", Cap(20, timedelta(hours=1)), "deadline"


class WrongPassword(Advice):
    heading, template = "{game}: a wrong password", "guesses"
    sender: str
    who: str


class SentElsewhere(Advice):
    heading, template = "{game}: your mail to {other} is not stored in this game", "other-address"
    other: str


class MarkedAutomatic(Advice):
    heading, template = "{game}: your mail is NOT stored", "automatic"
    who: str


class AddressChanged(Advice):
    heading, template = "{game}: your address has been changed", "address-changed"
    who: str
    new: str


class Withheld(Advice):
    heading, template = "{game}: not printed", "withheld"
    quoted: str


class Declined(Advice):
    heading = "{game}: your request to join"
    why: str

    def body(self, game: Game) -> str:
        title = game.present().name
        return paragraphs(f"The GM has no place for you in {title} at present.", self.why)


class NewPassword(Notice):
    """It counts only once it is used."""

    kind, keeps, has_password = "password", True, True
    heading = "{game}: a new password"

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        assert queued.player
        who, title = game.player(queued.player).label, game.present().name
        return text("password", who=who, game=title, password=password), {}


class Message(Notice):
    kind, heading, template = "message", "{game}: a message from {who}", "message"
    id: int
    who: str
    to: str
    quoted: str


class MessageForGm(Message):
    template = "note"


class GmAnswer(Notice):
    """For one who holds no position."""

    kind, heading, template = "message", "{game}: an answer from the GM", "answer"
    quoted: str


class Announcement(Worded):
    kind, heading = "announcement", "{game}: a word from the GM"
