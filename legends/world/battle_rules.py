"""The rule set's `[battle]` table."""

from typing import TYPE_CHECKING

from legends.world.rule_types import RuleFaults, Table

if TYPE_CHECKING:
    from legends.world.rules import Rules


class Special(Table, frozen=True):
    weapon: str


class BattleRules(Table, frozen=True):
    stats: list[str]
    skills: list[str]
    augments: list[str]
    parts: list[str]
    specials: dict[str, Special]

    def faults(self, rules: "Rules") -> RuleFaults:
        for name, special in self.specials.items():
            if special.weapon not in rules.items:
                yield f"battle.specials.{name}.weapon", "there is no such weapon."
