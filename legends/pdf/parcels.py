"""Results as bytes, on their way to a worker. What is the same as in the last goes apart."""

from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from legends.engine.record import Result
from legends.world.map import Atlas
from legends.world.rules.rule_set import Rules
from legends.world.world import Side


class Packer:
    def __init__(self, rules: Rules) -> None:
        self._rules = msgpack.encode(rules)
        self._atlases: tuple[list[Side], bytes] = [], b""

    def pack(self, result: Result) -> tuple[bytes, bytes, bytes]:
        """The results must be of one turn, in which a side has one atlas."""
        view = result.world
        if self._atlases[0] != [*view.atlases]:
            self._atlases = [*view.atlases], msgpack.encode(view.atlases)
        own = replace(result, world=replace(view, atlases={}), rules=None)
        return msgpack.encode(own), self._atlases[1], self._rules


def unpack(own: bytes, atlases: bytes, rules: bytes) -> Result:
    result = msgpack.decode(own, type=_Unruled)
    result.world.atlases = _atlases(atlases)
    return replace(result, rules=_rules(rules))


class _Unruled(Result):
    rules: None  # type: ignore[assignment]


_atlases = lru_cache(maxsize=1)(msgpack.Decoder(dict[Side, Atlas]).decode)
_rules = lru_cache(maxsize=1)(msgpack.Decoder(Rules).decode)
