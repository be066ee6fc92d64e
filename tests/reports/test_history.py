"""A short campaign through the real commands: the score's sums, the charts and the chronicle."""

import re

import pytest

from legends.common.bundled import bundled
from legends.formats.result.reader import load_result
from legends.service.game import open_game
from legends.service.reports.chronicling import chronicle_of
from tests.campaign.realm import force, town, troops
from tests.cli.table import Table
from tests.golden.test_golden import Golden, legends
from tests.reports.paper import text

WORLD = f"""<world format="1" name="Marches" seed="987654321"><map><row>~..f....</row>
<row>~~......</row></map><player id="1" name="Ash"/><player id="2" name="Elm"/>
{town(1, 2, more='name="Ashby"', crowns=2000, food=9000)}
{town(2, 8, more='name="Elmstead"', owner=2, crowns=7777, food=9000)}
{force(3, "legion", 4, troops(90), food=250, crowns=50)}
{force(4, "legion", 5, troops(40), owner=2, food=200, crowns=50)}</world>"""
ORDERS = ["BUY 1 iron 20", "SELL 1 iron 10", "MOVE 3 normal E\nATTACK 3 4"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    root = tmp_path_factory.mktemp("history")
    rules = bundled("templates/campaign.toml").read_text()
    for key, value in ("last_turn", 3), ("peace_turns", 0):
        rules = re.sub(rf"(?m)^{key} = \d+", f"{key} = {value}", rules)
    table = Table.new(root, "--rules", Table(root).file("rules.toml", rules), world=WORLD)
    for lines in ORDERS:
        table("run", "--orders", table.orders({1: lines, 2: "WAIT"}))
    return table


def file(table, turn, name):
    return table.game / f"reports/turn-{turn:04}" / name


def test_profit_is_summed_from_last_turns_and_a_cargo_is_explained(table):
    first, second = (text(file(table, n, "player-1.pdf").read_bytes()) for n in (1, 2))
    paid = re.search(r"bought 20 iron at .*?for (\d+) crowns", first)[1]
    assert f"0 last turn – {paid} paid for 20 iron = -{paid}. What you pay" in first
    taken = re.search(r"sold 10 iron at .*?for (\d+) crowns", second)[1]
    assert f"-{paid} last turn + {taken} taken for 10 iron" in second
    assert "GM's edit" not in first + second
    was, change, now = map(int, re.search(r"In all (\d+) ([+-]?\d+) (\d+)", second).groups())
    assert was + change == now
    assert was == int(re.search(r"In all \d+ \S+ (\d+)", first)[1])


def test_a_result_holds_only_its_own_players_past(table):
    result = load_result(file(table, 3, "player-1.xml"))
    assert [each.turn for each in result.post.past] == [0, 1, 2]
    assert result.post.past[0].crowns == 2050
    with open_game(table.game) as game:
        assert game.result(1).post == result.post
    assert re.search(
        r"Over time.*Score.*Soldiers", text(file(table, 3, "player-1.pdf").read_bytes())
    )
    table("verify")


def test_the_chronicle_comes_only_with_the_end_and_hides_nothing(table):
    assert not file(table, 2, "chronicle.pdf").exists()
    with open_game(table.game) as game:
        assert chronicle_of(game, 2) is None
    words = text(file(table, 3, "chronicle.pdf").read_bytes())
    for fact in "Turn 0", "Turn 3: the great battle at 5,1", "Elm", "All sides over time":
        assert fact in words


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_the_first_turn_after_an_upgrade_gives_the_score_that_the_old_report_gave(
    release, tmp_path
):
    old = Golden(f"{release}/campaign", tmp_path)
    folder = old.stored
    legends("autoplay", folder, "--turns", 1)
    (tmp_path / "was.xml").write_bytes(old.files[f"turn-{old.turn:04}/player-1.xml"])
    was = load_result(tmp_path / "was.xml")
    side = was.world.side(1)
    score = next(each.score for each in was.standings.sides if each.side == side)
    whole = text((folder / f"reports/turn-{old.turn + 1:04}/player-1.pdf").read_bytes())
    rows = re.findall(r"(?:Conquest|Wealth|Renown|Allies|In all) (\d+) ([+-]?\d+) (\d+)", whole)
    *terms, total = [tuple(map(int, row)) for row in rows]
    assert total[0] == score
    assert tuple(map(sum, zip(*terms, strict=True))) == total
    assert all(before + change == now for before, change, now in terms)
    assert "Over time" in whole
    assert "GM's edit" not in whole
