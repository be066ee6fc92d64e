"""Tries one battle many times over, outside any game."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt

from legends.battle.fight import fight
from legends.battle.fighter import Army, Fighter
from legends.battle.landscape import Setting
from legends.battle.lineup import Lineup, State
from legends.battle.log.record import Battle
from legends.world.force import Force
from legends.world.rules.rule_set import Rules


@dataclass
class Tally:
    """One side's fortunes, summed over all runs."""

    name: str
    heads: int  # in each run
    wins: int = 0
    dead: int = 0
    fallen: Counter[str] = field(default_factory=Counter)  # the runs in which each character died
    injuries: int = 0


@dataclass
class Odds:
    runs: int
    sides: list[Tally]
    example: Battle  # the first run
    rounds: int = 0

    @property
    def draws(self) -> int:
        return self.runs - sum(side.wins for side in self.sides)

    def likely(self, count: int) -> tuple[float, float]:
        """Wilson's 95% interval for a share: the plain one claims certainty at 0 and 100%."""
        z, n = 1.96, self.runs
        middle, spread = count + z * z / 2, z * sqrt(count * (n - count) / n + z * z / 4)
        return max(0, middle - spread) / (n + z * z), min(1, (middle + spread) / (n + z * z))


@dataclass
class Trial:
    """Two forces and a place. One of the forces may be a town."""

    name: str
    setting: Setting
    forces: list[Force]
    tired: set[int] = field(default_factory=set)  # the forces that came by forced march
    raw: dict[tuple[int, int], int] = field(default_factory=dict)  # recruits, by force and slot

    def fight(self, rules: Rules, seed: str) -> Battle:
        lineup = Lineup(rules, at_sea=self.setting.at_sea(rules))
        armies = [
            Army(
                force.name,
                self._fighters(lineup, force),
                {3 - number},
                [force.owner],
                holds_town=force.is_town,
            )
            for number, force in enumerate(self.forces, 1)
        ]
        return fight(self.setting, armies, rules, seed)

    def _fighters(self, lineup: Lineup, force: Force) -> list[Fighter]:
        walls = self.setting.walls * force.is_town
        state = State(force.id in self.tired, force.is_weakened, force.is_town, walls)
        raw = {slot: state._replace(raw=n) for (at, slot), n in self.raw.items() if at == force.id}
        return lineup.fighters(
            force, lambda who: raw.get(who, state) if isinstance(who, int) else state
        )

    def odds(self, rules: Rules, runs: int, seed: int, step: Callable[[], None]) -> Odds:
        tallies = [Tally(force.name, force.heads) for force in self.forces]
        odds = Odds(runs, tallies, self.fight(rules, f"{seed} 0"))
        for run in range(runs):
            battle = self.fight(rules, f"{seed} {run}") if run else odds.example
            odds.rounds += len(battle.rounds)
            for side, tally in zip(battle.sides, tallies, strict=True):
                tally.wins += side.result == "won"
            for fighter in battle.fighters:
                tally = tallies[fighter.side - 1]
                tally.dead += fighter.killed
                tally.injuries += len(fighter.injuries)
                if not fighter.is_company:
                    tally.fallen[fighter.label] += fighter.killed
            step()
        return odds
