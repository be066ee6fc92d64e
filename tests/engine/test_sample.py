import re

from legends.common.bundled import bundled
from legends.common.files import decode
from legends.world.force import Mode
from tests.engine.play import play, start

REASONS = """unknown-order syntax unknown-name not-yours immobile already-moved too-late no-receiver
same-holder apart at-sea short ship-slot not-a-fleet not-a-ship dead no-actions slot-mismatch
no-crew overloaded grounded no-lift cannot-fly no-ships no-berths no-points edge barrier sea inland
diagonal not-learned memory-full not-memorised too-weak range"""


def test_the_sample_game_shows_every_rule():
    world = start(bundled("templates/sample-world.xml").read_text("utf-8"))
    outcomes = []
    for folder in sorted(bundled("orders").glob("turn-*")):
        record = play(world, *(decode(path.read_bytes(), path.name) for path in folder.glob("*/*")))
        assert record.events.outcomes.keys() == world.players.keys()
        outcomes += [each for lines in record.events.outcomes.values() for each in lines]
        world = record.world
    assert world.turn == 3
    assert set(REASONS.split()) <= {outcome.reason for outcome in outcomes}
    done = [outcome for outcome in outcomes if outcome.status == "done"]
    assert {outcome.march.mode for outcome in done if outcome.march} == set(Mode)
    words = "T6 T9 T11 L1 MOVE ASSIGN EQUIP POST NAME MEMORISE CAST WAIT"
    assert set(words.split()) <= {re.split("[ ,;]", outcome.text)[0].upper() for outcome in done}
