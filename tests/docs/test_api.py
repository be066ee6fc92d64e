import pytest

import legends
from legends.common.bundled import bundled


def test_a_tool_can_play_turns_through_the_api(tmp_path):
    start = legends.read_world(bundled("templates/sample-world.xml"))
    orders = [legends.read_orders(path) for path in bundled("orders/turn-1").glob("*/*")]
    assert sorted(player for each in orders for player in each.players) == start.players
    world = legends.resolve(start, *orders)
    assert (start.turn, world.turn) == (0, 1)
    (tmp_path / "export.xml").write_bytes(world.to_xml())
    assert legends.read_world(tmp_path / "export.xml").to_xml() == world.to_xml()
    assert b"seed" in world.to_xml() and b"seed=" not in legends.take_view(world, 1)
    with pytest.raises(legends.LegendsError, match="it is for turn 1, and the coming turn is 2"):
        legends.resolve(world, *orders)
    with pytest.raises(legends.LegendsError, match="no player 99"):
        legends.take_view(world, 99)
