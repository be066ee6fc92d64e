"""One step on the map: what bars it, and what it costs."""

from decimal import Decimal
from typing import NamedTuple

from legends.language.reasons import Reason
from legends.world.force import Force, Mode
from legends.world.map import Province
from legends.world.survey import Going, Survey


class Gait(NamedTuple):
    """How a force travels."""

    kind: str
    flying: bool

    @classmethod
    def of(cls, force: Force, mode: Mode) -> "Gait":
        return cls(force.kind, force.kind == "legion" and mode is Mode.FLY)

    def obstacle(
        self, survey: Survey, into: Province, *, from_sea: bool, diagonal: bool
    ) -> Reason | None:
        """What bars this step, if anything does."""
        if into.barrier:
            return Reason.BARRIER
        sea = into.terrain in survey.rules.water
        if self.kind == "legion" and sea and not self.flying:
            return Reason.SEA
        if self.kind == "fleet" and not sea:
            if not into.coast:
                return Reason.INLAND
            if diagonal and not from_sea:
                return Reason.DIAGONAL
        return None

    def going(self, survey: Survey, into: Province) -> Going:
        return survey.flight if self.flying else survey.going(into)


def factor(survey: Survey, *, diagonal: bool) -> Decimal:
    movement = survey.rules.movement
    return movement.diagonal if diagonal else movement.straight
