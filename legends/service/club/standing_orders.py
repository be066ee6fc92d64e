"""Standing orders: those that start with @, and run again while their player sends nothing."""

from collections.abc import Iterable, Sequence

from legends.engine.club import StandingOrder
from legends.engine.events import Outcome
from legends.language.sections import Line
from legends.language.tokens import is_standing, without_at
from legends.service.game import Game
from legends.store.club.handover import for_holders
from legends.store.turns import load_club

LAPSE = 3  # turns running in which an order is refused


def standing_orders(game: Game) -> dict[int, list[StandingOrder]]:
    """By player, as the last turn left them."""
    with game.reading() as db:
        last, players = game.turn().snapshot, game.players()
        posts = for_holders(db, load_club(db, last), last).posts
    return {n: post.standing for n, post in posts.items() if post.standing and n in players}


def as_lines(orders: Iterable[StandingOrder]) -> list[Line]:
    return [Line(number, order.text) for number, order in enumerate(orders, 1)]


def dropped(old: Iterable[Line], new: Iterable[Line]) -> list[str]:
    kept = {_wording(line.text) for line in new if is_standing(line.text)}
    return [text for _, text in old if is_standing(text) and _wording(text) not in kept]


def carried_on(
    before: Sequence[StandingOrder], lines: Sequence[Line], outcomes: Sequence[Outcome]
) -> tuple[list[StandingOrder], list[str]]:
    """Those that stand after a turn that ran these lines, and words on each that has lapsed."""
    counts = {_wording(order.text): order.refused for order in before}
    refused = {outcome.line for outcome in outcomes if outcome.status == "refused"}
    standing, remarks = [], []
    for number, text in lines:
        if not is_standing(text):
            continue
        count = counts.get(_wording(text), 0) + 1 if number in refused else 0
        if count < LAPSE:
            standing.append(StandingOrder(text, count))
        else:
            remarks.append(
                f'Your standing order "{text}" was refused {LAPSE} turns running, and has lapsed. '
                "Mend it and send it again if you still want it."
            )
    return standing, remarks


def _wording(text: str) -> tuple[str, ...]:
    return tuple(without_at(text).partition("#")[0].casefold().split())
