"""The story's step of the turn."""

from collections.abc import Mapping

from msgspec.structs import replace

from legends.engine.facts.fact import Named
from legends.engine.facts.story import EventHappened, GmIntervened, StoryEnded
from legends.engine.state import Turn
from legends.engine.story.happening import Happening
from legends.engine.story.triggers import set_off
from legends.engine.victory.standings import standings
from legends.world.world import NOBODY, World


def play_events(turn: Turn) -> bool:
    """In the order written, so that one can follow from another. True if one ended the game."""
    world = turn.world
    for event in world.events:
        if world.winners or (finders := set_off(turn, event)) is None:
            continue
        happening = Happening(turn, event, finders)
        for step in event.steps:
            happening.play(step)
        event.happened = world.turn
        turn.record(EventHappened(event.name, [Named.of(each.force) for each in finders]))
        turn.resurvey()
    return world.winners != turn.start.winners


def end_story(turn: Turn, ended: bool) -> None:
    """Of the sides that the ending named, the highest score wins, once all points are in."""
    if not ended:
        return
    world = turn.world
    named = [each for each in standings(world, turn.rules).sides if each.winner]
    world.winners = tuple(sorted(each.side for each in named if each.score == named[0].score))
    turn.announce(StoryEnded({side: world.side_name(side) for side in world.winners}))


def note_removed_ids(turn: Turn) -> None:
    """So that an export tells an id that has left the world from one that was mistyped."""
    world = turn.world
    if world.events:
        standing = world.forces.keys() | {each.id for each, _ in world.characters()}
        stood = turn.start.forces.keys() | {each.id for each, _ in turn.start.characters()}
        for event in world.events:
            event.gone = sorted({*event.gone, *(event.named_ids & stood - standing)})


def tell_of_edits(turn: Turn) -> None:
    """Tells each player what the GM's edits since the last turn did to them."""
    for player in list(turn.world.players.values()):
        if player.tidings:
            for tiding in player.tidings:
                turn.tell(player.id, GmIntervened(tiding.text, tiding.loss))
            turn.world.players[player.id] = replace(player, tidings=())


def forget_players(world: World, heirs: Mapping[int, int] | None = None) -> None:
    """Rewrites the events that name a player who has left, for an heir or else for no one."""

    def heir(player: int) -> int:
        return player if player in world.players else (heirs or {}).get(player, NOBODY)

    for event in world.events:
        if event.when.player is not None:
            event.when = replace(event.when, player=heir(event.when.player))
        event.steps = tuple(
            replace(step, player=heir(named)) if (named := getattr(step, "player", None)) else step
            for step in event.steps
        )
        for force in event.brought:
            force.owner = heir(force.owner)
            for character in force.characters.values():
                character.owner = heir(character.owner)
