"""Finds where a later release's XML differs from an earlier one's, but for additions."""

import json
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

Element = etree.Element

# These elements, attributes and fields of a <fact> hold wording. All others hold facts.
SENTENCES = frozenset({"message", "warning", "story", "remark"})
WORDED_ATTRIBUTES = frozenset(
    {("march", "sum"), ("step", "ground"), ("order", "read-as"), ("rumour", "creatures")}
)
WORDED_FIELDS = frozenset(
    {("journey-continued", "account"), ("renown-awarded", "why"), ("ally-renowned", "why")}
    | {("rumour-heard", "creatures"), ("tale-told", "title"), ("tale-told", "text")}
    | {("game-ended", "winners"), ("story-ended", "winners")}
    | {("route-traded", "account"), ("route-ended", "why")}
)
# And these fields of the records within a <fact>, each under the field that holds the record.
WORDED_WITHIN = frozenset({("sides", "name"), ("captures", "owner_name")})


class Earlier:
    """The XML files that an earlier release gave, by name.

    An addition is a kind of element or attribute that none of them has in that place. So one
    more force, or a flag that is newly set, is a difference.
    """

    def __init__(self, files: Mapping[str, bytes], *, sentences: bool) -> None:
        self._files, self._sentences = files, sentences
        self._known: set[tuple[object, object]] = set()
        for data in files.values():
            for element in etree.fromstring(data).iter("*"):
                self._known.update((element.tag, f"@{name}") for name in element.attrib)
                self._known.update((element.tag, child.tag) for child in element)

    def differences(self, name: str, later: bytes) -> Iterator[str]:
        if later != self._files[name]:
            old, new = etree.fromstring(self._files[name]), etree.fromstring(later)
            yield from self._compare(old, new, f"{name}: {old.tag!s}")

    def _compare(self, old: Element, new: Element, where: str) -> Iterator[str]:
        for name in sorted({*old.keys(), *new.keys()}):
            if not self._sentences and (old.tag, name) in WORDED_ATTRIBUTES:
                continue
            if (old.tag, f"@{name}") in self._known and old.get(name) != new.get(name):
                yield f"{where}/@{name} was {old.get(name)!r}, and is {new.get(name)!r}"
        was, now = (old.text or "").strip(), (new.text or "").strip()
        if old.tag == "rules":
            yield from rule_differences(was, now, where)
        elif old.tag == "fact":
            yield from self._fact_differences(json.loads(was), json.loads(now), where)
        elif was != now and (self._sentences or old.tag not in SENTENCES):
            yield f"{where} said {was!r}, and says {now!r}"
        olds, news = self._children(old), self._children(new)
        for number, (one, other) in enumerate(zip(olds, news, strict=False), 1):
            if one.tag != other.tag:
                yield f"{where}: child {number} was <{one.tag!s}>, and is <{other.tag!s}>"
                return
            label = one.get("id") or one.get("line") or one.get("kind") or f"child {number}"
            yield from self._compare(one, other, f"{where}/{one.tag!s}[{label}]")
        if len(olds) != len(news):
            yield f"{where} held {len(olds)} elements, and holds {len(news)}"

    def _fact_differences(
        self, old: dict[str, Any], new: dict[str, Any], where: str
    ) -> Iterator[str]:
        """The later may have more fields."""
        for name, was in old.items():
            worded = (old["type"], name) in WORDED_FIELDS and not self._sentences
            if name in new and not self._sentences:
                worded |= _unworded(name, was) == _unworded(name, new[name])
            if name not in new or (was != new[name] and not worded):
                yield f"{where}.{name} was {was!r}, and is {new.get(name)!r}"

    def _children(self, parent: Element) -> list[Element]:
        known = [child for child in parent if (parent.tag, child.tag) in self._known]
        # How many sentences a story takes is a matter of wording too.
        return [child for child in known if self._sentences or child.tag != "story"]


def _unworded(name: str, value: object) -> object:
    if isinstance(value, dict):
        return {k: _unworded(k, v) for k, v in value.items() if (name, k) not in WORDED_WITHIN}
    return [_unworded(name, each) for each in value] if isinstance(value, list) else value


def rule_differences(earlier: str, later: str, where: str) -> Iterator[str]:
    """Compares two rule sets in TOML. The later may have more keys."""
    return _changed(tomllib.loads(earlier), tomllib.loads(later), where)


def _changed(old: Any, new: Any, where: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from _changed(old[key], new.get(key), f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, (one, other) in enumerate(zip(old, new, strict=True), 1):
            yield from _changed(one, other, f"{where}[{number}]")
    elif old != new:
        yield f"{where} was {old!r}, and is {new!r}"
