"""The rule set's `[adventure]` table: lairs, rumours and experience."""

from typing import Annotated

from msgspec import Meta, field

from legends.common.limits import NAME_LENGTH
from legends.world.character import Stance
from legends.world.rules.values import Positive, RuleTable, Whole

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Provinces = Annotated[int, Meta(ge=0, le=20)]


class Champion(RuleTable, frozen=True):
    """The character who leads a lair's creatures."""

    name: Name
    level: Positive
    race: str | None = None  # if not theirs
    spells: list[str] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)


class LairKind(RuleTable, frozen=True):
    name: Name
    race: str
    count: Positive
    renown: Whole
    distance: Provinces  # from a home, or from the lair that led to it
    players: Whole = 0  # a generated world has one for each so many players; 0 for none
    terrain: list[str] = field(default_factory=list)  # where it would rather lie
    stance: Stance = "charge"
    champion: Champion | None = None
    hoard: dict[str, Positive] = field(default_factory=dict)
    augment: str | None = None
    roam: Provinces = 0
    leads_to: str | None = None


class Experience(RuleTable, frozen=True):
    points_a_level: Positive
    most: Whole  # from one battle
    last_level: Whole


class Adventure(RuleTable, frozen=True):
    band: Whole  # the most heads whose renown is multiplied
    band_factor: Positive
    rumour_turns: Whole  # a side hears of a lair every so many turns; 0 for never
    rumour_range: Provinces
    experience: Experience
    lairs: dict[str, LairKind] = field(default_factory=dict)
