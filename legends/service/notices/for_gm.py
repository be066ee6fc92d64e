"""Notices for the GM. All are secret."""

from datetime import datetime

from legends.service.game import Game
from legends.service.notices.notice import Notice, paragraphs


class AskedToJoin(Notice):
    kind, heading = "note", "{game}: {name} asks to join"
    id: int
    name: str
    sender: str
    quoted: str

    def body(self, game: Game) -> str:
        how = (
            f"For a start on free land, give `legends player accept GAME {self.id}`. To hand over "
            "a position, add `--position N`. To say no, give "
            f"`legends player decline GAME {self.id}`."
        )
        return paragraphs(f"{self.name} <{self.sender}> asks to join.", self.quoted, how)


class Alarm(Notice):
    kind, heading = "alarm", "{game}: `tick` needs you"
    why: str

    def body(self, game: Game) -> str:
        return super().body(game) or f"{self.why}\n"


class TurnNotRun(Alarm):
    heading, template = "{game}: turn {turn} has not been run", "held"
    turn: int
    deadline: str


class MailboxUnread(Alarm):
    heading, template = "{game}: the mailbox cannot be read", "mailbox-unread"


class AccountRefused(Alarm):
    heading = "{game}: the game's mail is refused"
    since: datetime

    def body(self, game: Game) -> str:
        return f"Since {self.since:%Y-%m-%d %H:%M} UTC: {self.why}\n"
