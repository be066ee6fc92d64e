"""The realm over time, from the figures of the player's own reports."""

from collections.abc import Iterator

from legends.engine.victory.history import position_in
from legends.present.blocks import Drawing, Pictures, Section
from legends.present.briefing import Briefing
from legends.present.charts import Series, chart

_WIDTH, _HEIGHT = 125, 40
_FEWEST = 2  # past turns; with fewer, a line says no more than the figures do


def realm_over_time(briefing: Briefing) -> Iterator[Section]:
    result = briefing.result
    if len(result.post.past) < _FEWEST:
        return
    every = [*result.post.past, position_in(result)]
    charts = []
    for name in ["score"] * result.rules.can_be_won + ["towns", "soldiers", "crowns"]:
        points = [(each.turn, getattr(each, name)) for each in every]
        (_, was), (_, now) = points[-2:]
        words = f"{name.capitalize()} {now:,}" + f" ({now - was:+,})" * (now != was)
        charts.append(Drawing(words, list(chart([Series(points)], _WIDTH, _HEIGHT))))
    yield Section("history", "Over time", [Pictures(_WIDTH, _HEIGHT, charts)])
