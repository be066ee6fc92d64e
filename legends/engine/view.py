"""Secrecy: the part of a world, and of a turn, that one player may know."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from legends.battle.log.record import Battle
from legends.battle.log.secrecy import as_seen_by
from legends.engine.club import Post
from legends.engine.diplomacy.treaties import offers_by_side
from legends.engine.events import Outcome
from legends.engine.lines.reading import read_order
from legends.engine.record import Result, Standing, Standings, TurnRecord
from legends.engine.secrecy import as_allied, as_foreign, as_own
from legends.engine.sight import Lookout, as_guest, with_known_names
from legends.engine.victory.endings import endings
from legends.engine.victory.goals import stated_goals, stated_lessons
from legends.engine.victory.standings import standings
from legends.language.tokens import tokens
from legends.language.words import Refusal
from legends.world.force import Force
from legends.world.map import Atlas
from legends.world.survey import Survey
from legends.world.world import Offer, Player, Side, Terms, World


class _Sight(NamedTuple):
    """A side's."""

    outlines: dict[int, Force]  # every force that it sees, as an outsider does
    inside: dict[int, list[Force]]  # by player, those of them that it owns or has a guest in
    players: set[int]  # whom it knows of


class Views:
    def __init__(self, record: TurnRecord) -> None:
        self._record = record
        self._world, self._rules = record.world, record.rules
        self._lookout = Lookout(record.world, record.rules)
        self._seen: dict[Side, _Sight] = {}
        self._outlines: dict[int, Force] = {}
        self._fought: dict[int, list[Battle]] = defaultdict(list)
        for battle in record.events.battles:
            for player in {player for side in battle.sides for player in side.players}:
                self._fought[player].append(battle)

    def result(self, player: int) -> Result:
        events = self._record.events
        battles = [seen for battle in self._fought[player] if (seen := as_seen_by(battle, player))]
        result = Result(
            player,
            self.view(player),
            self._rules,
            events.outcomes.get(player, []),
            events.notices.get(player, []),
            battles,
            self._standings_for(player),
            self._record.header,
            post=self._record.club.posts.get(player) or Post(),
            lessons=stated_lessons(self._world, player),
        )
        return for_holder(result)

    def view(self, player: int) -> World:
        world, me = self._world, self._world.players[player]
        outlines, inside, owners = self._sight(me.side)
        near = {force.id: self._as_seen(force, player) for force in inside.get(player, ())}
        mine = {c.id for f in near.values() for c in f.characters.values() if c.owner == player}
        guests = {c.owner for force in near.values() for c in force.characters.values()}
        players = {
            number: self._known_player(world.players[number], me)
            for number in sorted((owners | guests) & world.players.keys())
        }
        factions = sorted({known.faction for known in players.values() if known.faction})
        own_spells = [each for each in world.map.enchantments if each.caster in mine]
        chosen = replace(
            world,
            map=replace(with_known_names(world.map, self._atlas(me.side)), enchantments=own_spells),
            factions={number: world.factions[number] for number in factions},
            players={},
            forces={},
            atlases={me.side: self._atlas(me.side)},
            viewer=player,
        )
        return replace(as_own(chosen), players=players, forces=outlines | near)

    def _sight(self, side: Side) -> _Sight:
        if side not in self._seen:
            world = self._world
            forces = world.forces.values() if world.winners else self._lookout.in_sight(side)
            owners = {force.owner for force in forces}
            owners.update(self._acquainted.get(side, ()))
            owners.update(
                town.owner for known in self._atlas(side).values() for town in known.towns
            )
            owners.update(
                guard.owner for known in self._atlas(side).values() for guard in known.guards
            )
            sight = _Sight({}, defaultdict(list), owners)
            for force in sorted(forces, key=lambda force: force.id):
                sight.outlines[force.id] = self._outline(force)
                for owner in {force.owner, *[c.owner for c in force.characters.values()]}:
                    sight.inside[owner].append(force)
            self._seen[side] = sight
        return self._seen[side]

    @cached_property
    def _acquainted(self) -> dict[Side, set[int]]:
        """Each side's own players, their partners in treaties, and those who offer it one."""
        known: dict[Side, set[int]] = defaultdict(set)
        for player in self._world.players.values():
            known[player.side].update([player.id, *player.treaties])
            for side in offers_by_side(self._world, player) if player.offers else ():
                if self._offer(player, side):
                    known[side].add(player.id)
        return known

    def _atlas(self, side: Side) -> Atlas:
        return self._whole_map if self._world.winners else self._world.atlases.get(side, {})

    @cached_property
    def _whole_map(self) -> Atlas:
        survey, size = Survey(self._world, self._rules), self._world.map
        places = size.around((1, 1), max(size.width, size.height))
        return {place: province for place in places if (province := survey.at(place))}

    def _standings_for(self, player: int) -> Standings | None:
        side, goals = self._world.side(player), stated_goals(self._world, player)
        if not self._rules.can_be_won:
            # Such rules tell no one of rivals' towns and heads.
            story = endings(self._world, self._rules)
            return Standings(0, None, [], story=story, goals=goals) if story or goals else None
        table, public = self._standings
        pairs = zip(table.sides, public, strict=True)
        sides = [own if own.side == side else other for own, other in pairs]
        return replace(table, sides=sides, goals=goals)

    @cached_property
    def _standings(self) -> tuple[Standings, list[Standing]]:
        """Whole, and as rivals read them: by name alone."""
        table = standings(self._world, self._rules)
        return table, [replace(each, side="") for each in table.sides]

    def _known_player(self, other: Player, me: Player) -> Player:
        if other.id == me.id:
            return as_own(other)
        if self._world.allied(me.id, other.id) or self._world.winners:
            return as_allied(other)
        terms = self._offer(other, me.side)
        return replace(as_foreign(other), offers=(Offer(me.id, terms),) if terms else ())

    def _offer(self, player: Player, side: Side) -> Terms | None:
        terms = offers_by_side(self._world, player).get(side) if player.offers else None
        return None if terms == "none" else terms

    def _as_seen(self, force: Force, player: int) -> Force:
        if force.owner == player:
            known = {
                c.id: as_own(c) if c.owner == player else as_guest(c, self._rules)
                for c in force.characters.values()
            }
            return replace(as_own(replace(force, characters={})), characters=known)
        mine = {c.id: as_own(c) for c in force.characters.values() if c.owner == player}
        return replace(self._outline(force), characters=mine)

    def _outline(self, force: Force) -> Force:
        if force.id not in self._outlines:
            size = self._rules.sight.size_of(force.heads)
            self._outlines[force.id] = replace(as_foreign(force), size=size)
        return self._outlines[force.id]


def for_holder(result: Result) -> Result:
    """What was ordered is the position's past. Comments and stray talk were a person's own."""
    post, world = result.post, result.world
    if post.inherited:
        outcomes = [
            _without_comment(each)
            for each in result.outcomes
            if not isinstance(read_order(each.text, result.rules).order, Refusal)
        ]
        result = replace(result, outcomes=outcomes, post=replace(post, inherited=False))
    if post.handover:
        me, name = world.players[result.player], post.handover.name
        players = world.players | {me.id: replace(me, name=name, missed=0)}
        notices = [each for each in result.notices if each.kind != "missed"]
        result = replace(result, world=replace(world, players=players), notices=notices)
        if (table := result.standings) and me.faction is None:
            sides = [replace(s, name=name) if s.side == me.side else s for s in table.sides]
            result.standings = replace(table, sides=sides)
    return result


def _without_comment(outcome: Outcome) -> Outcome:
    words = tokens(outcome.text)
    return replace(outcome, text=outcome.text[: words[-1].end if words else 0])
