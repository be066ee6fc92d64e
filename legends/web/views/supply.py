"""The report's table of supply, as the order text will leave it when the turn is over."""

from typing import Any

from msgspec import json

from legends.engine.economy.camps import camps
from legends.engine.forecasts.forecast import Forecast
from legends.present.sections.economy import CAMP_COLUMNS, camp_row
from legends.world.rules.own_words import in_own_words


@in_own_words
def supply(seen: Forecast) -> Any:
    """Each row has the forces that it is about: those that eat there, and any town."""
    rows = [
        {
            "forces": [str(each.id) for each in camp.forces if each.is_town or camp.eats[each.id]],
            "row": camp_row(camp, set()),
        }
        for camp in camps(seen.world, seen.rules)
        if any(camp.eats.values())
    ]
    return json.decode(seen.named(json.encode({"columns": CAMP_COLUMNS, "camps": rows}).decode()))
