"""A result read from its XML is the result that was written."""

import re

import pytest
from lxml import etree
from msgspec.structs import replace

from legends.battle.log.deeds import Casting, Harm, Healing, Roll, Splinch
from legends.common.faults import InputError
from legends.engine.events import Outcome
from legends.engine.record import Header, TurnRecord
from legends.engine.turn import resolve
from legends.engine.view import Views
from legends.formats.result.reader import read_result
from legends.formats.result.writer import write_result
from legends.pdf.player_files import draw_papers
from legends.service.game import open_game
from legends.world.character import Injury, Tactics
from tests.engine.chance import some_game
from tests.engine.play import RULES, schema
from tests.events.games import campaign, sample, stored
from tests.golden.test_golden import Golden
from tests.reports.paper import text

HEADER = Header("Friday <noon>", "game@example.org", "Two\nlines & more", 2, "Letter")


def results(*records):
    for record in records:
        views = Views(replace(record, header=HEADER))
        yield from map(views.result, record.world.players)


def read_back(result):
    data = write_result(result)
    schema("result").assertValid(etree.fromstring(data))
    return read_result(data, "result.xml")


def with_battles():
    return next(each for each in results(*reversed(campaign())) if each.battles)


@pytest.mark.parametrize("game", [sample, campaign])
def test_every_result_comes_back_equal(game):
    for result in results(*game()):
        assert read_back(result) == result


@pytest.mark.parametrize("seed", range(10))
def test_a_random_turn_comes_back_equal(seed):
    _, world, orders = some_game(seed, ["CEDE {force} 3", "ATTACK {force}"])
    world, events = resolve(world, orders, RULES)
    for result in results(TurnRecord(world, RULES, events)):
        assert read_back(result) == result


def test_the_rarer_parts_come_back_equal():
    result = read_back(with_battles())
    battle, fighter = result.battles[0], result.battles[0].fighters[0]
    who = fighter.id
    battle.prelude += [
        Casting(who, who, "firebolt", "fire", 1, 2, 3, 4, 5),
        Healing(who, who, "mend", "water", 1, 2, 3),
        Harm(who, "lava", "fire", 1, 2, 3, 4, 5),
        Roll(who, "teleport", "move", 1, RULES.movement.stealth, 3, 4, "failure", ((1, 2), (3, 4))),
        Splinch(who, "wall", "arm", "crippled", 1, 2),
    ]
    fighter.injuries, fighter.tactics = [Injury("arm", "crippled", 3)], Tactics("flee", 0, True)
    fighter.shown = False
    result.outcomes.append(Outcome(999, "WAIT", warnings=["One.", "Two."]))
    result.outcomes[-1].mend(1, 1000)
    assert read_back(result) == result
    assert read_back(result).outcomes[-1].open_warnings == ["One."]


def test_the_report_from_the_xml_has_the_same_text():
    for result in [*results(sample()[0]), with_battles()]:
        ours, theirs = draw_papers(result), draw_papers(read_back(result))
        assert (text(theirs.pdf), theirs.form) == (text(ours.pdf), ours.form)


def test_a_result_gives_no_rival_s_side():
    result = with_battles()
    sides = etree.fromstring(write_result(result)).xpath("standings/standing/@side")
    assert (len(result.standings.sides), sides) == (2, [result.world.side(result.player)])


@pytest.mark.parametrize("name", ["sample", "campaign"])
def test_a_result_of_the_first_release_is_read_and_drawn(name, tmp_path):
    golden, fought = Golden(f"1.0.0/{name}", tmp_path), None
    with open_game(golden.stored):
        pass  # which upgrades it
    for record in stored(golden.stored)[1:]:
        for player in record.world.players:
            whole = Views(record).result(player)
            file = f"turn-{record.world.turn:04}/player-{player}.xml"
            old = read_result(golden.files[file], file)
            assert old.outcomes == [replace(each, march=None) for each in whole.outcomes]
            assert old.notices == [replace(each, march=None) for each in whole.notices]
            assert old.standings == whole.standings
            for theirs, ours in zip(old.battles, whole.battles, strict=True):
                assert (theirs.rounds, theirs.sides) == (ours.rounds, ours.sides)
                fought = old
    assert fought.battles[0].sides[0].name in text(draw_papers(fought).pdf)


@pytest.mark.parametrize(
    "old, new, words",
    [
        ('status="done"', 'status="fine"', 'cannot have status="fine"'),
        (' av="', ' avv="', "needs the attribute av"),
        ('"people":', '"folk":', "missing required field `people`"),
        ("<fact>{", "<fact>", "cannot be read"),
    ],
)
def test_an_altered_file_is_refused_by_line(old, new, words):
    xml = write_result(with_battles()).decode()
    line = xml[: xml.index(old)].count("\n") + 1
    with pytest.raises(InputError) as refused:
        read_result(xml.replace(old, new, 1).encode(), "result.xml")
    (fault,) = refused.value.faults
    assert (fault.line, words in fault.message) == (line, True), fault.message


def test_a_fact_of_a_later_release_leaves_its_notice_readable():
    result = with_battles()
    later = re.sub(b'"type":"[a-z-]+"', b'"type":"comet-seen"', write_result(result))
    assert read_result(later, "").notices == [replace(n, fact=None) for n in result.notices]
