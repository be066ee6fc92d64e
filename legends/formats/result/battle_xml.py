"""A battle as XML, with every number that a reviewer needs to redo it."""

from functools import partial

from lxml.etree import Element, SubElement

from legends.battle.log.deeds import Casting, Deed, Harm, Healing, Note, Roll, Splinch, Step, Strike
from legends.battle.log.record import Battle, Combatant
from legends.battle.log.story import headline, story
from legends.common.prose import plain
from legends.formats.elements import Output, Recent, add, new_element, put, set_attributes
from legends.world.places import Place, at

_SCENES = ("start", "turning-point", "end")
_ROUNDS = Recent(128, depth=2)


def battle_element(battle: Battle, output: Output) -> Element:
    """Give it the battle as its reader may know it: see `as_seen_by`."""
    x, y = battle.place
    root = put(new_element("battle"), x=x, y=y, ground=battle.ground, weather=battle.weather)
    put(root, rounds=len(battle.rounds), timed_out=battle.timed_out or "false")
    put(root, wall=battle.wall or None)
    for line in (headline(battle), *story(battle)):
        add(root, "story", line)
    for s in battle.sides:
        foes, players = " ".join(map(str, s.foes)), " ".join(map(str, s.players))
        _add(root, "side", number=s.number, name=s.name, foes=foes, attacked=s.attacked,
             result=s.result, held=s.held, players=players or None,
             glimpsed=s.glimpsed or None)  # fmt: skip
    field = _add(root, "field", width=len(battle.rows[0]), height=len(battle.rows))
    for row in battle.rows:
        add(field, "squares", row)
    for ward in battle.wards:
        _add(field, "ward", ward)
    for fighter in battle.fighters:
        _fighter(root, fighter)
    if battle.prelude:
        _deeds(add(root, "prelude"), battle.prelude)
    for number, deeds in enumerate(battle.rounds, 1):
        output.add(root, _ROUNDS.written((number, deeds), partial(_round, number, deeds)))
    for name, scene in zip(_SCENES, battle.scenes, strict=False):
        element = _add(root, "scene", name=name, round=scene.round)
        for mark in scene.marks:
            hidden = mark.hidden or None
            _add(element, "mark", mark.place, who=mark.who, heads=mark.heads, hidden=hidden)
    for q in battle.sequels:
        _add(root, "sequel", q.place, kind=q.kind, side=q.side, force=q.force, owner=q.owner,
             name=q.name, owner_name=q.owner_name)  # fmt: skip
    return root


def _fighter(root: Element, f: Combatant) -> None:
    least, most = f.damage_range or (None, None)
    element = _add(
        root, "fighter", f.start, id=f.id, side=f.side, move_type=f.move_type, mov=f.mov,
        name=f.name, owner=f.owner, force=f.force, race=f.race, heads=f.heads,
        hit_points=f.hit_points, weapon=f.weapon, armour=f.armour, mount=f.mount, ship=f.ship,
        least=least, most=most, stance=f.tactics.stance if f.tactics else None, fate=f.fate,
        killed=f.killed, left=f.left, retreat=f.tactics.retreat if f.tactics else None,
        risk=(f.tactics.risk or None) if f.tactics else None, shown=None if f.shown else False,
        struck=f.struck or None, targeted=f.targeted or None,
    )  # fmt: skip
    for tag, terms in (("attack", f.attack), ("defence", f.defence)):
        for name, value in terms.items():
            _add(element, tag, name=name, value=value)
    for kind, count in f.lost.items():
        _add(element, "lost", kind=kind, count=count)
    for injury in f.injuries:
        _add(element, "injured", part=injury.part, kind=injury.kind, turns=injury.turns or None)


def _round(number: int, deeds: list[Deed], root: Element) -> None:
    _deeds(add(root, "round", number=number), deeds)


def _deeds(parent: Element, deeds: list[Deed]) -> None:
    for d in deeds:
        match d:
            case Step():
                _add(parent, "step", d.place, who=d.who, terrain=d.terrain, cost=plain(d.cost),
                     warded=d.warded or None, climbing=d.climbing or None)  # fmt: skip
            case Strike():
                _add(parent, "strike", who=d.who, target=d.target, special=d.special, av=d.av,
                     dv=d.dv, hit=d.hit, roll=d.roll, modifier=d.modifier, armour=d.armour,
                     protection=d.protection, damage=d.damage, av_roll=d.av_roll,
                     surprise=d.surprise or None, blows=d.blows, cancelled=d.cancelled or None,
                     dealt=d.dealt, left=d.left, numbers=d.numbers or None)  # fmt: skip
            case Casting():
                _add(parent, "cast", who=d.who, target=d.target, spell=d.spell, element=d.element,
                     power=d.power, resistance=d.resistance, damage=d.damage, heads=d.heads,
                     left=d.left)  # fmt: skip
            case Healing():
                _add(parent, "heal", who=d.who, target=d.target, spell=d.spell, element=d.element,
                     power=d.power, healed=d.healed, left=d.left)  # fmt: skip
            case Harm():
                _add(parent, "hazard", who=d.who, kind=d.hazard, element=d.element, power=d.power,
                     resistance=d.resistance, damage=d.damage, heads=d.heads,
                     left=d.left)  # fmt: skip
            case Roll():
                _add(parent, d.kind, who=d.who, roll=d.roll, needs=d.needs, outcome=d.outcome,
                     purpose=d.purpose, skill=d.skill, factor=plain(d.factor), target=d.target,
                     path=" ".join(map(at, d.path)) or None, close=d.close or None)  # fmt: skip
            case Splinch():
                _add(parent, "splinch", who=d.who, into=d.into, part=d.part, kind=d.kind,
                     damage=d.damage, left=d.left)  # fmt: skip
            case Note():
                _add(parent, "note", d.place, who=d.who, change=d.change)


def _add(parent: Element, tag: str, place: Place | None = None, /, **values: object) -> Element:
    """A battle's log writes out what is false, and ends an element with its place."""
    if place:
        values["x"], values["y"] = place
    return set_attributes(SubElement(parent, tag), values, "false")
