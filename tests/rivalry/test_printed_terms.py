"""What reports say of victory and of treaties is what the engine judges."""

import pytest
from msgspec.structs import replace

from legends.engine.economy.victory import standings
from legends.present.rulebook import rulebook
from legends.present.sections.standings import victory_words
from tests.campaign.realm import CAMPAIGN, Realm, town
from tests.engine.play import start

PLACES = '<place name="Tam" x="1" y="1"/><place name="Hidden Vale" x="2" y="1"/>'


def ruled(last=60, **victory):
    campaign = replace(CAMPAIGN.campaign, last_turn=last)
    return replace(CAMPAIGN, campaign=campaign, victory=replace(CAMPAIGN.victory, **victory))


def words(rules, event=""):
    story = f'<description>Ride to Tam.</description><event name="Plot">{event}</event>'
    xml = f"""<world seed="1"><map><row>....</row>{PLACES}</map><player id="1"/><player id="2"/>
        {town(1, 1)}{town(2, 4, owner=2)}{story * bool(event)}</world>"""
    world = start(xml, rules)
    return victory_words(standings(world, rules), rules, world)


def test_a_game_that_ends_early_prints_only_what_it_can_judge():
    rules = ruled(last=12)
    assert "(40%), but not before turn 12." in words(rules) and "score of" not in words(rules)
    assert "before turn 12" in rulebook(rules) and "**goal**" not in rulebook(rules)


def test_a_goal_reads_as_no_deadline():
    assert "a score of 400, in any turn." in words(ruled(first_turn=1, goal=400, goal_falls=0))
    assert "a score of 490, but not before turn 20. That goal falls" in words(ruled())


def test_the_rulebook_prints_the_least_goal_where_that_is_judged():
    rules = ruled(goal=50)
    assert "a score of 100" in words(rules) and "a score of 100 for each" in rulebook(rules)


@pytest.mark.parametrize(
    "when, end, said",
    [
        (
            'holds="starmail" at="Tam" turns="2"',
            'winner="side"',
            "1 starmail at Tam at the end of 2",
        ),
        ('enters="Hidden Vale"', 'winner="side"', "as soon as it enters a certain place."),
        ('turn="9"', 'winner="score"', "The story ends with turn 9, and the highest score"),
        ('enters="Tam"', 'winner="side" secret="true"', "in a way that it has yet to tell"),
        ('enters="Tam" player="2"', 'winner="side"', "in a way that it has yet to tell"),
    ],
)
def test_the_standings_give_a_storys_ending_and_none_of_its_secrets(when, end, said):
    printed = words(ruled(), f"<when {when}/><end {end}/>")
    assert said in printed and "Vale" not in printed and "Plot" not in printed


def test_an_offer_that_is_in_force_is_not_told_as_open():
    realm = Realm(town(1, 1), town(2, 4, owner=2))
    for terms, said in ("pact", "You have a pact"), ("peace", "you are at peace"):
        realm.turn("TREATY 2 pact", rival=[f"TREATY 1 {terms}"])
        (told,) = (n.message for n in realm.record.events.notices[1] if n.kind == "treaty")
        assert said in told
