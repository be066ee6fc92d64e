"""What a force that is too heavy to fly is told to leave."""

from tests.campaign.realm import Realm, force, troops
from tests.campaign.test_plunder import UNFED


def advice(**items):
    soldiers = troops(10, kit='armour="mail"')
    realm = Realm(force(1, "legion", 1, soldiers, **items), rules=UNFED)
    (outcome,) = realm.turn("MOVE 1 fly E")
    return outcome.message


def test_it_names_possessions_and_never_what_soldiers_wear():
    assert "2,600 to lift, 2,400 of lift: leave 5 food," in advice(pegasus=6, food=20)
    assert "1,800 to lift, 1,600 of lift: shed 200 of weight," in advice(pegasus=4)
