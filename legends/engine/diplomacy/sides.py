"""Keeps two sides' treaty as it was when a member leaves one of them, or joins it."""

from msgspec.structs import replace

from legends.engine.diplomacy.treaties import offers_by_side
from legends.world.story import EditNotice
from legends.world.world import TERMS, Offer, Player, World


def keep_treaties(old: World, world: World) -> None:
    """For a world in which any number of players have come, gone or changed sides."""
    for number in sorted(old.players.keys() | world.players.keys()):
        before, now = old.players.get(number), world.players.get(number)
        if before and not now:
            leave_game(world, before)
        elif now and (was := before or replace(now, faction=None)).side != now.side:
            change_side(world, was)


def leave_game(world: World, gone: Player) -> None:
    """The player is no longer in the world."""
    for player in list(world.players.values()):
        heir = _partner(world, player, gone)
        named = any(offer.player == gone.id and offer.terms != "none" for offer in player.offers)
        if heir is None and (named or gone.id in player.treaties):
            what = "treaty with" if gone.id in player.treaties else "offer to"
            words = f"{gone.label} has left the game, so your {what} that player has lapsed."
            if (notice := EditNotice(words)) not in player.edit_notices:
                player = replace(player, edit_notices=(*player.edit_notices, notice))
        treaties = {other: terms for other, terms in player.treaties.items() if other != gone.id}
        offers = _redirected(player.offers, gone.id, heir)
        world.players[player.id] = replace(player, offers=offers, treaties=treaties)


def change_side(world: World, before: Player) -> None:
    """The player is on the new side already. Treaties in force hold until the next turn's end."""
    mover = world.players[before.id]
    mates = [p for p in world.players.values() if p.side == mover.side and p.id != mover.id]
    mate_ids = {mate.id for mate in mates}
    for player in list(world.players.values()):
        if player.id in mate_ids:
            world.players[player.id] = _without(player, {mover.id})
        elif player.id != mover.id:
            world.players[player.id] = _after_move(world, player, before, mate_ids)
    world.players[mover.id] = _joined(world, _without(mover, mate_ids), mates)


def _after_move(world: World, player: Player, before: Player, mates: set[int]) -> Player:
    """The offers to both sides stay as they were. One who goes alone takes the old side's along."""
    old_side = {before.id, *(p.id for p in world.players.values() if p.side == before.side)}
    last = next((offer for offer in reversed(player.offers) if offer.player in old_side), None)
    if last is None or player.side == before.side:
        return player
    offers = _redirected(player.offers, before.id, _partner(world, player, before))
    named = any(offer.player == before.id for offer in player.offers)
    follows = named or (not mates and before.id in player.treaties)
    if follows and not any(offer.player in mates for offer in offers):
        offers += (Offer(before.id, last.terms),)
    return replace(player, offers=offers)


def _joined(world: World, mover: Player, mates: list[Player]) -> Player:
    """Without the side's offers, a new member would end all its treaties."""
    made, own = [offers_by_side(world, mate) for mate in mates], offers_by_side(world, mover)
    whom = {world.side(o.player): o.player for mate in mates for o in mate.offers}
    offers = mover.offers
    for side, other in whom.items():
        terms = min((each.get(side, "none") for each in made), key=TERMS.index)
        if TERMS.index(terms) > TERMS.index(own.get(side, "none")):
            offers = (*_redirected(offers, other, None), Offer(other, terms))
    return replace(mover, offers=offers)


def _partner(world: World, player: Player, leaver: Player) -> int | None:
    """One who stays on the leaver's side, and whom this player knows to be on it, by a treaty."""
    stayers = (other for other in sorted(player.treaties) if other != leaver.id)
    return next((other for other in stayers if world.side(other) == leaver.side), None)


def _redirected(offers: tuple[Offer, ...], old: int, new: int | None) -> tuple[Offer, ...]:
    """In the same order, since the last offer to a side counts."""
    latest: dict[int, Offer] = {}
    for offer in offers:
        if (to := new if offer.player == old else offer.player) is not None:
            latest.pop(to, None)
            latest[to] = Offer(to, offer.terms)
    return tuple(latest.values())


def _without(player: Player, allies: set[int]) -> Player:
    offers = tuple(offer for offer in player.offers if offer.player not in allies)
    treaties = {other: terms for other, terms in player.treaties.items() if other not in allies}
    return replace(player, offers=offers, treaties=treaties)
