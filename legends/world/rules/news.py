"""The rule set's `[news]` table: which facts the newspaper tells to everyone."""

from typing import Literal

from legends.world.rules.values import RuleTable

NewsKind = Literal["treaties", "towns", "battles", "lairs"]  # the weightiest first


class NewsRules(RuleTable, frozen=True):
    public: list[NewsKind]
