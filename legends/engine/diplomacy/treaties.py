"""Treaties: the lowest offer of any member of two sides is in force between them all."""

from msgspec.structs import replace

from legends.engine.facts.diplomacy import TreatyBroken, TreatyChanged, TreatyOffered
from legends.engine.state import Turn
from legends.world.world import TERMS, Player, Side, Terms, World


def offers_by_side(world: World, player: Player) -> dict[Side, Terms]:
    """Who is allied is a secret, so a player's offers are kept as made, and the last counts."""
    return {world.side(offer.player): offer.terms for offer in player.offers}


def raise_treaties(turn: Turn) -> None:
    """Before the battles: better terms hold at once."""
    _settle(turn, lowering=False)


def lower_treaties(turn: Turn) -> None:
    """As the turn ends: worse terms are told now, and hold from the next turn."""
    _settle(turn, lowering=True)
    _tell_offers(turn)


def _agreed(turn: Turn) -> dict[tuple[Side, Side], Terms]:
    world, rule = turn.world, turn.rules.diplomacy
    if not (rule and rule.treaties):
        return {}
    offers = {n: offers_by_side(world, player) for n, player in world.players.items()}
    out = turn.start.players_out()  # they send no orders, and must not hold up their allies'
    members = {
        side: [n for n in every if n not in out] or every for side, every in world.members().items()
    }
    pairs = {(world.side(n), side) for n, made in offers.items() for side in made}
    agreed = {}
    for one, other in pairs:
        if one < other and other in members:
            made = [offers[n].get(other, "none") for n in members[one]]
            made += [offers[n].get(one, "none") for n in members[other]]
            agreed[one, other] = min(made, key=TERMS.index)
    return agreed


def _settle(turn: Turn, *, lowering: bool) -> None:
    world = turn.world
    if not any(player.offers or player.treaties for player in world.players.values()):
        return
    members, agreed = world.members(), _agreed(turn)
    held = {
        (min(sides), max(sides))
        for player in world.players.values()
        for other in player.treaties.keys() & world.players.keys()
        if len(sides := {player.side, world.side(other)}) == 2
    }
    for one, other in sorted(agreed.keys() | held):
        terms, ours, theirs = agreed.get((one, other), "none"), members[one], members[other]
        were = [world.treaty(a, b) for a in ours for b in theirs]
        # Members differ only when the GM has changed a side, or written a treaty for some of it.
        was = max(were, key=TERMS.index)
        if set(were) == {terms} or (TERMS.index(terms) < TERMS.index(was)) != lowering:
            continue
        for own, foreign in (ours, theirs), (theirs, ours):
            for number in own:
                _bind(world, number, foreign, terms)
                turn.tell(number, TreatyChanged([*map(turn.who, foreign)], was, terms))
            if lowering:
                _record_breach(turn, own, foreign, was, terms)


def _bind(world: World, number: int, others: list[int], terms: Terms) -> None:
    player = world.players[number]
    treaties = player.treaties | dict.fromkeys(others, terms)
    kept = {other: each for other, each in treaties.items() if each != "none"}
    world.players[number] = replace(player, treaties=kept)


def _record_breach(turn: Turn, own: list[int], foreign: list[int], was: Terms, now: Terms) -> None:
    world, side = turn.world, turn.world.side(foreign[0])
    for number in own:
        player, before = world.players[number], turn.start.players[number]
        offer = offers_by_side(world, player).get(side, "none")
        old = offers_by_side(world, before).get(side, "none")
        if TERMS.index(offer) < TERMS.index(was) <= TERMS.index(old):
            # One name for the other side, as the public may not learn who is allied.
            whom = next((o.player for o in player.offers[::-1] if o.player in foreign), foreign[0])
            fact = TreatyBroken(turn.who(number), turn.who(whom), was, now)
            turn.record(fact)
            for wronged in foreign:
                turn.tell(wronged, fact)


def _tell_offers(turn: Turn) -> None:
    world, members = turn.world, turn.world.members()
    for player in world.players.values():
        old = offers_by_side(world, turn.start.players[player.id])
        for side, terms in offers_by_side(world, player).items():
            if side != player.side and terms != old.get(side, "none"):
                for number in members[side]:
                    # Terms that are in force are told as a treaty, and need no answer.
                    if terms == "none" or terms != world.treaty(number, player.id):
                        turn.tell(number, TreatyOffered(turn.who(player.id), terms))
