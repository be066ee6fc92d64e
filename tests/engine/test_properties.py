"""What must hold of every turn, tried on seeded random games."""

import re
from collections import Counter

import pytest
from lxml import etree
from msgspec import to_builtins
from msgspec.structs import replace

from legends.engine.forecast import forecast
from legends.engine.lines.reading import read_order
from legends.engine.orders import ORDERS
from legends.engine.record import TurnRecord
from legends.engine.sight import chart
from legends.engine.turn import resolve
from legends.engine.view import Views
from legends.engine.wording import forecasting
from legends.formats.result.reader import load_view
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.pdf.write import write_reports
from legends.world.character import Character
from legends.world.force import Force
from legends.world.map import Enchantment
from legends.world.places import distance
from legends.world.survey import Survey
from tests.campaign.realm import STILL
from tests.engine.chance import some_campaign, some_game, some_orders
from tests.engine.lines import UNUSED_ID
from tests.engine.play import RULES, result_xml, schema, take_view

SEEDS = range(60)
PAID = ["RECRUIT", "BUILD", "BUY", "HIRE", "TRAIN", "LEARN", "HEAL"]


def counted_from_xml(world):
    """Apart from the engine's own census, so that the two check each other."""
    totals = Counter()
    held = "force//*[not(self::injury)]"
    for element in etree.fromstring(write_world(world, RULES)).xpath(held):
        for attribute in ("race", "weapon", "armour", "mount", "kind"):
            if element.get(attribute):
                totals[element.get(attribute)] += int(element.get("count", 1))
    return totals


@pytest.fixture(scope="module")
def endings():
    endings = Counter()
    games = [(some_game(seed), RULES) for seed in SEEDS]
    games += [(some_campaign(seed, STILL), STILL) for seed in SEEDS]
    for (_, world, orders), rules in games:
        for outcomes in resolve(world, orders, rules)[1].outcomes.values():
            for each in outcomes:
                word = getattr(read_order(each.text, rules).order, "word", None)
                endings.update([(word, each.status), (word, each.when, each.status)])
    return endings


@pytest.mark.parametrize("order", ORDERS)
def test_the_random_games_carry_out_every_order(order, endings):
    assert endings[order.word, "done"], f"Give `some_world` what {order.word} needs."


def test_the_random_games_reach_deep_into_the_rules(endings):
    for word in "GIVE", "MIGRATE", "JOIN", "FORM", "CAST", "ASSIGN":
        assert endings[word, "before", "done"] and endings[word, "after", "done"]
    assert endings["MOVE", "march", "done"] > 50


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_accounts_for_all_that_a_turn_makes_and_loses(seed):
    _, world, orders = some_game(seed)
    untouched = world.copy()
    ledger = resolve(world, orders, RULES)[1].ledger
    gone = Counter(ledger.used) + Counter(ledger.lost)
    assert Counter(ledger.before) + Counter(ledger.made) == gone + Counter(ledger.after)
    assert world == untouched


@pytest.mark.parametrize("seed", SEEDS)
def test_a_turn_with_no_battle_or_payment_creates_and_loses_nothing(seed):
    _, world, orders = some_game(seed, without=["ATTACK", *PAID])
    untouched = world.copy()
    after, events = resolve(world, orders, RULES)
    assert counted_from_xml(after) == counted_from_xml(world)
    assert events.ledger.before == events.ledger.after
    assert world == untouched


def renumbered(world, numbers):
    world = world.copy()
    world.players = {numbers[n]: replace(p, id=numbers[n]) for n, p in world.players.items()}
    for thing in [*world.forces.values(), *(who for who, _ in world.characters())]:
        thing.owner = numbers[thing.owner]
    world.atlases = {}
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_player_numbers_and_the_order_of_files_change_nothing(seed):
    dice, world, orders = some_game(seed)
    numbers = {0: 0} | dict(zip(world.players, dice.sample(range(1, 9), 4), strict=True))
    renamed = {p: [heir_renumbered(line, numbers) for line in orders[p]] for p in orders}
    shuffled = {numbers[p]: renamed[p] for p in dice.sample(list(orders), len(orders))}
    after, events = resolve(world, orders, RULES)
    other, other_events = resolve(renumbered(world, numbers), shuffled, RULES)
    assert renumbered(after, numbers).forces == other.forces
    assert after.map == other.map
    for player, outcomes in events.outcomes.items():
        assert plain(outcomes) == plain(other_events.outcomes[numbers[player]])


def heir_renumbered(line, numbers):
    text = re.sub(r"^(CEDE \S+ )(\d)$", lambda m: f"{m[1]}{numbers[int(m[2])]}", line.text)
    return line._replace(text=text)


def plain(records):
    return re.sub(r"(player|CEDE \S+) \d", r"\1", str(to_builtins(records)))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_does_not_matter_whose_lines_run_first(seed, monkeypatch):
    _, world, orders = some_game(seed)
    told = []
    for seating in [1, 2, 3, 4], [4, 3, 2, 1]:
        monkeypatch.setattr("legends.engine.turn._player_order", lambda *_, order=seating: order)
        after, events = resolve(world, orders, RULES)
        records = [*after.forces.values(), *events.outcomes.values()]
        records += [notice for notices in events.notices.values() for notice in notices]
        told.append(sorted(re.sub(r"\b50\d\d\b", "new", str(each)) for each in records))
    assert told[0] == told[1]


def with_other_secrets(world, after, player):
    """The same world, but for things that this player cannot see and that touch no one."""
    changed = world.copy()
    changed.seed = 999
    for thing in [*changed.forces.values(), *(who for who, _ in changed.characters())]:
        if thing.owner != player and (thing.items or isinstance(thing, Character)):
            thing.items["crowns"] = 4321
        if thing.owner != player and isinstance(thing, Character):
            thing.spells["firebolt"], thing.level = False, 9
    seen = {place for atlas in after.atlases.values() for place in atlas}
    hidden = [p for p in world.map.around((1, 1), 99) if all(distance(p, s) > 2 for s in seen)]
    rows = [list(row) for row in world.map.rows]
    for x, y in hidden:
        rows[y - 1][x - 1] = "m"
    changed.map.rows = ["".join(row) for row in rows]
    changed.map.enchantments.append(Enchantment("hinder", hidden[0], 3))
    changed.forces[UNUSED_ID] = Force(UNUSED_ID, "location", 0, "Lost City", hidden[-1])
    return changed


@pytest.mark.parametrize("seed", SEEDS)
def test_what_a_player_cannot_see_changes_nothing_they_are_sent(seed, tmp_path):
    dice, world, orders = some_game(seed, without=["ATTACK", "CEDE", *PAID])
    player = 1 + seed % 4
    # Others neither spend nor hand over what is changed, and no one fights it.
    orders[player] = some_orders(dice, world, player, without=["ATTACK"])
    touching = re.compile(" TO |crowns|firebolt")
    orders = {p: [each for each in orders[p] if not touching.search(each.text)] for p in orders}
    after, events = resolve(world, orders, RULES)
    other, other_events = resolve(with_other_secrets(world, after, player), orders, RULES)
    records = TurnRecord(after, RULES, events), TurnRecord(other, RULES, other_events)
    assert other != after
    assert result_xml(records[0], player) == result_xml(records[1], player)
    if seed < 4:
        sent = []
        for number, record in enumerate(records):
            write_reports(record, tmp_path / str(number), [player])
            sent.append(
                {path.name: path.read_bytes() for path in (tmp_path / str(number)).iterdir()}
            )
        assert len(sent[0]) == 3 and sent[0] == sent[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_where_all_is_known_the_forecast_is_the_turn(seed, tmp_path):
    dice, world, orders = some_game(seed)
    world, events = resolve(world, orders, RULES)
    for force in world.forces.values():
        force.stealthy, force.journey = False, force.journey if force.owner == 1 else None
    chart(world, Survey(world, RULES), {"faction-1": world.map.around((1, 1), 99)})
    (tmp_path / "result.xml").write_bytes(result_xml(TurnRecord(world, RULES, events), 1))
    view, rules = load_view(tmp_path / "result.xml")
    out_of_sight = [str(number) for number in world.forces.keys() - view.forces.keys()]
    lines = some_orders(dice, world, 1, 30, without=["ATTACK"])
    lines = [line for line in lines if line.text.split()[-1] not in out_of_sight]
    unmet = "|".join(map(str, world.players.keys() - view.players.keys()))
    lines = [line for line in lines if not re.fullmatch(rf"CEDE \S+ ({unmet})", line.text)]

    expected = forecast(view, lines, rules)
    with forecasting():  # so that the words can be compared
        after, events = resolve(world, {1: lines}, RULES)

    def told(records):
        def rename(found):
            return "new" if int(found[0]) >= world.next_id else found[0]

        text = re.sub(r"\b\d{4,}\b", rename, str(records)).replace(
            "uncertain=True", "uncertain=False"
        )
        return re.sub(r"NEW\d", "new", text)

    assert told(expected.outcomes) == told(events.outcomes[1])
    mine = [f for f in take_view(after, RULES, 1).forces.values() if f.owner == 1]
    assert told([f for f in expected.world.forces.values() if f.owner == 1]) == told(mine)


@pytest.mark.parametrize("seed", range(20))
def test_an_export_plays_on_exactly_alike(seed):
    dice, world, orders = some_game(seed)
    world, _ = resolve(world, orders, RULES)
    export = write_world(world, RULES)
    schema("world").assertValid(etree.fromstring(export))
    orders = {player: some_orders(dice, world, player) for player in world.players}
    assert resolve(read_world(export, "w.xml", RULES), orders, RULES) == resolve(
        world, orders, RULES
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_result_is_valid_and_reads_back_as_the_view(seed, tmp_path):
    _, world, orders = some_game(seed)
    after, events = resolve(world, orders, RULES)
    record = TurnRecord(after, RULES, events)
    for player in world.players:
        xml = result_xml(record, player)
        schema("result").assertValid(etree.fromstring(xml))
        (tmp_path / "result.xml").write_bytes(xml)
        assert load_view(tmp_path / "result.xml") == (Views(record).view(player), RULES)
