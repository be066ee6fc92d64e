import re

import pytest
from lxml import etree

from legends.service.admin.players import set_address
from legends.service.game import open_game
from legends.store import accounts
from tests.cli.table import pdf_text


def players(table):
    with open_game(table.game) as game:
        return {p.id: (p.name, p.email, p.faction) for p in game.players().values()}


def known(table, player):
    with open_game(table.game) as game:
        (atlas,) = game.present_result(player).world.atlases.values()
    return set(atlas)


def test_a_fresh_password_stands_alone_is_only_kept_hashed_and_ends_the_old_one(table):
    old, new = (table("player password", 1) for _ in range(2))
    assert new == new.strip() + "\n"
    assert len(new.split()) == 1
    assert table.opens(1, new.strip().upper())
    assert not table.opens(1, old.strip())
    assert not table.opens(2, new.strip())
    assert new.strip().encode() not in (table.game / "game.sqlite").read_bytes()
    assert "no player 9" in table("player password", 9, status=2)


def test_an_added_player_gets_a_report_of_what_they_are_given(played):
    assert "Player 4 (Ann)" in played("player add", "Ann", "--email", "ann@example.org")
    assert played.find("//player[@id=4]/@email") == ["ann@example.org"]
    played.edit('owner="3" name="Farby"', 'owner="4" name="Farby"')
    assert "Farby" in pdf_text(played.report(1, "player-4.pdf"))
    assert "stored for turn 2" in played("submit", played.orders({4: "NAME 2001 Annby"}))
    played("run", "--force")
    assert "Annby" in pdf_text(played.report(2, "player-4.pdf"))
    played("verify")


def test_one_who_joins_a_faction_shares_its_map_and_one_who_leaves_keeps_it(table):
    west, east = known(table, 1), known(table, 3)
    table("player set", 3, "--faction", "the league")
    assert known(table, 1) == known(table, 3) == west | east
    table("player set", 1, "--faction", "none")
    assert known(table, 1) == west | east
    assert players(table)[1][2] is None


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--email", "a@b.org\nBcc: c@d.org", "no mail address"),
        ("--name", "x" * 61, "1 to 60 characters"),
        ("--faction", "The Leage", 'Did you mean "The League"?'),
        ("--faction", "7", 'no faction "7"'),
    ],
)
def test_a_faulty_change_changes_nothing(table, option, value, words):
    before = table.dump()
    assert words in table("player set", 3, option, value, status=2)
    assert table.dump() == before


def test_a_replacement_gets_the_map_and_last_report_and_the_old_hand_nothing(table):
    table("run", "--force")
    password, map = table("player password", 1).strip(), known(table, 1)
    table.report(1, "player-1.pdf").unlink()
    assert str(table.report(1, "player-1.pdf")) in table("player replace", 1, "--name", "Ann")
    assert table.report(1, "player-1.pdf").exists()
    assert players(table)[1] == ("Ann", None, 1)
    assert known(table, 1) == map
    assert not table.opens(1, password)
    with open_game(table.game) as game, game.reading() as db:
        assert accounts.tenures(db) == {1: 2, 2: 1, 3: 1}
        assert [player.missed for player in game.players().values()] == [0, 1, 1]


@pytest.mark.parametrize(("options", "heir"), [([], "0"), (["--heir", 1], "1")])
def test_a_dropped_players_forces_pass_on_and_their_password_and_orders_lapse(
    played, options, heir
):
    password = played("player password", 3).strip()
    played("submit", played.orders({1: "WAIT", 3: "MOVE 1003 1 N"}))
    assert "leaving 2 forces" in played("player drop", 3, *options)
    assert set(played.find("//*[@id=1003 or @id=2001 or @id=7]/@owner")) == {heir}
    assert not played.opens(3, password)
    assert "has no player 3" in played("submit", played.orders({3: "WAIT"}), status=2)
    played("run")
    assert played.place(1003) == (12, 2)
    assert not played.report(2, "player-3.pdf").exists()
    result = etree.parse(played.report(2, "player-1.xml"))
    assert bool(result.xpath("//force[@id=2001]/population")) == bool(options)
    assert "(player 3) was dropped" in pdf_text(played.report(2, "gm.pdf"))
    assert "Player 4 (Ann)" in played("player add", "Ann")
    played("edit", "--world", played.file("same.xml", played("export")))
    played("verify")


def test_an_heir_must_be_another_player(table):
    assert "own heir" in table("player drop", 3, "--heir", 3, status=2)
    assert "no player 9" in table("player drop", 3, "--heir", 9, status=2)


def test_undo_brings_back_no_old_address_and_no_dropped_player(played):
    with open_game(played.game) as game:
        set_address(game, 1, "moved@example.org")
    played("player add", "Ann", "--faction", "Newcomers")
    played("player add", "Bob")
    played("player drop", 3, "--heir", 5)
    played("player drop", 5, "--heir", 4)
    now = players(played)
    played("undo")
    assert players(played) == now
    assert played.find("//force[@id=2001]/@owner") == ["4"]
    played("run")
    assert players(played) == now
    played("verify")


def test_a_roster_changes_and_adds_players_and_may_be_read_twice(table):
    text = "player,name,email,faction\n3,,mist@example.org,\n,Ann,ann@example.org,1\n"
    roster = table.file("roster.csv", text + ",Bob,none,the league\n")
    table("player roster", roster)
    assert list(players(table).values())[2:] == [
        ("Mistwood", "mist@example.org", None),
        ("Ann", "ann@example.org", 1),
        ("Bob", None, 1),
    ]
    assert "Nothing differs" in table("player roster", roster)


def test_a_faulty_roster_is_refused_whole_with_each_line_named(table):
    text = "name,email,faction\nAnn,ann@example.org,\nBob,bob,\nCy,cy@example.org,TBD\n"
    before = table.dump()
    said = table("player roster", table.file("roster.csv", text), status=2)
    assert "roster.csv, line 3" in said
    assert "roster.csv, line 4" in said
    assert table.dump() == before


def test_missed_turns_are_told_to_the_player_the_gm_and_allies_but_not_to_rivals(table):
    for _ in range(2):
        table.play({1: "WAIT", 3: "WAIT"})
    ally, absent, rival = (etree.parse(table.report(2, f"player-{n}.xml")) for n in (1, 2, 3))
    assert absent.xpath("//notice[@kind='missed']")
    assert ally.xpath("//player[@id=2]/@missed") == ["2"]
    assert not rival.xpath("//@missed")
    for name in "player-1.pdf", "gm.pdf":
        assert re.search(r"Ironhold.{0,60}\b2 turns", pdf_text(table.report(2, name)))
    assert re.search("Ironhold.*2 turns", table("status"))


@pytest.mark.parametrize("undone", [False, True])
def test_an_older_export_brings_back_no_former_address(played, undone):
    played("player replace", 1, "--email", "bob@example.org")
    played("player set", 3, "--email", "mist@example.org")
    if undone:
        played("undo")
    older = played("export", "--turn", played.turn).replace("iron@", "steel@")
    said = played("edit", "--world", played.file("older.xml", older))
    assert "bob@example.org" in said.partition("which stand")[2]
    addresses = ["bob@example.org", "steel@example.org", "mist@example.org"]
    assert played.find("//player/@email") == addresses
    played.edit("steel@", "iron@")  # what one edit did, another can take back
    assert played.find("//player[@id=2]/@email") == ["iron@example.org"]
