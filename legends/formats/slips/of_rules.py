"""Slips in a rule set."""

from collections.abc import Iterator

from legends.common.prose import nearest, shorten, suggest
from legends.formats.rules_file import standard_rules
from legends.formats.slips.slip import Slip
from legends.world.rules.rule_set import Rules
from legends.world.world import World

LAST_TURN = "campaign.last_turn"


def rule_slips(world: World, rules: Rules) -> Iterator[Slip]:
    yield from _turns(world, rules)
    yield from _skills(world, rules)
    yield from _new_names(rules)


def _turns(world: World, rules: Rules) -> Iterator[Slip]:
    last, peace = rules.campaign.last_turn, rules.campaign.peace_turns
    if not last:
        return
    ends = f"the game ends with turn {last}"
    if peace >= last:
        why = f"the peace lasts to turn {peace} and {ends}, so no one can ever attack."
        yield Slip(
            f"{why} Lower peace_turns, or raise last_turn.",
            keys=("campaign.peace_turns", LAST_TURN),
        )
    if rules.victory and (first := rules.victory.first_turn) > last:
        why = f"no one wins before turn {first} and {ends}, so only the last score counts."
        yield Slip(f"{why} Lower first_turn, or raise last_turn.", keys=("victory.first_turn",))
    if world.turn >= last and not world.winners:
        why = f"turn {last} has been run, so the next turn will end the game."
        yield Slip(f"{why} Raise last_turn, or give 0 for no end.", keys=(LAST_TURN,))


def _skills(world: World, rules: Rules) -> Iterator[Slip]:
    """Any word in these tables makes a skill, so a misspelt one would do nothing for anyone."""
    forces = [*world.forces.values(), *(force for event in world.events for force in event.brought)]
    held = {
        skill for force in forces for each in force.characters.values() for skill in each.skills
    }
    weapons = [name for name, item in rules.items.items() if item.kind == "weapon"]
    known = list(dict.fromkeys([*standard_rules().skills, *weapons, *sorted(held)]))
    for table, names in (
        ("movement.skill_bonus", rules.movement.skill_bonus),
        ("sight.spotters", rules.sight.spotters),
        ("battle.training", rules.battle.training),
    ):
        for name in (name for name in names if name not in known):
            why = f"{shorten(name)} in [{table}] makes a new skill, which no character has."
            cure = f"{suggest(name, known)} If it is meant, give it to a character."
            yield Slip(f"{why} {cure}", keys=(f"{table}.{name}", table))


def _new_names(rules: Rules) -> Iterator[Slip]:
    """A misspelt name adds an entry, and leaves the one that was meant as it was."""
    standard = standard_rules()
    for table, names, usual in (
        ("sight.sizes", rules.sight.sizes, standard.sight.sizes),
        ("battle.augments", rules.battle.augments, standard.battle.augments),
        ("battle.weather", rules.battle.weather, standard.battle.weather),
        ("battle.parts", rules.battle.parts, standard.battle.parts),
    ):
        for name in names:
            if name not in usual and (near := nearest(name, usual)):
                why = f"{shorten(name)} is added beside {near}, which stays as it was."
                yield Slip(f"{why} Did you mean {near}?", keys=(f"{table}.{name}",))
