"""A battle's log: every roll and sum, or for a big battle each round's totals."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from legends.battle.log.deeds import Casting, Deed, Harm, Healing, Note, Roll, Splinch, Step, Strike
from legends.battle.log.record import Battle, Combatant
from legends.common.prose import plain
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
MOST_OWN = 150  # and so many of the reader's own are then told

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
    "roll + modifier - worn armour) less protection, rounded down and never under 0, × the blows "
    "of a company. A term of 0 is left out. Left is hit points. A skill roll succeeds at or under "
    "skill × factor, rounded down, unless it is critical. Terrain and cost follow the squares."
)


def log_blocks(
    battle: Battle, reader: int | None = None, *, explained: bool = True
) -> Iterator[Block]:
    """The whole log, or of a big battle each round's totals and the reader's own part."""
    rounds, title = [battle.prelude, *battle.rounds], "The log"
    if entries(rounds) > MOST_ENTRIES:
        titles = ("Steps", "Blows", "Hits", "Spells", "Rolls", "Dealt", "Fell", "Ran")
        columns = [
            Column("Round", 1),
            Column("Side", 4),
            *(Column(t, 1.4, "right") for t in titles),
        ]
        yield Subheading("Round by round")
        yield Table(columns, list(_totals(battle)), "minor")
        rounds, title = _own_part(battle, reader), "Your part"
        cut = f"Your part is told up to round {len(rounds) - 1}. " * (
            1 < len(rounds) <= len(battle.rounds)
        )
        yield Paragraph(
            quiet(f"{cut}So big a battle has every step and roll in the result XML."), "fine"
        )
    if any(rounds):
        if explained or title != "The log":
            yield Subheading(title)
        if explained:
            yield Paragraph(quiet(_HOW_TO_READ), "fine")
        rows = list(_rows(battle, rounds, lambda fighter: strong(fighter.id)))
        longest = max(len(fighter.id) for fighter in battle.fighters)
        yield Table(
            [Column("", 6 + 4.1 * longest), Column("", 250 - 4.1 * longest)], rows, "fine", "log"
        )


def log_rows(battle: Battle) -> Iterator[Row | Band]:
    """All of it, however long."""
    return _rows(battle, [battle.prelude, *battle.rounds], lambda fighter: fighter.label)


def entries(rounds: Iterable[Sequence[Deed]]) -> int:
    return sum(not isinstance(deed, Step) for deeds in rounds for deed in deeds)


def _own_part(battle: Battle, reader: int | None) -> list[list[Deed]]:
    """What the reader's fighters did and suffered, but for steps, in as many rounds as fit."""
    own = {fighter.id for fighter in battle.fighters if fighter.owner == reader}
    rounds: list[list[Deed]] = []
    for deeds in (battle.prelude, *battle.rounds):
        mine = (d for d in deeds if d.who in own or getattr(d, "target", None) in own)
        rounds.append([deed for deed in mine if not isinstance(deed, Step)])
        if entries(rounds) > MOST_OWN:
            return rounds[:-1]
    return rounds


def _rows(
    battle: Battle, rounds: Iterable[Sequence[Deed]], name: Callable[[Combatant], Passage]
) -> Iterator[Row | Band]:
    fighters = {fighter.id: fighter for fighter in battle.fighters}
    for number, deeds in enumerate(rounds):
        if deeds:
            yield Band(f"Round {number}" if number else "Before the battle")
        for who, own in groupby(deeds, key=lambda deed: deed.who):
            lines: list[Passage] = []
            for are_steps, run in groupby(own, key=lambda deed: isinstance(deed, Step)):
                alike = list(run)
                lines += [_steps(alike)] if are_steps else _deeds(alike, fighters)
            yield name(fighters[who]), lines


def _steps(deeds: Sequence[Deed]) -> Phrase:
    def going(step: Step) -> str:
        return f"{'up, ' * step.climbing}{'warded ' * step.warded}{step.terrain} {plain(step.cost)}"

    steps = [deed for deed in deeds if isinstance(deed, Step)]
    stretches = [([at(s.place) for s in run], words) for words, run in groupby(steps, going)]
    squares = "; ".join(
        f"{' '.join(places)} {words}" + f" × {len(places)}" * (len(places) > 1)
        for places, words in stretches
    )
    return quiet(f"moves {squares} = {plain(sum(step.cost for step in steps))}")


def _deeds(deeds: Sequence[Deed], fighters: Mapping[str, Combatant]) -> Iterator[Passage]:
    """Blows at one target name it, and its DV, once."""
    for aim, run in groupby(deeds, _aim):
        if aim:
            yield aim
        yield from (_words(deed, fighters) for deed in run)


def _aim(deed: Deed) -> str:
    if not isinstance(deed, Strike):
        return ""
    if deed.special:
        return f"{deed.special} at {deed.target}, broken DV {deed.dv}:"
    return f"strikes {deed.target}, DV {deed.dv}:"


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
    surprise = f" + surprise {blow.surprise}" * bool(blow.surprise)
    surprise += f" + numbers {blow.numbers}" * bool(blow.numbers)
    words = f"AV {attack}{surprise} + {blow.av_roll} = {blow.av}"
    if not blow.hit:
        return f"{words}, miss" + f" × {blow.blows:,}" * (blow.blows > 1)
    terms = [f"{n:+}"[0] + f" {abs(n)}" for n in (blow.modifier, -blow.armour) if n]
    damage = " ".join([str(blow.roll), *terms])
    if blow.protection:
        damage = f"({damage}) - {blow.protection}%" if terms else f"{damage} - {blow.protection}%"
    words += f", hit: {damage}" + f" = {blow.damage}" * (damage != str(blow.damage))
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
