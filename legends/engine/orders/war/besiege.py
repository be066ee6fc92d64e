"""BESIEGE: shuts a town in, turn after turn."""

from legends.common.prose import several
from legends.engine.orders.context import Context
from legends.engine.orders.needs import WAR
from legends.engine.orders.order import MOBILE, Order
from legends.language.ids import FoeId, ForceId
from legends.language.parameters import Either
from legends.language.reasons import Reason
from legends.language.values import Flag
from legends.language.words import Ref, Refusal
from legends.world.character import label
from legends.world.force import Force
from legends.world.places import at


class _FoeTown(FoeId):
    kind = "foe-town"


class Besiege(Order):
    word = "BESIEGE"
    parameters = (
        ForceId(),
        Either(forms=((_FoeTown("town", "town", "the town"),), (Flag("ended", keyword="none"),))),
    )
    example = "BESIEGE 1001 2002"
    summary = "Shuts that town in and wears down its walls, turn after turn; none ends it."
    rule = "battle.walls"
    needs = (WAR,)
    only_for = MOBILE

    force: Ref
    town: Ref | None = None
    ended: bool = False

    def run(self, context: Context) -> None:
        force, peace = context.force(self.force), context.rules.campaign.peace_turns
        if self.town is None:
            force.besieging = None
            context.done(f"{force.label} besieges no town.")
            return
        if force.is_town:
            message = f"{force.label} is a town, and can lay no siege. Name a legion or fleet."
            raise Refusal(Reason.IMMOBILE, message, sure=True)
        if context.world.turn <= peace:
            message = f"There is peace until turn {peace} ends. Lay siege after that."
            raise Refusal(Reason.PEACE, message)
        town, where = self._known(context, self.town)
        force.besieging = town.id
        context.done(f"{force.label} will besiege {where}, once it ends a turn there.")
        if force.guarding:
            context.warn("This ends its GUARD, which would storm the town.")
            force.guarding = False
        assert context.rules.battle.walls
        least, has = context.rules.battle.walls.besiegers, sum(s.count for s in force.companies)
        if has < least:
            context.warn(f"A siege needs {several(least, 'soldier')} or more, and it has {has:,}.")

    def _known(self, context: Context, ref: Ref) -> tuple[Force, str]:
        """The town, and its name and place as the player's map has them."""
        town = context.find_force(ref)
        atlas = context.turn.start.atlases.get(context.world.side(context.player), {})
        province = atlas.get(town.place) if town else None
        for known in province.towns if province else ():
            if town and known.id == ref and not context.world.allied(known.owner, context.player):
                return town, f"{label(known.name, known.id)} at {at(town.place)}"
        message = f"{ref} is no town of a foe's on your map. Name one that your report lists."
        raise Refusal(Reason.NO_TARGET, message)
