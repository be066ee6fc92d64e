"""What reports say of unearned goods and of spies' findings."""

from legends.engine.view import Views
from legends.present.briefing import Briefing
from legends.present.player_report import player_report
from tests.campaign.test_spying import watched
from tests.campaign.test_unearned import friends


def briefing(realm):
    return Briefing(Views(realm.record).result(1))


def test_the_score_and_the_card_tell_what_is_unearned():
    words = repr(player_report(briefing(friends("plunder"))))
    assert "– 1,000 had from other sides" in words and "20 wine, sold first" in words


def test_a_later_report_keeps_what_a_spy_learned():
    realm = watched(skill=100, seed=2)
    realm.turn("SPY 5 2")
    realm.turn()
    assert "Turn 1. It has 12 human soldiers" in repr(player_report(briefing(realm)))
    assert briefing(realm).scene.raids == {"spied on": {(2, 1)}}
