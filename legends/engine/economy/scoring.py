"""What a player scores by conquest, wealth and renown."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from legends.battle.log.record import Battle, BattleSide
from legends.common.prose import several
from legends.engine.facts.game import RenownAwarded
from legends.engine.state import Turn
from legends.world.force import Force
from legends.world.places import at
from legends.world.rules.campaign import CROWNS
from legends.world.rules.rule_set import Rules
from legends.world.world import World


@dataclass
class Tally:
    """What one player holds that counts. It comes out the same from that player's view."""

    rules: Rules
    towns: int = 0
    heads: int = 0
    crowns: int = 0
    profit: int = 0
    renown: int = 0
    unearned: int = 0  # of the crowns

    @property
    def conquest(self) -> int:
        score = self.rules.campaign.score
        return self.towns * score.town + self.heads // score.heads_a_point

    @property
    def wealth(self) -> int:
        if not (rule := self.rules.victory):
            return 0
        earned = max(0, self.crowns - max(0, self.unearned))
        hoard = min(rule.most_for_crowns, earned // rule.crowns_a_point)
        return hoard + max(0, self.profit) // rule.profit_a_point

    @property
    def score(self) -> int:
        return self.conquest + self.wealth + self.renown


def tallies(world: World, rules: Rules) -> dict[int, Tally]:
    """By owner."""
    found: dict[int, Tally] = defaultdict(lambda: Tally(rules))
    for player in world.players.values():
        found[player.id] = Tally(
            rules, profit=player.profit, renown=player.renown, unearned=player.unearned
        )
    for force in world.forces.values():
        own = found[force.owner]
        if counts(world, force):
            own.towns += force.is_town
            own.heads += force.heads
        own.crowns += force.items.get(CROWNS, 0)
        for character in force.characters.values():
            found[character.owner].crowns += character.items.get(CROWNS, 0)
    return found


def counts(world: World, force: Force) -> bool:
    return force.counts_from <= world.turn


def award(turn: Turn, player: int, points: int, why: str) -> None:
    """Renown, which never falls below 0. `why` follows "for", and allies hear it too."""
    if (who := turn.world.players.get(player)) and (points := max(points, -who.renown)):
        turn.world.players[player] = replace(who, renown=who.renown + points)
        turn.tell(player, RenownAwarded(points, why, who.renown + points))


def award_victors(turn: Turn) -> None:
    """The sides that beat a foe share its dead, and each side's players share the renown."""
    if not (rule := turn.rules.victory):
        return
    won: Counter[int] = Counter()
    for battle in turn.events.battles:
        victors = [
            side
            for side in battle.sides
            if side.result == "won" and turn.world.players.keys() & side.players
        ]
        for side in victors:
            slain, words = _slain(battle, side, victors)
            among = f" ÷ {several(len(side.players), 'player')}" if side.players[1:] else ""
            why = f"victory at {at(battle.place)} ({words} ÷ {rule.slain_a_point:,}{among})"
            share = slain // rule.slain_a_point // len(side.players)
            for player in side.players:
                points = (
                    min(share, rule.most_for_slain - won[player]) if rule.most_for_slain else share
                )
                won[player] += points
                cut = f", cut to {rule.most_for_slain:,} in all this turn" * (points < share)
                award(turn, player, points, why + cut)


def _slain(battle: Battle, side: BattleSide, victors: list[BattleSide]) -> tuple[int, str]:
    """A side's share of the dead, and its sum. By sides, since who is in another is a secret."""
    sharers = Counter(foe for victor in victors for foe in victor.foes)
    dead: Counter[int] = Counter()  # by how many sides share them
    for fighter in battle.fighters:
        if fighter.side in side.foes and fighter.killed:
            dead[sharers[fighter.side]] += fighter.killed
    terms = [f"{dead[n]:,} slain" + f" ÷ {n} winning sides" * (n > 1) for n in sorted(dead)]
    words = f"({' + '.join(terms)})" if terms[1:] else "".join(terms)
    return sum(count // n for n, count in dead.items()), words
