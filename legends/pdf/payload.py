"""Packs allies' results for a worker, with what they share said once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import cast

from msgspec import Struct, msgpack
from msgspec.structs import replace

from legends.engine.record import Result
from legends.world.force import Force
from legends.world.map import Atlas
from legends.world.rules.rule_set import Rules
from legends.world.world import Side

_rules = lru_cache(maxsize=1)(msgpack.Decoder(Rules).decode)


class _Bare(Result):
    """Without the rules, the atlas, and the forces that are shared."""

    rules: None  # type: ignore[assignment]


class _Payload(Struct):
    atlases: dict[Side, Atlas]
    shared: dict[int, Force]
    results: list[tuple[_Bare, list[int]]]  # each with the ids of all its forces


def pack(results: Sequence[Result]) -> bytes:
    """They must be of one side and one turn. The rules are left out."""
    payload = _Payload(results[0].world.atlases, {}, [])
    for result in results:
        view = result.world
        own = {
            number: force
            for number, force in view.forces.items()
            if force.owner == result.player or payload.shared.setdefault(number, force) is not force
        }
        bare = replace(result, world=replace(view, forces=own, atlases={}), rules=None)
        payload.results.append((cast(_Bare, bare), [*view.forces]))
    return msgpack.encode(payload)


def unpack(packed: bytes, rules: bytes) -> Iterator[Result]:
    payload = msgpack.decode(packed, type=_Payload)
    for bare, ids in payload.results:
        view, forces = bare.world, payload.shared | bare.world.forces
        view.atlases, view.forces = payload.atlases, {number: forces[number] for number in ids}
        yield replace(bare, rules=_rules(rules))
