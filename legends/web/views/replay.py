"""A battle round by round: where everyone stood, who struck whom, and the log's words."""

from typing import Any

from legends.battle.log.deeds import Casting, Deed, Healing, Note, Roll, Step, Strike
from legends.battle.log.record import Battle
from legends.present.battle.field import VEIL, key, token, token_note
from legends.present.battle.log import log_rows
from legends.present.battle.section import fighter_numbers
from legends.present.blocks import Band, Row
from legends.world.places import Place

Data = dict[str, Any]


def replay(battle: Battle) -> Data:
    numbers = fighter_numbers(battle)
    field = _Field(battle)
    logs: list[list[Row]] = []  # a band heads each round in which anything happened
    for row in log_rows(battle):
        if isinstance(row, Band):
            logs.append([])
        else:
            logs[-1].append(row)
    scenes = {scene.round: scene.marks for scene in battle.scenes}
    frames, has_hidden = [], False
    for number, deeds in enumerate([battle.prelude, *battle.rounds]):
        blows = [blow for deed in deeds if (blow := field.follow(deed))]
        if number in scenes:  # a scene is the record itself
            field.places = {mark.who: mark.place for mark in scenes[number]}
            field.hidden = {mark.who for mark in scenes[number] if mark.hidden}
        title = f"Round {number}" if number else "Before the battle"
        marks = {
            who: (place, field.left[who], who in field.hidden)
            for who, place in field.places.items()
        }
        has_hidden |= not field.hidden.isdisjoint(field.places)
        log = logs.pop(0) if deeds and logs else []
        frames.append({"title": title, "marks": marks, "blows": blows, "log": log})
    fighters = [
        {"id": f.id, "label": f.label, "whole": f.heads * f.hit_points}
        | {"shapes": token(f.side, str(numbers.get(f.id, "")), is_company=f.is_company)}
        for f in battle.fighters
    ]
    return {
        "fighters": fighters,
        "frames": frames,
        "veil": VEIL,
        "key": list(key(battle, has_hidden=has_hidden)),
        "note": token_note(battle, numbers),
    }


class _Field:
    def __init__(self, battle: Battle) -> None:
        self.places = {each.id: each.start for each in battle.fighters if each.start}
        self.left = {each.id: each.heads * each.hit_points for each in battle.fighters}
        self.hidden: set[str] = set()

    def follow(self, deed: Deed) -> tuple[Place, Place, str] | None:
        """Gives the line of any blow or spell, and its kind."""
        aimed = isinstance(deed, Strike | Casting | Healing)
        whom = getattr(deed, "target", "") if aimed else deed.who
        if hasattr(deed, "left") and not (isinstance(deed, Strike) and not deed.hit):
            self.left[whom] = deed.left
        if isinstance(deed, Step):
            self.places[deed.who] = deed.place
        elif isinstance(deed, Roll) and deed.path and deed.succeeded and deed.kind != "spot":
            self.places[deed.who] = deed.path[-1]
        elif isinstance(deed, Note):
            self._note(deed)
        if not (aimed and deed.who in self.places and whom in self.places):
            return None
        kind = ("hit" if deed.hit else "miss") if isinstance(deed, Strike) else "spell"
        return self.places[deed.who], self.places[whom], kind

    def _note(self, note: Note) -> None:
        self.places[note.who] = note.place
        if note.change in ("leaves", "falls"):
            del self.places[note.who]
        elif note.change == "hides":
            self.hidden.add(note.who)
        elif note.change == "appears":
            self.hidden.discard(note.who)
