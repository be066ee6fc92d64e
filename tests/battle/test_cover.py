"""Those who take cover answer a longer weapon."""

import pytest
from msgspec.structs import replace

from legends.battle.landscape import Setting
from legends.battle.trial import Trial
from legends.world.character import Tactics
from legends.world.force import TOWN, Force, Slot, Soldiers
from tests.campaign.realm import CAMPAIGN


@pytest.mark.parametrize("leave_cover", [False, True])
def test_a_few_spears_cannot_take_a_town_from_swords_in_cover(leave_cover):
    arms = replace(CAMPAIGN.battle.arms, leave_cover=leave_cover)
    rules = replace(CAMPAIGN, battle=replace(CAMPAIGN.battle, arms=arms))
    riders = Slot(Soldiers("human", 6, "spear", "leather", "wardrake"), {}, Tactics("charge", 100))
    swords = Slot(Soldiers("human", 50, "sword", "plate"), {}, Tactics("take-cover", 100))
    forces = [
        Force(1, "legion", 1, "Riders", (1, 1), slots={1: riders}),
        Force(2, TOWN, 2, "Town", (1, 1), slots={1: swords}),
    ]
    trial = Trial("Storm", Setting("plains", False, False, False, True, walls=3), forces)
    stormers, _ = trial.odds(rules, 5, 1, lambda: None).sides
    assert stormers.wins == (0 if leave_cover else 5)
