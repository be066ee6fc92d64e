"""A battle's story says who attacked whom."""

from legends.battle.log.story import story
from tests.reports.paper import plains, play, start


def test_two_attackers_are_not_said_to_share_a_target():
    band = '<slot number="1"><soldiers race="orc" count="9" weapon="spear"/></slot>'
    forces = [
        f'<force id="{n}" kind="legion" owner="{n}" x="1" y="1">{band}</force>' for n in (1, 2, 3)
    ]
    world = plains(2, 2, '<player id="2"/><player id="3"/>', *forces)
    [battle] = play(start(world), "PLAYER 1\nATTACK 1 2\nPLAYER 2\nATTACK 2 3").events.battles
    assert story(battle)[0] == (
        "Player 1 (9 strong) and Player 2 (9 strong) went for each other; "
        "Player 2 (9 strong) attacked Player 3 (9 strong)."
    )
