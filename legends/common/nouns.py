"""The name of an item or race, for one of it and for more."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from types import MappingProxyType

# Stuffs, and the beasts whose name is its own plural.
_UNCHANGED = frozenset(
    """ale amber armor armour barley beef beer bread brass bronze canvas cattle chain cheese clay
    cloth coal copper corn cotton deer dust flax flour fodder folk food fish fruit glass gold grain
    hay honey incense iron ivory jade kin lead leather linen lumber mail mana marble mead meat milk
    mithril oil ore pepper people plate powder rice rum salt sheep silk silver spice steel stone
    sugar sulphur tar tea timber tin tobacco undead water wax wheat wine wood wool""".split()  # noqa: SIM905
)
# Those that stay so at the end of a longer word, as in "chainmail". A "gemstone" is counted.
_UNCHANGED_ENDINGS = tuple(
    """armor armour bread deer dust fish folk leather mail meat powder sheep silk silver steel water
    wax wheat wine wood wool""".split()  # noqa: SIM905
)
_REGULAR = ["caiman", "german", "norman", "omen", "ottoman", "roman", "specimen"]  # and no men
_IRREGULAR = {word: word + "s" for word in _REGULAR}
_IRREGULAR |= {"ox": "oxen", "child": "children", "foot": "feet", "cyclops": "cyclopes"}
_IRREGULAR |= {"person": "people", "goose": "geese", "mouse": "mice", "tooth": "teeth"}
_IRREGULAR |= {"pegasus": "pegasi", "hero": "heroes", "thief": "thieves", "staff": "staves"}
_ENDINGS = [(end, end + "s") for end in ("human", "shaman", "talisman")]
_ENDINGS += [("man", "men"), ("lf", "lves"), ("arf", "arves"), ("knife", "knives")]
_ENDINGS += [(end + "f", end + "ves") for end in ("loa", "lea", "shea", "hoo")]
_ENDINGS += [(end, end + "es") for end in ("potato", "tomato", "torpedo", "volcano")]
_ENDINGS += [(end, end + "es") for end in ("ss", "us", "is", "x", "z", "ch", "sh")]
_ENDINGS += [(f"{letter}y", f"{letter}ies") for letter in "bcdfghlmnprstvxz"]

_GIVEN: ContextVar[Mapping[str, str]] = ContextVar("plurals", default=MappingProxyType({}))


@contextmanager
def plurals(given: Mapping[str, str]) -> Iterator[None]:
    """Within this, a game's own plurals hold. Facts word themselves, and have no rules at hand."""
    token = _GIVEN.set(given)
    try:
        yield
    finally:
        _GIVEN.reset(token)


def noun(count: int, name: str) -> str:
    given = _GIVEN.get()
    return (name if count == 1 else given[name]) if name in given else forms(name)[count != 1]


@lru_cache(maxsize=1024)
def forms(name: str) -> tuple[str, str]:
    """By the rules of English. A name may itself be a plural, as `crowns` is.

    An order may name a thing by either form, so a change here can change what a stored line does.
    """
    head, of, tail = name.partition("-of-")
    word = head.replace(" ", "-").rpartition("-")[2]
    start = head.removesuffix(word)
    one, many = _forms(word)
    return start + one + of + tail, start + many + of + tail


def _forms(word: str) -> tuple[str, str]:
    is_english = word.isascii() and word.isalpha() and word.islower()
    if word in _UNCHANGED or word.endswith(_UNCHANGED_ENDINGS) or not is_english:
        return word, word
    for one, many in _IRREGULAR.items():
        if word in (one, many):
            return one, many
    for one, many in _ENDINGS:
        if word.endswith(one):
            return word, word.removesuffix(one) + many
    for one, many in _ENDINGS:
        if word.endswith(many) and many not in ("xes", "zes", "uses", "ises"):  # axes, tortoises
            return word.removesuffix(many) + one, word
    return (word[:-1], word) if word.endswith("s") else (word, word + "s")
