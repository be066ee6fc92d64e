"""Carries the changes between two worlds, or two rule sets, over to a third."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from legends.service.edits.differences import rule_differences, world_differences
from legends.world.rules.rule_set import Rules
from legends.world.world import World

_ABSENT = object()
_Words = Callable[[World, World], Iterable[str]]


def merge_rules(before: Rules, after: Rules, onto: Rules) -> tuple[Rules, list[str]]:
    """Also gives the changes that were left out, since `onto` differs there too."""
    rules, forced = (_merge(before, after, onto, force=force) for force in (False, True))
    return rules, rule_differences(rules, forced)


def merge_worlds(
    before: World, after: World, onto: World, words: _Words = world_differences
) -> tuple[World, list[str]]:
    """The game's own counters stay as they are in `onto`, and so does a map that both changed."""
    if before == onto:
        world, forced = after, after
    else:
        world, forced = (_world(before, after, onto, force) for force in (False, True))
    world = replace(world, turn=onto.turn, id_block=onto.id_block).copy()
    ids = [*world.forces, *(character.id for character, _ in world.characters())]
    world.next_id = max(onto.next_id, max(ids, default=0) + 1)
    world.tidy()
    same = {name: getattr(world, name) for name in ("turn", "id_block", "next_id", "atlases")}
    return world, list(words(world, replace(forced, **same)))


def _world(before: World, after: World, onto: World, force: bool) -> World:
    """Events go by their names, and terrain by province, so that two changes seldom meet."""
    worlds = before, after, onto
    world: World = _merge(*worlds, force=force)
    events = _merge(*({each.name: each for each in w.events} for w in worlds), force=force)
    if len({(w.map.width, w.map.height) for w in worlds}) == 1:
        rows = [
            "".join(_merge(*letters, force=force) for letters in zip(*row, strict=True))
            for row in zip(*(w.map.rows for w in worlds), strict=True)
        ]
    else:  # a new size may have shifted every province, so the terrain is one value
        rows = _merge(*("\n".join(w.map.rows) for w in worlds), force=force).split("\n")
    ground = replace(world.map, rows=rows, width=len(rows[0]), height=len(rows))
    return replace(world, events=list(events.values()), map=ground)


def _merge(before: Any, after: Any, onto: Any, *, force: bool) -> Any:
    """Where both have changed one value, `onto` keeps its own unless `force` is given."""
    if after in (before, onto):
        return onto
    if onto == before:
        return after
    if type(before) is type(after) is type(onto):
        if isinstance(onto, Struct):
            return replace(onto, **_merge(asdict(before), asdict(after), asdict(onto), force=force))
        if isinstance(onto, dict):
            merged = {
                key: _merge(
                    *(each.get(key, _ABSENT) for each in (before, after, onto)), force=force
                )
                for key in onto | after
            }
            return {key: value for key, value in merged.items() if value is not _ABSENT}
        if isinstance(onto, frozenset):
            return onto - (before - after) | (after - before)
        if isinstance(onto, list | tuple):
            for longer, other in (after, onto), (onto, after):
                if longer[: len(before)] == before:  # it has only added to the end
                    added = [each for each in longer[len(before) :] if each not in other]
                    return type(onto)([*other, *added])
    return after if force else onto
