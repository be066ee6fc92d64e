"""Every spell, special move and augment that a campaign sells is of use in some battle."""

import pytest

from legends.battle.landscape import Setting
from legends.battle.trial import Trial
from tests.battle.arena import company, force, hero
from tests.campaign.realm import CAMPAIGN

BATTLE, TO_THE_END = CAMPAIGN.battle, {"stance": "charge", "retreat": 100}
MAGE = {"weapon": "sword", "skills": {"magic": 40}}


def spells(effect):
    return [name for name, spell in CAMPAIGN.spells.items() if spell.effect == effect]


def harm(*friends, **learning):
    """The hit points that a hero of level 4 takes from twelve soldiers in plate, in ten battles."""
    champion = hero(level=4, armour="plate", **TO_THE_END, **learning)
    sides = [force(1, [champion, *friends]), force(2, [company(12, armour="plate", **TO_THE_END)])]
    trial = Trial("", Setting("plains"), sides)
    foes = [trial.fight(CAMPAIGN, str(seed)).fighters[-1] for seed in range(10)]
    return sum(foe.heads * foe.hit_points - foe.left for foe in foes)


@pytest.mark.parametrize("name", spells("damage"))
def test_a_harmful_spell_does_more_than_a_sword(name):
    assert harm(spells=[name], **MAGE) > 1.2 * harm(**MAGE)


@pytest.mark.parametrize("name", spells("heal"))
def test_a_healer_keeps_a_hero_fighting(name):
    healer, idler = (
        hero(stance="keep-distance", retreat=100, spells=book, **MAGE) for book in ([name], [])
    )
    assert harm(healer, weapon="sword") > 1.05 * harm(idler, weapon="sword")


@pytest.mark.parametrize("name", BATTLE.specials)
def test_a_special_move_does_more_than_plain_blows(name):
    move = BATTLE.specials[name]
    kit = {"race": "troll"} if move.weapon == "claws" else {"weapon": move.weapon}
    assert harm(specials=[name], augment=move.augment, **kit) > 1.2 * harm(
        augment=move.augment, **kit
    )


@pytest.mark.parametrize("name", BATTLE.arms.augments)
def test_an_augment_is_the_best_for_some_hero(name):
    """With the move that needs it, if there is one."""
    moves = {move: each.weapon for move, each in BATTLE.specials.items() if each.augment == name}
    kit = {"specials": list(moves), "weapon": next(iter(moves.values()), "sword")}
    assert max(BATTLE.arms.augments, key=lambda each: harm(augment=each, **kit)) == name
