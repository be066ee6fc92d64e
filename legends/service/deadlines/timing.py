"""Decides which turn orders are for, by their TURN line and the time that they arrived."""

from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from legends.common import limits
from legends.service.deadlines.coming import coming_deadline, in_words
from legends.service.game import Game
from legends.store import deadlines

_CLOCK_SLACK = timedelta(minutes=1)  # between the mail server's clock and this machine's


class Timing(NamedTuple):
    turn: int | None  # None if the orders cannot be taken
    words: str = ""  # why not, or else any warning


def open_turn(game: Game) -> int:
    """After an undo, players have seen how the coming turn went, and are writing for the next."""
    return next(n for n in count(game.present().turn + 1) if not game.is_closed_to_mail(n))


def timing(game: Game, named: int | None, arrived: datetime, now: datetime) -> Timing:
    last = game.present().turn
    if game.present().winners:
        return Timing(None, "the game is over.")
    turn = open_turn(game)
    again = f"Orders for turn {turn} are open: send them with the line TURN {turn}."
    if named is not None and named <= last:
        return Timing(None, f"they are for turn {named}, which has already been run. {again}")
    if named is not None and named < turn:
        why = f"turn {named} is being run again with the orders that it had, and is closed to mail."
        return Timing(None, f"{why} {again}")
    if named is not None and named > turn + limits.TURNS_AHEAD:
        why = f"orders are kept for {limits.TURNS_AHEAD} turns ahead at most"
        return Timing(None, f"they are for turn {named}, which is not open yet: {why}. {again}")
    if named is not None and named > turn:
        why = f"Warning: these are kept for turn {named}, and will NOT run in turn {turn}."
        return Timing(named, f"{why} {again}")
    closed = _closing(game, turn - 1)
    if named is None and closed and arrived < closed - _CLOCK_SLACK:
        why = f"they arrived in time for turn {turn - 1}, but it was run before they were read."
        return Timing(None, f"{why} Tell the GM. {again}")
    deadline = coming_deadline(game, now)
    if deadline and arrived > deadline.due and not deadline.held:
        came, due = (in_words(each, game.settings.deadline) for each in (arrived, deadline.due))
        return Timing(None, f"they are late. They arrived on {came}; turn {turn} closed on {due}.")
    if turn > last + 1:
        why = f"Turn {last + 1} is being run again with the orders that it had, and is closed."
        return Timing(turn, f"{why} These wait for turn {turn}: check them against the new report.")
    if named is None and closed and arrived < closed + _just_now(game):
        return Timing(
            turn,
            f"Warning: turn {last} has only just been run, and you gave no TURN line. If "
            f"these orders were meant for turn {last}, they missed it: send new ones.",
        )
    return Timing(turn)


def _closing(game: Game, turn: int) -> datetime | None:
    """When that turn stopped taking orders. None for the one that the game began at."""
    with game.reading() as db:
        standing = {each.turn: each for each in game.turns()}
        if turn == min(standing):
            return None
        ran_at, before = deadlines.first_run_at(db, turn), standing.get(turn - 1)
        deadline = deadlines.deadline_after(db, before.snapshot) if before else None
    return min(ran_at, deadline.due) if deadline and not deadline.held else ran_at


def _just_now(game: Game) -> timedelta:
    return min(timedelta(days=1), timedelta(days=game.settings.deadline.every_days or 7) / 4)
