import pytest

from legends.service.admin.new_game import new_game
from legends.service.turns.undoing import undo
from legends.world.places import distance
from legends.worldgen.generate import campaign_rules, generate_world
from tests.club.reading import gm, printed, said, to
from tests.mail.mails import mail
from tests.mail.office import GM, START, Office, files, orders_mail

NEW = "wren@example.org"


@pytest.fixture
def campaign(tmp_path):
    rules = campaign_rules(4, None)
    new_game(tmp_path / "game", generate_world("Avalon", 4, None, 3, rules), rules, now=START)
    office = Office(tmp_path / "game")
    office.run()
    return office


def forces(office, owner):
    return [f for f in office.do(lambda game: game.world()).forces.values() if f.owner == owner]


def test_a_start_is_fair_free_reported_and_survives_an_undo(campaign):
    assert "peace until turn 4" in gm(campaign, "player add", "Wren", "--start")
    ours, theirs = forces(campaign, 5), [forces(campaign, n) for n in range(1, 5)]
    assert sorted(f.kind for f in ours) == sorted(f.kind for f in theirs[0])
    heads = sorted(sum(f.heads for f in each) for each in theirs)
    assert heads[0] <= sum(f.heads for f in ours) <= heads[-1]
    assert min(distance(ours[0].place, f.place) for each in theirs for f in each) >= 3
    report = printed(campaign, "player-5.pdf")
    assert ours[0].name in report
    assert "attacked until turn 4" in report
    campaign.do(undo)
    assert forces(campaign, 5) == ours
    campaign.run()
    gm(campaign, "verify")


def test_the_peace_holds_both_ways_and_then_ends(office, tmp_path):
    world = gm(office, "export").replace('name="Fenwick"', 'name="Fenwick" peace-until="2"')
    (tmp_path / "w.xml").write_text(world.replace('x="5" y="1"', 'x="1" y="1"', 1))
    gm(office, "edit", "--world", tmp_path / "w.xml")
    for turn in 1, 2, 3:
        office.take(orders_mail(1, "ATTACK 1001 1002"))
        office.take(orders_mail(2, "ATTACK 1002 1001"))
        office.run()
        assert office.do(lambda game: bool(game.record().events.battles)) == (turn == 3)
        for player in 1, 2:
            (outcome,) = office.do(lambda game: game.record().events.outcomes)[player]
            assert (outcome.status == "refused") == (turn < 3)
            assert ("until turn 2 ends" in outcome.message) == (turn < 3)


def test_with_no_free_land_nothing_changes(office):
    assert "No free land" in gm(office, "player add", "Wren", "--start", status=2)
    assert office.do(lambda game: [*game.players()]) == [1, 2, 3]


def test_enrol_is_declined_or_given_a_dropped_position(office):
    office.configure()
    assert "ENROL and the name" in said(*to(office.answers(mail("ENROL", NEW)), NEW))
    mails = office.answers(mail("ENROLL Wren\nI played in the nineties.", NEW))
    assert "will answer it" in said(*to(mails, NEW))
    assert "nineties" in said(*to(mails, GM))
    assert "`legends player accept GAME 1`" in gm(office, "status")
    gm(office, "player decline", 1, "We are full.")
    assert "We are full." in said(*to(office.sent(), NEW))
    assert "no waiting request" in gm(office, "player accept", 1, status=2)

    office.run()
    office.answers(mail("ENROL Wren", NEW))
    gm(office, "player drop", 3)
    assert "never been a player 8" in gm(office, "player accept", 2, "--position", 8, status=2)
    assert "takes over 1 force" in gm(office, "player accept", 2, "--position", 3)
    welcome, report = to(office.sent(), NEW)
    assert "Your password is" in said(welcome)
    assert b'id="1003"' in files(report)["player-4.xml"]
    assert "Waiting" not in office.status()
    office.do(undo)
    assert [force.id for force in forces(office, 4)] == [1003]
