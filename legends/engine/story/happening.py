"""The story's part of a turn: each event that is set off plays its steps, in the order written."""

import re
from collections.abc import Mapping
from copy import deepcopy

from msgspec.structs import replace

from legends.common.prose import listing
from legends.engine.adventure.rumours import hear
from legends.engine.adventure.spoils import arrive
from legends.engine.economy.scoring import award
from legends.engine.facts.fact import Named
from legends.engine.facts.story import (
    EventHappened,
    ForceJoined,
    FortuneChanged,
    GmIntervened,
    GroundChanged,
    StoryEnded,
    TaleTold,
)
from legends.engine.state import Turn
from legends.engine.story.triggers import Finder, area, set_off
from legends.engine.victory.standings import standings
from legends.world import story
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import Place, at
from legends.world.stacks import Stacks, add, take
from legends.world.world import NOBODY, World


class Happening:
    def __init__(self, turn: Turn, event: story.Event, finders: list[Finder]) -> None:
        self.turn, self.world, self.event, self.finders = turn, turn.world, event, finders
        self.told: set[int] = set()

    def play(self, step: story.Step) -> None:
        match step:
            case story.Tell():
                self._tell(step)
            case story.Give():
                self._give_or_take(step)
            case story.Bring():
                for finder in self.finders if step.joins else [None]:
                    self._bring(deepcopy(step.force), finder)
            case story.Terrain():
                self._change_ground(area(self.world, step.at), step.kind)
                if step.shown:
                    letter = self.turn.rules.terrain[step.kind].letter
                    self._redraw(area(self.world, step.at), terrain=letter)
            case story.Barrier():
                places, barriers = area(self.world, step.at), self.world.map.barriers
                self.world.map.barriers = barriers | places if step.up else barriers - places
                if step.shown:
                    self._redraw(places, barrier=step.up)
            case story.Award():
                for player in self._players(step.player):
                    award(self.turn, player, step.renown, step.why)
            case story.Reveal():
                lair = self.world.forces.get(step.lair)
                if lair and lair.lair and lair.owner == NOBODY:
                    hear(self.turn, self._audience(step), lair)
            case story.End():
                players = self._players(step.player) if step.winner == "side" else []
                sides = map(self.world.side, players or self.world.players)
                self.world.winners = tuple(sorted(set(sides)))

    def _redraw(self, places: set[Place], **change: object) -> None:
        for atlas in self.world.atlases.values():
            atlas.update({p: replace(atlas[p], **change) for p in places & atlas.keys()})

    def _players(self, named: int | None) -> list[int]:
        players = [each.player for each in self.finders] if named is None else [named]
        return [player for player in players if player in self.world.players]

    def _audience(self, step: story.Tell | story.Reveal) -> list[int]:
        world = self.world
        if step.to == "side":
            sides = set(map(world.side, self._players(step.player)))
            return [player.id for player in world.players.values() if player.side in sides]
        if step.to == "everyone":
            return list(world.players)
        where = step.at or self.event.when.where
        places = area(world, where) if where else {each.force.place for each in self.finders}
        here = [force for force in world.forces.values() if force.place in places]
        owners = {force.owner for force in here}
        owners |= {guest.owner for force in here for guest in force.characters.values()}
        return sorted(owners & world.players.keys())

    def _tell(self, step: story.Tell) -> None:
        for player in self._audience(step):
            # A side that is told alone must not learn who else set the event off.
            private = step.to == "side" and step.player is None
            known = [f for f in self.finders if not private or self.world.allied(f.player, player)]
            number = sum(n.kind == "story" for n in self.turn.events.notices.get(player, ()))
            tale = TaleTold(self._filled(step.title, known), self._filled(step.text, known), number)
            self.turn.tell(player, tale)
            self.told.add(player)

    def _filled(self, text: str, finders: list[Finder]) -> str:
        words = {
            "player": [self.world.players[each.player].name for each in finders],
            "force": [each.force.name for each in finders],
            "place": [at(each.force.place) for each in finders],
        }
        return re.sub(
            r"\{(player|force|place)\}",
            lambda found: listing(dict.fromkeys(words[found[1]] or ["no one"])),
            text,
        )

    def _give_or_take(self, step: story.Give) -> None:
        named = self.world.forces.get(step.force or 0)
        forces = [each.force for each in self.finders] if step.force is None else [named]
        kind, taking = step.item or step.race or "", isinstance(step, story.Take)
        for force in filter(None, forces):
            stacks = force.items if step.item else force.population
            if taking:
                count = self._take(force, stacks, kind, step.count)
            else:
                self.turn.make(stacks, {kind: (count := step.count)})
            if count:
                self.turn.tell(force.owner, FortuneChanged(Named.of(force), {kind: count}, taking))

    def _take(self, force: Force, stacks: Stacks, kind: str, wanted: int) -> int:
        """From the force, then from its owner's characters: all that `holds` counts."""
        own = [each for each in force.characters.values() if each.owner == force.owner]
        left = wanted
        for holding in (stacks, *(character.items for character in own)):
            left -= take(holding, kind, left)
        for character in own:
            for use in ("weapon", "armour", "mount"):
                if left and getattr(character, use) == kind:
                    setattr(character, use, None)
                    left -= 1
        add(self.turn.events.ledger.lost, kind, wanted - left)
        return wanted - left

    def _bring(self, force: Force, finder: Finder | None) -> None:
        """It keeps the ids that it was written with, the first time."""
        if finder:
            force.owner, force.place = finder.player, finder.force.place
        things: list[Force | Character] = [force, *force.characters.values()]
        for thing in things:
            used = thing.id in self.world.forces or thing.id in self.turn.homes
            if used or self.event.happened:
                thing.id = self.turn.new_id()
            if finder:
                thing.owner = finder.player
        force.characters = {each.id: each for each in force.characters.values()}
        arrive(self.turn, force)
        self.turn.tell(force.owner, ForceJoined(Named.of(force), force.place))

    def _change_ground(self, places: set[Place], terrain: str) -> None:
        rows, letter = self.world.map.rows, self.turn.rules.terrain[terrain].letter
        changed = {(x, y) for x, y in places if rows[y - 1][x - 1] != letter}
        for x, y in changed:
            rows[y - 1] = rows[y - 1][: x - 1] + letter + rows[y - 1][x:]
        if letter in self.turn.rules.water:
            self.world.map.roads -= places
            self.world.map.rivers -= places
        for force in self.world.forces.values():
            if force.place in changed:
                self.turn.tell(force.owner, GroundChanged(Named.of(force), force.place, terrain))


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
        if any(each.goal for each in world.events):
            event.finders = sorted({*event.finders, *(world.side(f.player) for f in finders)})
            event.heard = sorted({*event.heard, *map(world.side, happening.told)})
        turn.record(EventHappened(event.name, [Named.of(each.force) for each in finders]))
        turn.resurvey()
    return world.winners != turn.start.winners


def end_story(turn: Turn) -> None:
    """Of the sides that the ending named, the highest score wins, once all points are in."""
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
        if player.edit_notices:
            for notice in player.edit_notices:
                turn.tell(player.id, GmIntervened(notice.text, notice.loss))
            turn.world.players[player.id] = replace(player, edit_notices=())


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
