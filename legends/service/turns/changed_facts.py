"""Finds the facts in which a replayed turn differs from the stored one. Wording does not count."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import UNSET, Struct
from msgspec.structs import replace

from legends.common.wording import factual_fields
from legends.engine.events import Events
from legends.engine.facts.fact import fact_types
from legends.service.edits.differences import differences


def changed_facts(old: Events, new: Events) -> Iterator[str]:
    """Types of fact and of notice that the stored turn's release did not know are passed over."""
    known = {each for name, each in fact_types().items() if name in old.recorded}
    topics = {each.topic for each in known}
    topics.update(notice.kind for told in old.notices.values() for notice in told)
    for player in sorted(old.outcomes.keys() | new.outcomes.keys()):
        before, after = ({o.line: o for o in e.outcomes.get(player, [])} for e in (old, new))
        yield from _changed(f"Player {player}: line", before, after)
    for player in sorted(old.notices.keys() | new.notices.keys()):
        told = [
            notice if type(notice.fact) in known else replace(notice, fact=None)
            for notice in new.notices.get(player, [])
            if notice.kind in topics
        ]
        yield from _unmatched(f"Player {player}: a notice", old.notices.get(player, []), told)
    yield from _unmatched("A fact", old.facts, [fact for fact in new.facts if type(fact) in known])
    rest = replace(new, outcomes=old.outcomes, notices=old.notices, facts=old.facts)
    yield from _changed("The turn:", old, replace(rest, recorded=old.recorded))


def _unmatched(path: str, old: Sequence[Struct], new: Sequence[Struct]) -> Iterator[str]:
    """The order in which things are told is a matter of wording too."""
    gone, come = [], list(new)
    for each in old:
        if twin := next((other for other in come if not any(_changed("", each, other))), None):
            come.remove(twin)
        else:
            gone.append(each)
    for before, after in zip_longest(gone, come):
        yield from _changed(path, before, after)


def _changed(path: str, old: object, new: object) -> Iterator[str]:
    if old == new or old is UNSET:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for name in factual_fields(type(old)):
            yield from _changed(f"{path} {name}", getattr(old, name), getattr(new, name))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _changed(f"{path} {key}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _changed(path, dict(enumerate(old, 1)), dict(enumerate(new, 1)))
    else:
        yield from differences(path, old, new)
