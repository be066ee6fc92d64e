from msgspec import msgpack
from msgspec.structs import replace

from legends.engine.view import Views
from legends.formats.result.writer import write_result
from legends.pdf.payload import pack, unpack
from legends.pdf.player_files import draw_papers
from tests.reports.paper import AVALON, play, start

ALLY = '<player id="4" name="Reedmoor" faction="1"/><player id="3"'


def with_a_guest():
    """Bran lodges in player 2's town, which each of the three allies then sees differently."""
    record = play(start(AVALON.replace('<player id="3"', ALLY)), "PLAYER 1\nT11 1001 2001 6")
    assert 6 in record.world.forces[2001].characters
    return record


def test_each_ally_gets_just_their_own_result_out_of_a_payload():
    record = with_a_guest()
    for players in (1, 2, 4), (4, 2, 1), (2,):
        results = [*map(Views(record).result, players)]
        unpacked = list(unpack(pack(results), msgpack.encode(record.rules)))
        assert list(map(msgpack.encode, unpacked)) == list(map(msgpack.encode, results))


def test_a_players_papers_do_not_depend_on_the_ally_drawn_before():
    record = with_a_guest()
    views = Views(record)
    for player in 4, 1, 2, 4, 2, 1:
        result = views.result(player)
        assert draw_papers(result) == draw_papers(replace(result, rules=replace(record.rules)))


def test_a_force_that_has_moved_is_not_written_from_memory():
    first = start()
    assert b'name="Outriders" x="3"' in write_result(Views(first).result(2))
    second = play(first, "PLAYER 1\nMOVE 1001 normal E")
    assert b'name="Outriders" x="4"' in write_result(Views(second).result(2))
