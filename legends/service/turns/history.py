"""Carries each player's past figures into the next turn, so that a report reads no other turn."""

from legends.engine.club import Position, Post
from legends.engine.facts.profit import Dealing
from legends.engine.record import TurnRecord
from legends.engine.victory.history import positions
from legends.service.game import Game
from legends.store import snapshots, turns
from legends.world.rules.rule_set import Rules
from legends.world.world import World


def past_positions(game: Game, world: World, rules: Rules) -> dict[int, list[Position]]:
    """By player, up to the last turn. `world` and `rules` are the present ones.

    Turns whose figures were not kept are read from their snapshots, once.
    """
    with game.reading() as db:
        stored, present = game.turns(), game.present().id
        posts = turns.load_club(db, stored[-1].snapshot).posts
        past = {player: post.past for player, post in posts.items() if post.past}
        kept = max((each[-1].turn for each in past.values()), default=-1)
        for snapshot in (each.snapshot for each in stored if each.turn > kept):
            then = world, rules
            if snapshot != present:  # no player has been shown an edit since
                then = snapshots.load_world(db, snapshot), snapshots.load_rules(db, snapshot)
            for player, position in positions(*then).items():
                past.setdefault(player, []).append(position)
    return past


def add_history(record: TurnRecord, past: dict[int, list[Position]]) -> None:
    for player in record.world.players:
        if player in past or player in record.events.dealings:
            post = record.club.posts.setdefault(player, Post())
            post.past = past.get(player, [])
            post.dealings = _by_ware(record.events.dealings.get(player, []))


def _by_ware(dealings: list[Dealing]) -> list[Dealing]:
    totals: dict[tuple[bool, str], tuple[int, int]] = {}
    for each in dealings:
        count, crowns = totals.get((each.bought, each.item), (0, 0))
        totals[each.bought, each.item] = count + each.count, crowns + each.crowns
    return [Dealing(item, *sums, bought) for (bought, item), sums in sorted(totals.items())]
