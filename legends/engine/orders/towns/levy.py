"""Holds T1, RAISE and T9 to the number of people that a town gives up in a turn."""

from legends.common.prose import counted
from legends.engine.economy.unrest import levy, levy_percent
from legends.engine.orders.context import Context
from legends.engine.wording import tense
from legends.language.reasons import Reason
from legends.language.words import Refusal
from legends.world.force import Force


def warn_if_levy_cut(context: Context, town: Force, wanted: int | None, levy_met: bool) -> None:
    """`all` is no fault when the levy stops it, but the player must hear why some stayed."""
    if wanted is None and levy_met and town.population:
        context.warn(f"No more may enlist or leave {town.label} in this turn: see its levy.")


def within_levy(context: Context, town: Force, wanted: int | None) -> tuple[int | None, str | None]:
    """The most that the line may take (None for no limit), and in words why that is too few."""
    percent = levy_percent(town, context.rules)
    if percent is None or wanted == 0:
        return None, None
    # It goes by the town as the last report showed it.
    reported = context.turn.start.forces.get(town.id)
    most = (levy(reported, context.rules) or 0) if reported else 0
    left = max(0, most - context.turn.levied[town.id])
    why = (
        f"Only {counted(most, 'person')} ({percent}%{', as it is restless' * bool(town.restless)}) "
        f"may enlist or leave {town.label} in this turn"
        + (f", and {most - left:,} {tense('had', 'will have')} already." if left < most else ".")
    )
    if not left:
        raise Refusal(Reason.SHORT, f"{why} Wait a turn, or use another town.")
    return left, why if wanted is not None and wanted > left else None
