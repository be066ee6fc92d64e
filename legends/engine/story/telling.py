"""The story's step of the turn."""

from msgspec.structs import replace

from legends.engine.facts.fact import Named
from legends.engine.facts.story import EventHappened, GmIntervened
from legends.engine.state import Turn
from legends.engine.story.happening import Happening
from legends.engine.story.triggers import set_off


def play_events(turn: Turn) -> None:
    """In the order written, so that one event can follow from another in the same turn."""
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


def note_the_gone(turn: Turn) -> None:
    """So that an export tells an id that has left the world from one that was mistyped."""
    world = turn.world
    if world.events:
        standing = world.forces.keys() | {each.id for each, _ in world.characters()}
        stood = turn.start.forces.keys() | {each.id for each, _ in turn.start.characters()}
        for event in world.events:
            event.gone = sorted({*event.gone, *(event.named_ids & stood - standing)})


def deliver_tidings(turn: Turn) -> None:
    """Tells each player what the GM's edits since the last turn did to them."""
    for player in list(turn.world.players.values()):
        if player.tidings:
            for tiding in player.tidings:
                turn.tell(player.id, GmIntervened(tiding.text, tiding.loss))
            turn.world.players[player.id] = replace(player, tidings=())
