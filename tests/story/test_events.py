import pytest

from legends.common.faults import InputError
from legends.engine.facts.story import FortuneChanged, StoryEnded
from legends.engine.story.happening import forget_players
from legends.formats.world.reader import read_world
from legends.formats.world.writer import write_world
from legends.present.sections.story import lore, story
from legends.present.text.summary import summary_text
from tests.engine.play import result_xml, take_view
from tests.story.tales import RULES, briefing, facts, lair, tale, told, turn, world_xml

NAMES = """<place name="Ford" x="3" y="2"><description>Shallow.</description></place>
<region name="The East" x="12" y="1" to-x="10" to-y="3"/>"""
HELLO = '<tell to="everyone">Hello.</tell>'


def event(when, steps=HELLO, about="", name="E"):
    return f'<event name="{name}" {about}><when {when}/>{steps}</event>'


def turns_told(world, count, player=1):
    found = []
    for _ in range(count):
        record = turn(world)
        world = record.world
        found += [world.turn] * len(told(record, player, "story"))
    return found


@pytest.mark.parametrize(
    ("events", "turns"),
    [
        (event('turn="2"'), [2]),
        (event('turn="2"', about='repeat="2"'), [2, 4, 6]),
        (event('turn="1"') + event('after="e" wait="2"', name="F"), [1, 3]),
        (event('turn="1"') + event('after="E"', name="F"), [1, 1]),
        (event('turn="3"', name="F") + event('turn="1" unless="F"', about='repeat="1"'), [1, 2, 3]),
        (event('holds="crowns" count="30" at="2,2" turns="3"'), [3]),
        (event('holds="mail"'), [1]),
        (event('holds="crowns" count="31"'), []),
        (event('holds="crowns" at="Ford"'), []),
        (event('holds="crowns" player="2"'), []),
        (event('enters="2,2"'), []),
    ],
)
def test_an_event_happens_when_it_says(events, turns):
    assert turns_told(tale(events, NAMES), 6) == turns


def test_a_hold_that_is_broken_starts_again():
    world = turn(tale(event('at="2,2" turns="2"'))).world
    world = turn(world, p1="MOVE 10 1 E").world
    record = turn(world, p1="MOVE 10 1 W")
    assert not told(record, 1, "story")
    assert turns_told(record.world, 3) == [4]


@pytest.mark.parametrize(
    ("to", "hearers"),
    [
        ('to="everyone"', [1, 2, 3]),
        ('to="side"', [2, 3]),
        ('to="side" player="1"', [1]),
        ('to="there" at="12,3"', [3]),
        ('to="there"', [2, 3]),
    ],
)
def test_a_tale_reaches_its_audience_and_no_one_else(to, hearers):
    steps = f"<tell {to}>Xyzzy: {{force}} of {{player}} at {{place}}.</tell>"
    before = turn(tale(event('enters="the east"', steps), NAMES))
    assert not any(b"Xyzzy" in result_xml(before, player) for player in (1, 2, 3))
    record = turn(before.world, p2="MOVE 20 1 E")
    assert [p for p in (1, 2, 3) if b"Xyzzy" in result_xml(record, p)] == hearers
    assert told(record, hearers[0], "story") == ["Xyzzy: Host of Bo at 10,2."]
    assert "Xyzzy: Host of Bo at 10,2." in summary_text(briefing(record, hearers[0]).result)


def test_sides_that_arrive_together_fare_alike_and_learn_nothing_of_each_other():
    steps = '<give item="iron" count="5"/><tell to="side">{player} found iron.</tell>'
    names = '<place name="Mine" x="3" y="2"/><place name="Mine" x="8" y="2"/>'
    record = turn(tale(event('enters="Mine"', steps), names), p1="MOVE 10 1 E", p2="MOVE 20 1 W")
    assert [record.world.forces[id].items["iron"] for id in (10, 20)] == [5, 5]
    assert [told(record, p, "story") for p in (1, 3)] == [["Ann found iron."], ["Bo found iron."]]


def test_an_event_for_each_side_happens_once_to_each():
    names = '<region name="North" x="1" y="1" to-x="12" to-y="1"/>'
    world = tale(event('at="North"', '<give item="iron"/>', 'each-side="true"'), names)
    world = turn(world, p1="MOVE 10 1 N").world
    world = turn(turn(world, p2="MOVE 20 1 N").world).world
    assert [world.forces[id].items["iron"] for id in (10, 20)] == [1, 1]


def test_every_deed_is_done_and_a_loss_asks_for_attention():
    steps = """<take item="crowns" count="99" force="10"/><take item="mail" force="10"/>
    <give race="orc" count="4" force="30"/><terrain at="The East" kind="swamp"/>
    <barrier at="Ford"/><award renown="7" why="luck" player="3"/><reveal lair="90" to="everyone"/>
    <bring><force id="70" kind="legion" owner="1" x="1" y="1">
    <character id="71" race="elf"/></force></bring>"""
    record = turn(tale(lair(6) + event('turn="1"', steps), NAMES), p1="")
    world = record.world
    assert (world.forces[10].items, world.forces[10].characters[11].armour) == ({}, None)
    losses = facts(record, 1, FortuneChanged)
    assert [(each.force.id, each.things, each.lost) for each in losses] == [
        (10, {"crowns": 30}, True),
        (10, {"mail": 1}, True),
    ]
    assert [item.words for item in briefing(record, 1).attention] == [f.words() for f in losses]
    assert "lost 30 crowns" in losses[0].words()
    assert world.forces[30].population == {"elf": 9, "orc": 4}
    assert (world.map.rows[0], world.map.barriers) == (".........sss", {(3, 2)})
    assert world.players[3].renown == 7
    assert [rumour.id for rumour in world.players[1].rumours] == [90]
    assert list(world.forces[70].characters) == [71]
    assert turn(world, p1="MOVE 70 1 E").world.forces[70].place == (2, 1)


def test_a_force_that_comes_again_has_new_ids():
    steps = """<bring joins="true"><force id="70" kind="legion" x="1" y="1">
    <character id="71" race="elf"/></force></bring>"""
    world = turn(turn(tale(event('at="2,2"', steps, 'repeat="1"'))).world).world
    elves = [(c.id, c.owner, f.place) for c, f in world.characters() if c.race == "elf"]
    assert elves == [(71, 1, (2, 2)), (73, 1, (2, 2))]


def test_the_fall_of_a_lair_can_end_the_game_for_its_victor():
    later = event('turn="9"', '<give item="iron" force="90"/>', name="Later")
    world = tale(lair(3) + event('falls="90"', '<end winner="side"/>') + later)
    assert not turn(world).world.winners
    record = turn(world, p1="MOVE 10 1 E\nATTACK 10 90")
    assert record.world.winners == ("player-1",)
    (ended,) = facts(record, 2, StoryEnded)
    assert ended.winners == {"player-1": "Ann"} and "won by Ann" in ended.words()


def test_a_town_falls_when_it_is_taken():
    world = turn(tale(event('falls="40"', '<award renown="9" why="Oby"/>') + TOWN)).world
    assert turn(world, p2="ATTACK 20 40").world.players[2].renown == 9


TOWN = '<force id="40" kind="location" x="9" y="2"><population race="orc" count="5"/></force>'


def test_an_ending_by_score_goes_to_the_leader():
    assert turn(tale(event('turn="1"', '<end winner="score"/>'))).world.winners == ("faction-1",)


def test_events_outlive_a_player_who_leaves():
    world = tale(event('holds="mail" player="1"', '<award renown="1" why="x" player="1"/>'))
    del world.players[1], world.forces[10], world.atlases["player-1"]
    forget_players(world, {1: 2})
    assert read_world(write_world(world, RULES), "export", RULES).events[0].steps[0].player == 2


def test_names_and_briefings_reach_only_those_who_should_know_them():
    xml = world_xml(names=NAMES).replace(
        'name="Ann"/>', 'name="Ann"><description>Be\n bold.\n\nBe quick.</description></player>'
    )
    record = turn(read_world(xml.encode(), "world.xml", RULES))
    ann, bo = (take_view(record.world, RULES, player).map for player in (1, 2))
    assert ([p.name for p in ann.places], ann.regions) == (["Ford"], ())
    assert (bo.places, [r.name for r in bo.regions]) == ((), ["The East"])
    assert not any(b"bold" in result_xml(record, player) for player in (2, 3))
    assert not list(story(briefing(record, 1)))
    places, own = lore(briefing(record, 1))
    assert ("Ford", "3,2", ["Shallow."]) in places.blocks[0].rows
    assert [block.text for block in own.blocks] == ["Be bold.", "Be quick."]


def test_a_known_region_is_on_every_map_from_the_start():
    world = tale(names=NAMES.replace('to-y="3"', 'to-y="3" known="true"'))
    assert world.atlases["player-1"][12, 3].towns[0].id == 30
    assert (9, 2) not in world.atlases["player-1"]


@pytest.mark.parametrize(
    ("xml", "cure"),
    [
        (event(""), "does not say when. Give turn"),
        (event('turn="1"', ""), "does nothing. Add <tell>"),
        (f'<event name="E">{HELLO}</event>', "needs <when> inside it"),
        (event('enters="Frod"'), "Did you mean Ford?"),
        (event('enters="13,1"'), "Keep within 1,1 to 12,3."),
        (event('entres="Ford" turn="1"'), "Did you mean enters?"),
        (event('falls="99"'), "Give the id of one."),
        (event('holds="crown"'), "Did you mean crowns?"),
        (event('after="Nothing"'), "names no event. Use E."),
        (event('after="E"'), "leads back to this event"),
        (event('turn="1" turns="2"'), "goes with at or holds"),
        (event('turn="1"') * 2, "as an earlier one has"),
        (event('turn="1"', '<tell to="all">Hi</tell>'), "Use everyone, side or there."),
        (event('turn="1"', '<tell to="side">Hi</tell>'), "or add player here"),
        (event('turn="1"', '<tell to="everyone"/>'), "Write the words inside it"),
        (event('at="Ford"', '<tell to="side">{palyer}</tell>'), "Did you mean player?"),
        (event('turn="1"', '<give item="iron"/>'), "or add force here"),
        (event('turn="1"', '<give item="iron" force="11"/>'), "Give the id of a <force>."),
        (event('at="Ford"', "<take/>"), "needs either item or race"),
        (event('turn="1"', '<terrain at="Ford" kind="swmap"/>'), "Did you mean swamp?"),
        (event('turn="1"', '<award renown="1" why="x" player="9"/>'), "is no player"),
        (event('turn="1"', '<reveal lair="10" to="everyone"/>'), "Put <lair/> in it."),
        (event('turn="1"', "<bring/>"), "needs <force> inside it"),
        (
            event('turn="1"', '<bring><force id="11" kind="legion" x="1" y="1"/></bring>'),
            "uses id 11, as line 7 does",
        ),
        ('<force id="5" kind="legion" x="1" y="1"><lair augment="kean"/></force>', "mean keen?"),
        ('<force id="5" kind="location" x="1" y="1"><lair/></force>', 'kind="legion" and no owner'),
    ],
)
def test_a_faulty_event_is_refused_with_its_line_and_cure(xml, cure):
    with pytest.raises(InputError) as caught:
        tale(xml, NAMES)
    assert [fault.line for fault in caught.value.faults if cure in fault.message] == [12]


@pytest.mark.parametrize(("shown", "letter"), [("true", "s"), ("false", ".")])
def test_a_far_change_of_ground_reaches_a_map_only_if_it_is_shown(shown, letter):
    names = '<place name="Far" x="6" y="1" known="true"/>'
    world = tale(event('turn="1"', f'<terrain at="Far" kind="swamp" shown="{shown}"/>'), names)
    assert turn(world).world.atlases["player-1"][6, 1].terrain == letter


def test_renown_that_an_event_takes_asks_for_attention():
    steps = '<award renown="9" why="pluck" player="1"/><award renown="-4" why="sloth" player="1"/>'
    (item,) = briefing(turn(tale(event('turn="1"', steps)), p1=""), 1).attention
    assert "sloth" in item.words
