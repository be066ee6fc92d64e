"""A learner's folder: a game of lessons, and the campaigns that they go on to play alone."""

from itertools import count
from pathlib import Path

from legends.common.faults import LegendsError
from legends.service.admin.new_game import new_game
from legends.service.admin.new_world import generated_world, scenario_world
from legends.service.folder.files import DATABASE, refuse_if_used

LESSONS = "lessons"
LEARNER = 1  # in a campaign
_PLAYERS = 4


def lessons_in(folder: Path, scenario: Path | None) -> tuple[Path, bool]:
    """The game's folder, and whether it has only now been made."""
    game = folder / LESSONS
    if (game / DATABASE).exists():
        if scenario:
            raise LegendsError(f"{folder} holds lessons already. Name a new folder for {scenario}.")
        return game, False
    refuse_if_used(folder)
    world, rules = scenario_world(scenario or Path("tutorial"), None, None, None)
    if len(world.players) != 1 or not any(event.lesson for event in world.events):
        raise LegendsError(
            f"{world.name} is no tutorial, which has one player and at least one <lesson>. "
            "Make a game of it with `legends new`."
        )
    new_game(game, world, rules)
    return game, True


def campaigns_in(folder: Path) -> list[Path]:
    """The oldest first."""
    games = (each.parent for each in folder.glob(f"campaign-*/{DATABASE}"))
    return sorted(games, key=lambda game: (len(game.name), game.name))


def new_campaign(folder: Path, level: str) -> Path:
    """A generated world, in which the autoplayer holds every position but the learner's."""
    game = next(each for n in count(1) if not (each := folder / f"campaign-{n}").exists())
    world, rules = generated_world(game, _PLAYERS, None, None, None)
    new_game(game, world, rules, autoplay=[f"{LEARNER + 1}-{_PLAYERS}"], level=level)
    return game
