"""Which battles a report tells, and each one's story, field, losses, fighters and log."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from legends.battle.log.record import Battle, Combatant, Terms
from legends.battle.log.story import few, headline, prizes, soldiers_lost, story
from legends.common.prose import several
from legends.present.battle.field import battlefield, chief_scene
from legends.present.battle.log import MOST_ENTRIES, MOST_OWN, entries, log_blocks
from legends.present.blocks import (
    Band,
    Block,
    Callout,
    Cell,
    Column,
    Paragraph,
    Row,
    Section,
    Table,
    quiet,
    strong,
)
from legends.present.briefing import Briefing
from legends.world.map import KnownTown
from legends.world.places import at

_FATES = {"stood": "stood", "fled": "left the field", "dead": "dead", "waited": "did not fight"}
_MOST_LISTED, _MOST_OWN = 30, 60  # fighters
_LOSS_COLUMNS = [
    Column("Side", 3),
    Column("Result", 1.3),
    Column("Fought", 1.3, "right"),
    Column("Dead", 1.2, "right"),
    Column("Lost", 5.5),
    Column("Injured", 3.5),
]
_FIGHTER_COLUMNS = [
    Column("No.", 3.6, "right"),
    Column("Fighter", 37),
    Column("AV before the roll", 28.5),
    Column("DV", 18.5),
    Column("At the end", 12.4),
]


def battle_section(
    battle: Battle,
    towns: Sequence[KnownTown] = (),
    reader: int | None = None,
    *,
    log: bool = True,
    first: bool = True,
) -> Section:
    """Give it the battle as its reader may know it. `towns` are those of its province.

    Only the `first` battle of a report says how a log is read.
    """
    blocks: list[Block] = [Callout(headline(battle, towns))]
    if lines := story(battle, whole=reader is None):
        blocks.append(Paragraph(" ".join(lines)))
    if battle.rounds:
        listed = _foremost(battle, reader)
        shown = {fighter.id for fighter in listed}
        numbers = {who: n for who, n in fighter_numbers(battle).items() if log and who in shown}
        blocks += [battlefield(battle, numbers), Table(_LOSS_COLUMNS, list(_loss_rows(battle)))]
        if log:
            rows = list(_fighter_rows(battle, listed, numbers))
            blocks.append(Table(_FIGHTER_COLUMNS, rows, "fine", "prose"))
            if unlisted := len(battle.fighters) - len(listed):
                words = f"The result XML also lists {several(unlisted, 'other')}."
                blocks.append(Paragraph(quiet(words), "fine"))
            blocks += log_blocks(battle, reader, explained=first)
    prize = f" for {few(names)}" if (names := prizes(battle, towns)) else ""
    aside = f"{battle.ground}; weather: {battle.weather}"
    return Section("battle", f"Battle at {at(battle.place)}{prize}", blocks, aside, "Battles")


def fighter_numbers(battle: Battle) -> dict[str, int]:
    """By id, as the pictures and the table give them."""
    return {fighter.id: number for number, fighter in enumerate(battle.fighters, 1)}


def _foremost(battle: Battle, reader: int | None) -> list[Combatant]:
    """Of a crowd: the reader's own, then those who traded blows with them, then the pictured."""
    if len(battle.fighters) <= _MOST_LISTED:
        return battle.fighters
    own = {fighter.id for fighter in battle.fighters if fighter.owner == reader}
    pairs = ((d.who, getattr(d, "target", "")) for deeds in battle.rounds for d in deeds)
    met = {who for pair in pairs if not own.isdisjoint(pair) for who in pair}
    pictured = {mark.who for mark in battle.scenes[chief_scene(battle)].marks}
    others = [fighter.id for fighter in battle.fighters if fighter.id not in own]
    others.sort(key=lambda who: (who not in met, who not in pictured))
    mine = sorted(own, key=lambda who: (who not in met, who))[:_MOST_OWN]
    wanted = {*mine, *others[: max(_MOST_LISTED - len(mine), _MOST_LISTED // 2)]}
    return [fighter for fighter in battle.fighters if fighter.id in wanted]


def _loss_rows(battle: Battle) -> Iterator[Row]:
    hosts: dict[int, list[Combatant]] = defaultdict(list)
    for fighter in battle.fighters:
        hosts[fighter.side].append(fighter)
    for side in battle.sides:
        fighters = hosts[side.number]
        lost: list[str] = [f.label for f in fighters if f.killed and not f.is_company]
        lost = [few(lost)] if lost else []
        if soldiers := soldiers_lost(fighters):
            lost.insert(0, soldiers)
        injured = [f"{f.label}: {i.kind} {i.part}" for f in fighters for i in f.injuries]
        yield (
            strong(side.name),
            side.result,
            f"{sum(fighter.heads for fighter in fighters if fighter.fate != 'waited'):,}",
            f"{sum(fighter.killed for fighter in fighters):,}",
            "; ".join(lost) or quiet("nothing"),
            few(injured, "other") if injured else quiet("no one"),
        )


def _fighter_rows(
    battle: Battle, listed: list[Combatant], numbers: Mapping[str, int]
) -> Iterator[Row | Band]:
    side = 0
    for f in listed:
        if f.side != side:
            side = f.side
            yield Band(battle.sides[side - 1].name)
        kit = [f.weapon, f.armour, f.mount, f.ship and f"in a {f.ship}"]
        kit += [f"told to {f.tactics.stance.replace('-', ' ')}"] if f.tactics else []
        size = f"{f.heads:,} × {f.hit_points}" if f.is_company else f"{f.race}, {f.hit_points}"
        about = ", ".join([f"{size} hit points", *filter(None, kit)])
        roll = f"; rolls {f.damage_range[0]} to {f.damage_range[1]}" if f.damage_range else ""
        left = f"{f.survivors:,} alive, " * f.is_company + f"{f.left:,} left"
        moves = f"{f.move_type}, MOV {f.mov}" + (f", from {at(f.start)}" if f.start else "")
        yield (
            strong(str(numbers[f.id])),
            [strong(f.label), quiet(moves), quiet(about)],
            _sum(f.attack, roll),
            _sum(f.defence),
            [_FATES[f.fate], quiet(left if f.left else "")],
        )


def _sum(terms: Terms, more: str = "") -> Cell:
    if not terms:
        return quiet("not shown")
    words = " ".join(f"{'-' if n < 0 else '+'} {name} {abs(n)}" for name, n in terms.items())
    return [strong(str(sum(terms.values()))), f"= {words.removeprefix('+ ')}{more}"]


# A rival who attacks everywhere at once must not swell the report.
# For the battles that others began: so many are pictured, and their logs share so many entries.
_PICTURED, _LOGGED = 5, 450


def own_battles(briefing: Briefing) -> Iterator[Section]:
    battles, player = briefing.result.battles, briefing.player.id
    logs = dict.fromkeys(range(len(battles)), True)
    if not briefing.can_fold:
        logs = _chosen(battles, player)
    first = min((n for n, log in logs.items() if log and battles[n].rounds), default=None)
    for index, log in sorted(logs.items()):
        towns = briefing.scene.towns_at(battles[index].place)
        yield battle_section(battles[index], towns, player, log=log, first=index == first)
    left_out = len(battles) - len(logs)
    if left_out or not all(logs.values()):
        words = "Of the many battles that others began, only the costliest have their logs here."
        words += f" The news alone tells of {left_out:,} more." * bool(left_out)
        words += " Your result file has each one whole."
        yield Section("lesser", "Lesser battles", [Paragraph(words, "minor")], topic="Battles")


def _chosen(battles: list[Battle], player: int) -> dict[int, bool]:
    """Those to be told, by their index, each with whether its log is too."""

    def cost(index: int) -> int:
        return sum(each.killed for each in battles[index].fighters if each.owner == player)

    logs = {n: True for n, b in enumerate(battles) if (s := b.side_of(player)) and s.attacked}
    suffered = sorted((n for n in range(len(battles)) if n not in logs), key=cost, reverse=True)
    room = _LOGGED
    for index in suffered[:_PICTURED]:
        length = entries(battles[index].rounds)
        length = length if length <= MOST_ENTRIES else MOST_OWN
        logs[index] = length <= room
        room -= length * logs[index]
    return logs
