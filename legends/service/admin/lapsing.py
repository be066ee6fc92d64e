"""What ends with a holder's tenure, beyond the password and whatever hangs on it."""

from sqlalchemy import Connection

from legends.common.prose import several
from legends.service.club.standing_orders import standing_orders
from legends.service.game import Game
from legends.store import submissions
from legends.store.club import members, texts


def lapse_orders(db: Connection, game: Game, player: int) -> list[str]:
    """Gives what lapsed, in words that the next holder may read."""
    coming = game.present().turn + 1
    lapsed = [
        f"{several(len(each.lines), 'line')} of orders for turn {each.turn}."
        for each in submissions.from_turn_on(db, player, coming)
    ]
    submissions.lapse(db, player, coming)
    if standing := standing_orders(game).get(player):
        lapsed.append(f"{several(len(standing), 'standing order')}.")
    return lapsed


def withhold_articles(db: Connection, player: int) -> list[str]:
    """They would be taken for the next holder's. Gives words for the GM, who may release them."""
    ids = [
        w.id for w in texts.unprinted(db) if w.writer == player and w.kind in ("press", "rumour")
    ]
    for id in ids:
        texts.mark(db, id, withheld=True)
    return [f"Withheld: number {id}, which the last holder wrote for the paper." for id in ids]


def unmute(db: Connection, player: int) -> None:
    """It was a person whom others muted."""
    for other, member in members.members(db).items():
        if player in member.muted:
            muted = tuple(each for each in member.muted if each != player)
            members.save_member(db, other, member._replace(muted=muted))
