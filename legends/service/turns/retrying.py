"""Takes a game of practice back to the start of a lesson."""

from legends.common.faults import LegendsError
from legends.service.drafts.lessons import first_turn_of
from legends.service.drafts.saving import draft_file, mark_tasks_done, tasks_done
from legends.service.game import Game
from legends.service.turns.undoing import undo
from legends.store import submissions


def retry(game: Game, player: int, name: str) -> None:
    """The orders and drafts since then go too. Asking twice does no more than asking once."""
    if not game.is_practice():
        raise LegendsError("Other people play in this game, so only the GM can take a turn back.")
    with game.lock("undo"):
        result = game.result(player)
        names = [each.name for each in result.lessons]
        if not name or name not in names:
            raise LegendsError("You have not come to that lesson. Load the page again.")
        start = first_turn_of(game, result, result.lessons[names.index(name)])
        with game.writing("undo") as db:
            submissions.lapse(db, player, start + 1)
        for turn in range(start + 1, result.world.turn + 2):
            draft_file(game, player, turn).unlink(missing_ok=True)
        while game.present().turn > start:
            undo(game)
        earlier, done = names[: names.index(name)], tasks_done(game, player)
        mark_tasks_done(game, player, {each: done[each] for each in earlier if each in done})
