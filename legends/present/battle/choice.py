"""A player's battles. A rival who attacks everywhere at once cannot swell the report."""

from collections.abc import Iterator

from legends.battle.log.record import Battle
from legends.present.battle.log import MOST_ENTRIES, MOST_OWN, entries
from legends.present.battle.section import battle_section
from legends.present.blocks import Paragraph, Section
from legends.present.briefing import Briefing

# For the battles that others began: so many are pictured, and their logs share so many entries.
_PICTURED, _LOGGED = 5, 450


def own_battles(briefing: Briefing) -> Iterator[Section]:
    battles, player = briefing.result.battles, briefing.player.id
    logs = dict.fromkeys(range(len(battles)), True)
    if not briefing.every_battle:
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
