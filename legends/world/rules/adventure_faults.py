"""What is wrong with an `[adventure]` table, beyond what its types catch."""

from collections.abc import Collection, Iterable

from legends.common.prose import suggest
from legends.world.rules.rule_set import Rules
from legends.world.rules.values import RuleFaults


def adventure_faults(rules: Rules) -> RuleFaults:
    lairs = rules.adventure.lairs if rules.adventure else {}
    land = [name for name, terrain in rules.terrain.items() if not terrain.water]
    for name, kind in lairs.items():
        named: list[tuple[str, Iterable[str | None], Collection[str]]] = [
            ("race", [kind.race], rules.races),
            ("terrain", kind.terrain, land),
            ("hoard", kind.hoard, rules.items),
            ("augment", [kind.augment], rules.battle.augments),
            ("leads_to", [kind.leads_to], lairs),
        ]
        if champion := kind.champion:
            named += [
                ("champion.race", [champion.race], rules.races),
                ("champion.spells", champion.spells, rules.spells),
                ("champion.specials", champion.specials, rules.battle.specials),
            ]
            slots = sum(rules.spells[s].slots for s in champion.spells if s in rules.spells)
            if slots > rules.magic.memory_slots:
                yield f"adventure.lairs.{name}.champion", "its spells overfill a memory. Drop one."
        for key, words, choices in named:
            for word in words:
                if word is not None and word not in choices:
                    cure = suggest(word, choices)
                    yield f"adventure.lairs.{name}.{key}", f"there is no {word}. {cure}"
