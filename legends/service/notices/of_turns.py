"""Notices of reports and deadlines."""

from datetime import timedelta

from legends.records import Outgoing
from legends.service.deadlines.coming import announced, stopped_clock
from legends.service.game import Game
from legends.service.notices.notice import (
    Cap,
    Contents,
    Notice,
    Privacy,
    game_address,
    paragraphs,
    text,
)
from legends.service.notices.of_players import Advice
from legends.service.reports.publishing import chronicle_files, newspaper_file, report_files
from legends.store import snapshots, submissions


def turn_name(turn: int, revision: int) -> str:
    return f"turn {turn} (revision {revision})" if revision else f"turn {turn}"


class Report(Notice):
    kind, privacy, keeps = "report", Privacy.PERSONAL, True
    heading = "{game}, {turn}: report for {name}"
    turn: str
    name: str

    def brief(self, game: Game) -> str:
        return f"Your report for {self.turn} is ready.\n"

    @classmethod
    def contents(cls, game: Game, queued: Outgoing, password: str | None) -> Contents:
        from legends.present.text.summary import summary_text  # slow to import

        assert queued.player
        with game.reading():
            turn = next(t for t in game.turns() if t.snapshot == queued.snapshot)
            result = game.result(queued.player, turn.turn)
            due, preface = announced(game) if turn == game.turn() else None, ""
        if due and due != result.header.deadline:
            preface = f"Orders are due by {due}. The report was written before that was set."
        ending = "" if result.world.winners else text("report", address=game_address(game))
        body = paragraphs(queued.body, preface, summary_text(result), ending)
        files = [newspaper_file(game, turn.turn), *report_files(game, queued.player, turn.turn)]
        files += chronicle_files(game, turn.turn) if result.world.winners else []
        return body, {file.name: file.read_bytes() for file in files}

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        """A newcomer's first report shows the world of its day, which a later turn replaces."""
        if not queued.snapshot or queued.snapshot == game.turn().snapshot:
            return False
        with game.reading() as db:
            return queued.player not in snapshots.load_players(db, queued.snapshot)


class ReportAgain(Report):
    kind, privacy, cap = "resend", Privacy.SECRET, Cap(5, timedelta(days=1))


class Inheritance(ReportAgain):
    heading, template = "{game}, {turn}: a new report for {name}, as heir", "heir"
    gone: int
    coming: int


class TurnOut(Notice):
    kind, privacy, keeps = "turn", Privacy.PUBLIC, True
    heading = "{game}: {turn} is out"
    turn: str

    def body(self, game: Game) -> str:
        headlines = "\n".join(story.headline for story in game.record().club.paper.news[:8])
        due = announced(game)
        return paragraphs(
            "The reports are ready.", headlines, f"Orders are due by {due}." if due else ""
        )


class ClockNews(Notice):
    """Word of when the coming turn will run."""

    kind, privacy, series = "delay", Privacy.PUBLIC, "deadline"
    turn: int

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        return queued.snapshot != game.turn().snapshot


class ClockStopped(ClockNews):
    heading, template = "{game}: the clock is stopped", "paused"


class DeadlineMoved(ClockNews):
    heading, template = "{game}: a new deadline for turn {turn}", "deadline"
    deadline: str


class ClockStarted(DeadlineMoved):
    template = "resumed"


class ScheduleChanged(Advice):
    heading, template, privacy = DeadlineMoved.heading, DeadlineMoved.template, Privacy.PUBLIC
    turn: int
    deadline: str


class TurnUndone(ClockNews):
    heading, template = "{game}: turn {turn} is taken back", "turn-undone"


class TurnLate(ClockNews):
    heading, template = "{game}: turn {turn} is late", "turn-late"
    deadline: str


class TurnHeld(ClockNews):
    heading, privacy = "{game}: turn {turn} is held", Privacy.PERSONAL
    deadline: str
    has_sent: bool

    def body(self, game: Game) -> str:
        yours = "Yours are in." if self.has_sent else "Yours have not come: please send them now."
        title = game.present().name
        return text("turn-held", game=title, turn=self.turn, deadline=self.deadline, yours=yours)


class TurnHeldForAll(ClockNews):
    heading = TurnHeld.heading
    deadline: str

    def body(self, game: Game) -> str:
        return (
            f"Turn {self.turn} was due by {self.deadline}. Too few players have sent orders, so it "
            "is held. It runs as soon as enough are in, or when the GM says so.\n"
        )


class ChannelSet(Notice):
    kind, privacy, cap = "channel", Privacy.PERSONAL, Cap(10, timedelta(hours=1))
    heading = "{game}: your channel works"
    who: str

    def body(self, game: Game) -> str:
        return f"{self.who} hears here when a report is ready, and when orders are not in.\n"


class DeadlineNear(Notice):
    kind, privacy, series = "reminder", Privacy.PUBLIC, "reminder"
    heading = "{game}: the deadline for turn {turn} is near"
    turn: int
    deadline: str

    def brief(self, game: Game) -> str:
        return f"Orders for turn {self.turn} are due by {self.deadline}.\n"

    @classmethod
    def has_lapsed(cls, game: Game, queued: Outgoing) -> bool:
        last, player = game.turn(), queued.player
        with game.reading() as db:
            has_sent = player and submissions.standing(db, last.turn + 1, player)
        return bool(has_sent or stopped_clock(game)) or queued.snapshot != last.snapshot


class OrdersMissing(DeadlineNear):
    heading = "{game}: no orders from you yet for turn {turn}"
    template, privacy = "reminder", Privacy.PERSONAL
    who: str
