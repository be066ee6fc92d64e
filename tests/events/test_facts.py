"""Facts: their stored names, and what can be learnt from them without reading a word."""

from itertools import pairwise

from msgspec import UNSET
from msgspec.structs import replace

from legends.engine.events import Events, Notice
from legends.engine.facts.battles import BattleFought, TownTaken
from legends.engine.facts.fact import fact_types
from legends.engine.facts.game import GameEnded, TurnMissed
from legends.engine.turn import resolve
from legends.service.turns.verifying import changed_facts
from legends.store.packing import pack, unpack
from tests.events.games import campaign, sample

STORED = """battle-fought battle-reported force-ceded force-charmed force-disbanded game-ended
gift-received guest-carried guest-moved guest-put-out injury-healed journey-continued
stranger-put-out town-taken town-yielded turn-missed"""


def test_no_type_of_fact_is_renamed_and_each_has_a_topic_and_words():
    assert set(STORED.split()) <= fact_types().keys()
    assert all(each.topic and "words" in vars(each) for each in fact_types().values())


def test_stored_facts_come_back_and_give_their_notices_again():
    for record in [*sample(), *campaign()]:
        events = unpack(pack(record.events), Events)
        assert events == record.events
        for notice in (each for notices in events.notices.values() for each in notices):
            assert Notice.of(notice.fact, notice.march) == notice


def test_each_battle_and_each_town_that_changes_hands_is_a_fact():
    records, taken = campaign(), []
    for before, record in pairwise(records):
        towns = [town for town in record.world.forces.values() if town.is_town]
        owners = {(t.id, before.world.forces[t.id].owner, t.owner) for t in towns}
        facts = record.events.every(TownTaken)
        assert {(f.force.id, f.loser.id, f.captor.id) for f in facts} == {
            each for each in owners if each[1] != each[2]
        }
        places = [fact.outline.place for fact in record.events.every(BattleFought)]
        assert places == [battle.place for battle in record.events.battles]
        taken += facts
    assert f" took {taken[0].force} at " in taken[0].words()


def test_a_fact_that_all_are_told_happened_once():
    first = campaign()[0]
    rules = replace(first.rules, campaign=replace(first.rules.campaign, last_turn=1))
    world, events = resolve(first.world, {}, rules)
    (end,) = unpack(pack(events), Events).every(GameEnded)
    assert tuple(sorted(end.winners)) == world.winners
    assert [fact.player for fact in events.every(TurnMissed)] == [1, 2, 3, 4]


def test_a_topic_that_a_turn_s_release_did_not_know_is_no_difference():
    def replayed(topic):
        old, new = Events(recorded=["turn-missed"]), Events(notices={1: [Notice(topic, "News.")]})
        return list(changed_facts(old, new))

    assert (bool(replayed("comet")), bool(replayed("missed"))) == (False, True)


def test_a_field_that_a_turn_s_release_did_not_keep_is_no_difference():
    def replayed(missed):
        old, new = (Events(facts=[TurnMissed(1, n)], recorded=["turn-missed"]) for n in (missed, 2))
        return list(changed_facts(old, new))

    assert (replayed(UNSET), replayed(1)) == ([], ["A fact in_a_row was 1, and is now 2."])
