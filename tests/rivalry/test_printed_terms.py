"""What reports say of victory and of treaties is what the engine judges."""

import pytest
from msgspec.structs import replace

from legends.engine.events import Events
from legends.engine.record import TurnRecord
from legends.engine.story.happening import forget_players
from legends.engine.turn import resolve
from legends.engine.victory.standings import standings
from legends.engine.view import Views
from legends.formats.rules_file import standard_rules
from legends.present.briefing import Briefing
from legends.present.rulebook import rulebook
from legends.present.sections.standings import own_standings, victory_words
from tests.campaign.realm import CAMPAIGN, Realm, town
from tests.engine.play import start

PLACES = '<place name="Tam" x="1" y="1"/><place name="Hidden Vale" x="2" y="1"/>'


def ruled(last=60, **victory):
    campaign = replace(CAMPAIGN.campaign, last_turn=last)
    return replace(CAMPAIGN, campaign=campaign, victory=replace(CAMPAIGN.victory, **victory))


def begun(rules, event=""):
    story = f'<description>Take starmail to Tam.</description><event name="Plot">{event}</event>'
    xml = f"""<world seed="1"><map><row>....</row>{PLACES}</map><player id="1"/><player id="2"/>
        {town(1, 1)}{town(2, 4, owner=2)}{story * bool(event)}</world>"""
    return start(xml, rules)


def words(rules, event="", world=None):
    world = world or begun(rules, event)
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
        ('holds="iron" count="7"', 'winner="side"', "as soon as it holds a certain item."),
        ('turn="60"', 'winner="side" player="2"', "in a way that it has yet to tell"),
        ('turn="9"', 'winner="score"', "The story ends with turn 9, and the highest score"),
        ('enters="Tam"', 'winner="side" secret="true"', "in a way that it has yet to tell"),
        ('enters="Tam" player="2"', 'winner="side"', "in a way that it has yet to tell"),
    ],
)
def test_the_standings_give_a_storys_ending_and_none_of_its_secrets(when, end, said):
    printed = words(ruled(), f"<when {when}/><end {end}/>")
    assert said in printed and "Vale" not in printed and "Plot" not in printed


THEN = '</event><event name="Then">'


def test_an_ending_is_named_once_everyone_has_been_told_of_it():
    tell = '<when turn="1"/><tell to="{}">Bring iron to the Hidden Vale.</tell>'
    end = '<when holds="iron" at="Hidden Vale"/><end winner="side"/>'
    for to, is_named in ('side" player="1', False), ("everyone", True):
        world = begun(ruled(), tell.format(to) + THEN + end)
        assert "iron" not in words(ruled(), world=world)
        world, _ = resolve(world, {}, ruled())
        assert ("1 iron at Hidden Vale" in words(ruled(), world=world)) == is_named


def test_the_words_do_not_show_that_an_untold_event_has_happened():
    end = '<when enters="Tam" unless="Plot"/><end winner="side"/>'
    world = begun(ruled(), f'<when turn="1"/><barrier at="3,1"/>{THEN}{end}')
    later, _ = resolve(world, {}, ruled())
    assert standings(later, ruled()).story == standings(world, ruled()).story


def test_the_goal_of_a_player_who_has_left_stays_secret():
    world = begun(ruled(), '<when enters="Tam" player="2"/><end winner="side"/>')
    del world.players[2]
    forget_players(world)
    assert "Tam" not in words(ruled(), world=world)


def test_a_story_that_ends_early_leaves_out_what_would_be_judged_later():
    early, late = (words(ruled(), f'<when turn="{n}"/><end winner="score"/>') for n in (20, 21))
    assert early == "The story ends with turn 20, and the highest score then wins."
    assert "(40%)" in late and "score of 490" in late and "turn 21" in late and "60" not in late


def test_rules_with_no_victory_give_a_storys_ending_and_no_rivals_figures():
    rules = standard_rules()
    world = begun(rules, '<when enters="Tam"/><end winner="side"/>')
    result = Views(TurnRecord(world, rules, Events())).result(1)
    assert result.standings.sides == [] and not result.standings.towns
    (section,) = own_standings(Briefing(result))
    (paragraph,) = section.blocks
    assert "as soon as it enters Tam" in paragraph.text


def test_an_offer_that_is_in_force_is_not_told_as_open():
    realm = Realm(town(1, 1), town(2, 4, owner=2))
    for terms, said in ("pact", "You have a pact"), ("peace", "you are at peace"):
        realm.turn("TREATY 2 pact", rival=[f"TREATY 1 {terms}"])
        told = " ".join(n.message for n in realm.record.events.notices[1] if n.kind == "treaty")
        assert said in told and "offers" not in told
