from msgspec.structs import replace

from legends.engine.state import Turn
from legends.world.world import BLOCK, IdBlock
from tests.rivalry.rivals import RULES, Rivals, force, hero


def formed(seed):
    game = Rivals(force(99, "legion", 1, *map(hero, range(1, 21))), seed=seed)
    told = game.turn({1: "\n".join(f"L1 {n} legion" for n in range(1, 21))}).outcomes[1]
    assert game.result(1).world.id_block is None
    return [each.made for each in told]


def test_new_ids_come_in_an_order_that_hangs_on_the_seed():
    ids = formed(1)
    assert ids == formed(1) != sorted(ids)
    assert max(ids) - min(ids) > BLOCK / 2 and len(set(ids) & set(formed(2))) == 0


def test_a_block_gives_each_id_once():
    block = IdBlock.opened(100, 5)
    ids = [replace(block, given=n).next() for n in range(BLOCK)]
    assert sorted(ids) == list(range(100, 100 + BLOCK))


def test_an_id_in_use_is_passed_over_and_a_spent_block_is_followed_by_another():
    world = Rivals(force(99, "legion", 1, hero(1))).world
    first = Turn(world, RULES).new_id()
    world.forces[first] = replace(world.forces[99], id=first, characters={})
    turn = Turn(world, RULES)
    assert first != turn.new_id() < 100 + BLOCK
    turn.world.id_block = replace(turn.world.id_block, given=BLOCK)
    assert 100 + BLOCK <= turn.new_id() < turn.world.next_id
