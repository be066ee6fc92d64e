import pytest
from msgspec import Struct

from legends.engine.events import Events
from legends.engine.record import Header, TurnRecord
from legends.engine.secrecy import ALLIED, FOREIGN, OWN, Lens
from legends.engine.sight import Lookout, look_around
from legends.engine.view import Views
from legends.formats.world.reader import world_from
from legends.formats.world.writer import write_world
from legends.formats.xml_file import parse
from legends.world.force import Force
from legends.world.world import World
from tests.world.full import full_world
from tests.world.test_fields import RULES, fields_set


def views(world):
    return Views(TurnRecord(world=world, rules=RULES, events=Events(), header=Header()))


def names(*lists):
    pairs = (pair for listed in lists for pair in listed.items())
    return {f"{kind.__name__}.{name}" for kind, shown in pairs for name in shown.split()}


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("player", [1, 2])
def test_a_view_holds_only_listed_fields_and_its_xml_keeps_them(player, over):
    world = full_world()
    world.winners = world.winners if over else ()
    world.forces[7] = Force(7, "legion", 0, "Outlaws", (1, 1))
    look_around(world, RULES)
    view = views(world).view(player)
    assert fields_set(view).keys() <= names(OWN, ALLIED, FOREIGN)
    others = [force for force in view.forces.values() if force.owner != player]
    assert others
    shown = {name for name in fields_set(others) if name.startswith("Force.")}
    assert shown - names(FOREIGN) <= {"Force.size", "Force.characters"}  # the player's own
    assert world_from(parse(write_world(view, RULES), "view.xml"), RULES, player) == view


def test_a_field_is_secret_until_it_is_listed():
    lens = Lens({Chest: "coins", Coin: "face"})
    assert lens(Chest({1: [Coin("king", True)]}, "key")) == Chest({1: [Coin("king")]})
    with pytest.raises(TypeError, match="List the fields of Coin"):
        Lens({Chest: "coins"})


def test_sight_is_shared_by_its_own_question(monkeypatch):
    world = full_world()
    world.forces[7] = Force(7, "legion", 1, "Scouts", (9, 1))
    assert world.forces[7] not in Lookout(world, RULES).in_sight("player-2")
    monkeypatch.setattr(World, "shares_sight", lambda *_: True)
    assert world.forces[7] in Lookout(world, RULES).in_sight("player-2")


class Coin(Struct):
    face: str
    forged: bool = False


class Chest(Struct):
    coins: dict[int, list[Coin]]
    key: str = ""
