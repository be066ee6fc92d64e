"""A battle's log: every roll and sum, or for a big battle each round's totals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from legends.battle.deeds import Casting, Deed, Harm, Healing, Note, Roll, Splinch, Step, Strike
from legends.battle.record import Battle, Combatant
from legends.common.prose import plain, several
from legends.present.blocks import (
    Band,
    Block,
    Column,
    Paragraph,
    Passage,
    Phrase,
    Row,
    Subheading,
    Table,
    quiet,
    strong,
)
from legends.world.places import at

MOST_ENTRIES = 300  # past so many, not counting steps, a log is summarised

_CHANGES = {
    "enters": "comes onto the field at {}",
    "takes-cover": "takes cover at {}",
    "lies-flat": "lies flat at {}",
    "knocked-down": "is knocked down",
    "gets-up": "gets up",
    "hides": "is hidden at {}",
    "appears": "comes out of hiding at {}",
    "retreats": "turns to run",
    "leaves": "leaves the field at {}",
    "falls": "falls at {}",
}
_PURPOSES = {
    "move": "",
    "spot": "",
    "ambush": " in for an ambush",
    "cover": " for cover",
    "dodge": " to dodge",
    "block": " something in the way of a blow",
    "get-up": " to get up",
    "hit-the-deck": " to hit the deck",
}
_HOW_TO_READ = (
    "A blow hits if AV (the striker's figure + a roll) is higher than DV. Its damage is (a second "
    "roll + modifier - worn armour) less protection, rounded down. No damage is under 0. A skill "
    "roll succeeds at or under skill × factor, rounded down, unless it is critical. After each "
    "square stand its terrain and cost. Left is hit points."
)


def log_blocks(battle: Battle) -> Iterator[Block]:
    entries = sum(not isinstance(deed, Step) for deeds in battle.rounds for deed in deeds)
    if entries > MOST_ENTRIES:
        yield Subheading("Round by round")
        yield Paragraph(
            quiet("So big a battle has every step and roll in your result XML."), "fine"
        )
        titles = ("Steps", "Blows", "Hits", "Spells", "Skill rolls", "Dealt", "Fell", "Ran")
        columns = [
            Column("Round", 1),
            Column("Side", 4),
            *(Column(t, 1.4, "right") for t in titles),
        ]
        yield Table(columns, list(_totals(battle)), "minor")
    else:
        yield Subheading("The log")
        yield Paragraph(quiet(_HOW_TO_READ), "fine")
        yield Table([Column("Who", 1), Column("What", 4)], list(log_rows(battle)), "fine")


def log_rows(battle: Battle) -> Iterator[Row | Band]:
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    for number, deeds in enumerate([battle.prelude, *battle.rounds]):
        if deeds:
            yield Band(f"Round {number}" if number else "Before the battle")
        for who, own in groupby(deeds, key=lambda deed: deed.who):
            lines: list[Passage] = []
            for are_steps, run in groupby(own, key=lambda deed: isinstance(deed, Step)):
                alike = list(run)
                lines += [_steps(alike)] if are_steps else [_words(d, fighters) for d in alike]
            yield fighters[who].label, lines


def _steps(deeds: Sequence[Deed]) -> Phrase:
    steps = [deed for deed in deeds if isinstance(deed, Step)]
    squares = "; ".join(
        f"{at(s.place)} {'up, ' * s.climbing}{'warded ' * s.warded}{s.terrain} {plain(s.cost)}"
        for s in steps
    )
    return quiet(f"moves {squares} = {plain(sum(step.cost for step in steps))}")


def _words(deed: Deed, fighters: Mapping[str, Combatant]) -> Passage:
    match deed:
        case Strike():
            return _strike(deed, sum(fighters[deed.who].attack.values()))
        case Casting():
            return f"casts {deed.spell} at {deed.target}: {_elemental(deed)}"
        case Harm():
            return f"steps into {deed.hazard}: {_elemental(deed)}"
        case Healing():
            mended = f"power {deed.power}, mends {deed.healed}; {deed.left:,} left"
            return f"casts {deed.spell} on {deed.target}: {mended}"
        case Roll():
            return _roll(deed)
        case Splinch():
            hurt = f"a {deed.kind} {deed.part} and {deed.damage} damage; {deed.left:,} left"
            return strong(f"splinches into a {deed.into}: {hurt}")
    assert isinstance(deed, Note)
    words = _CHANGES[deed.change].format(at(deed.place))
    return strong(words) if deed.change in ("retreats", "falls", "leaves") else words


def _strike(blow: Strike, attack: int) -> str:
    what = several(blow.blows, "blow")
    if blow.special:
        what = blow.special if blow.blows == 1 else f"{blow.special}, {what}"
    surprise = f" + surprise {blow.surprise}" * bool(blow.surprise)
    surprise += f" + numbers {blow.numbers}" * bool(blow.numbers)
    dv = f"{'broken ' * bool(blow.special)}DV {blow.dv}"
    words = f"{what} at {blow.target}: AV {attack}{surprise} + {blow.av_roll} = {blow.av}, {dv}"
    if not blow.hit:
        return f"{words}, miss"
    modifier = f"{'-' if blow.modifier < 0 else '+'} {abs(blow.modifier)}"
    words += f", hit: ({blow.roll} {modifier} - {blow.armour}) - {blow.protection}% = {blow.damage}"
    if blow.cancelled == blow.blows:
        words += ", but it is cancelled" if blow.blows == 1 else ", but all are cancelled"
    elif blow.blows > 1:
        words += ", one cancelled" * blow.cancelled
        words += f", × {blow.blows - blow.cancelled:,} = {blow.dealt:,}"
    return f"{words}; {blow.left:,} left"


def _elemental(deed: Casting | Harm) -> str:
    words = f"{deed.element} {deed.power} - resistance {deed.resistance} = {deed.damage}"
    if deed.heads > 1 and deed.damage:
        words += f", × {deed.heads:,} = {deed.damage * deed.heads:,}"
    return f"{words}; {deed.left:,} left"


def _roll(roll: Roll) -> str:
    verb = f"looks for {roll.target}" if roll.kind == "spot" else f"{roll.kind}s"
    words = verb + _PURPOSES[roll.purpose]
    if roll.path:
        words += f" ({'; '.join(map(at, roll.path))}{', close quarters' * roll.close})"
    needs = f"{roll.skill} × {plain(roll.factor)} = {roll.needs}"
    return f"{words}: needs {needs}, rolls {roll.roll}, {roll.outcome.replace('-', ' ')}"


def _totals(battle: Battle) -> Iterator[Row]:
    sides = {fighter.id: fighter.side for fighter in battle.fighters}
    keys = ("steps", "blows", "hits", "spells", "rolls", "dealt", "falls", "retreats")
    for number, deeds in enumerate(battle.rounds, 1):
        tallies: dict[int, Counter[str]] = {}
        for deed in deeds:
            # In a crowd of sides, one row a round is as much as anyone would read.
            side = sides[deed.who] if len(battle.sides) <= 4 else 0
            tally = tallies.get(side) or tallies.setdefault(side, Counter())
            match deed:
                case Step():
                    tally["steps"] += 1
                case Strike():
                    tally["blows"] += deed.blows
                    tally["hits"] += deed.blows * deed.hit
                    tally["dealt"] += deed.dealt
                case Casting():
                    tally["spells"] += 1
                    tally["dealt"] += deed.damage * deed.heads
                case Healing():
                    tally["spells"] += 1
                case Roll():
                    tally["rolls"] += 1
                case Note():
                    tally[deed.change] += 1
        for side, tally in sorted(tallies.items()):
            name = battle.sides[side - 1].name if side else "all"
            yield str(number), name, *(f"{tally[key]:,}" for key in keys)
