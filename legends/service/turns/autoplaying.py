"""Runs turns with the autoplayer standing in for those who have sent no orders."""

from functools import partial

from legends.autoplay.levels import NORMAL, Level
from legends.autoplay.styles import CAREFUL, STYLES, dealt
from legends.autoplay.writing import write_orders
from legends.common.faults import LegendsError, UnfinishedError
from legends.common.progress import UNWATCHED, Watch
from legends.language.scanner import read_order_file
from legends.service.club.automation import automated, plays_alone
from legends.service.club.presence import away, covered
from legends.service.game import Game
from legends.service.orders.submitting import Origin, stored_orders, submit
from legends.service.reports.publishing import is_published, publish
from legends.service.turns.apart import apart
from legends.service.turns.recalling import keep, recall
from legends.service.turns.running import Ran, run_turn
from legends.service.turns.stand_ins import AUTOMATED
from legends.store import submissions


def usual_style(game: Game) -> str | None:
    """Where people play, the absent get a careful stand-in. None, in a trial, for one of each."""
    with game.reading() as db:
        last, coming = game.turn(), submissions.standing(db, game.present().turn + 1)
        sources = {each.source for each in coming.values()}
        sources.update(submissions.sources(db, last.snapshot).values())
    return CAREFUL.name if sources - {"autoplay", AUTOMATED} else None


def autoplay_turn(
    game: Game, turns_left: int, style: str | None, watch: Watch = UNWATCHED, level: Level = NORMAL
) -> tuple[int, Ran] | None:
    """Gives how many players it stood in for, and the turn. None if the game is over."""
    if not game.players():
        raise LegendsError("The game has no players. Add some with `legends player add`.")
    if not is_published(game, game.turn()):
        publish(game)
    present = game.present()
    if present.winners:
        return None
    try:
        stood_in = stand_in(game, style, level)
        return stood_in, run_turn(game, turn=present.turn + 1, force=True, watch=watch)
    except UnfinishedError:
        raise
    except LegendsError as error:
        raise UnfinishedError(
            f"Autoplay stopped before turn {present.turn + 1}: {error}\n"
            f"Mend that, then go on with `legends autoplay GAME --turns {turns_left}`."
        ) from None


def stand_in(game: Game, style: str | None, level: Level = NORMAL) -> int:
    """Writes and stores the missing orders, all or none. Gives how many players that was."""
    with game.writing("autoplay") as db:
        turn = game.present().turn + 1
        copies = game.folder / "autoplay" / f"turn-{turn:04}"
        absent = sorted(game.players().keys() - {*submissions.standing(db, turn), *automated(game)})
        gone = away(game)
        ways = {
            n: CAREFUL if n in gone else (STYLES[style] if style else dealt(n)).at(level)
            for n in absent
        }
        keep(game, memories := recall(game, ways))
        for player, way in ways.items():
            name = f"player-{player}.txt"
            text = write_orders(game.present_result(player), way, memories.get(player))
            try:
                copies.mkdir(parents=True, exist_ok=True)
                (copies / name).write_text(text, "utf-8")
            except OSError as error:
                cause = f"{copies / name} cannot be written ({error.strerror})."
                raise LegendsError(cause) from None
            (section,) = read_order_file(text, name).sections
            submit(game, Origin(name, "autoplay", text), {player: section.lines}, foresee=False)
    return len(absent)


def run_alone(game: Game, player: int, turn: int) -> Ran:
    """Runs that turn with the orders that are stored. Asking twice runs it once."""
    if not plays_alone(game, player):
        raise LegendsError(
            "Other people play in this game, so the GM or the deadline runs the turn."
        )
    if game.is_paused():
        raise LegendsError("The GM has taken a turn back, and must run it again.")
    with game.atomically("submit"):
        is_coming = turn == game.present().turn + 1 and not game.present().winners
        if is_coming and player not in covered(game) and not stored_orders(game, player):
            # One who runs the turn with no orders has not missed it.
            submit(game, Origin(f"player {player} on the web", "web", ""), {player: []})
    return apart(game, partial(run_turn, turn=turn, force=True))
