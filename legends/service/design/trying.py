"""Tries a sound draft on the real engine: its first reports, one event, or a whole game."""

import logging
import threading
from collections import defaultdict
from itertools import cycle
from random import Random
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from legends.autoplay.memory import Memory
from legends.autoplay.styles import PLAYED
from legends.autoplay.writing import write_orders
from legends.common.faults import InputError, LegendsError, RequestError, worded
from legends.engine.record import Result, TurnRecord
from legends.engine.state import Turn
from legends.engine.story.happening import Happening, end_story
from legends.engine.story.triggers import Finder, area
from legends.engine.turn import opening, resolve
from legends.engine.victory.standings import standings
from legends.engine.view import Views
from legends.language.scanner import read_order_file
from legends.pdf.report import report_pdf
from legends.present.blocks import Masthead, Report
from legends.present.briefing import Briefing
from legends.present.map.key import map_section
from legends.present.map.scene import Scene
from legends.present.player_report import player_report
from legends.service.design.checking import Checked
from legends.world.rules.rule_set import in_own_words
from legends.world.story import Event
from legends.world.world import World

MOST_TURNS = 200
_USUAL_TURNS = 30  # where the rules set no end


def opened(checked: Checked, seed: int = 1) -> TurnRecord:
    """Turn 0 of a game of it."""
    if checked.world is None:
        on_page = "\n".join(["Mend these faults first:", *checked.faults_in_words()])
        raise LegendsError(worded(str(InputError(checked.lines)), page=on_page))
    world, events = opening(replace(checked.world, seed=seed), checked.rules)
    return TurnRecord(world, checked.rules, events)


def first_result(record: TurnRecord, player: int) -> Result:
    _check_player(record.world, player)
    return Views(record).result(player)


@in_own_words
def first_report(result: Result) -> bytes:
    briefing = Briefing(result)
    return report_pdf(player_report(briefing), briefing.scene)


@in_own_words
def map_pdf(record: TurnRecord) -> bytes:
    name, scene = record.world.name, Scene(record.world, record.rules, (), ())
    report = Report(Masthead(name, "The whole map, for the GM"), [name], [], [map_section(scene)])
    return report_pdf(report, scene)


def _check_player(world: World, player: int) -> None:
    if player not in world.players:
        raise RequestError(f"There is no player {player}.")


class Told(Struct):
    player: int
    label: str
    lines: list[str]


class EventTrial(NamedTuple):
    finder: str | None
    told: list[Told]
    gm: list[str]


@in_own_words
def try_event(record: TurnRecord, index: int, player: int | None) -> EventTrial:
    """Plays that event's steps in turn 1, as if its time had come."""
    turn = Turn(record.world, record.rules)
    world, event = turn.world, turn.world.events[index]
    finders = [_finder(world, event, player)] if event.when.has_finder else []
    happening = Happening(turn, event, finders)
    for step in event.steps:
        happening.play(step)
    if world.winners:
        end_story(turn)
    told = [
        Told(each.id, each.label, [str(n.message) for n in turn.events.notices.get(each.id, ())])
        for each in world.players.values()
    ]
    gm = [fact.words() for fact in turn.events.facts]
    return EventTrial(finders[0].force.label if finders else None, told, gm)


def _finder(world: World, event: Event, player: int | None) -> Finder:
    """The force that the event names, or the player's largest, put where the event happens."""
    when = event.when
    force = world.forces.get(when.force or 0)
    player = (force and force.owner) or when.player or player or min(world.players, default=0)
    _check_player(world, player)
    own = [each for each in world.forces.values() if each.owner == player]
    force = force or max(own, key=lambda each: (not each.is_town, each.heads), default=None)
    if force is None:
        raise RequestError(f"Player {player} has no force to set it off with. Place one.")
    fallen = world.forces.get(when.falls or 0)
    places = area(world, when.where) if when.where else {(fallen or force).place}
    force.place = force.place if force.place in places else min(places)
    if when.holds:
        force.items[when.holds] = max(when.count, force.items.get(when.holds, 0))
    return Finder(player, force)


class Score(Struct):
    label: str
    score: int


class Happened(Struct):
    name: str
    turns: list[int]


class Progress(Struct):
    running: bool = False
    turn: int = 0
    last: int = 0
    winners: list[str] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    happened: list[Happened] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    error: str | None = None


class Trial:
    """Autoplayers play it out on a thread of their own."""

    def __init__(self, record: TurnRecord, turns: int | None) -> None:
        turns = turns or record.rules.campaign.last_turn - record.world.turn
        turns = min(turns if turns > 0 else _USUAL_TURNS, MOST_TURNS)
        self.progress = Progress(True, record.world.turn, record.world.turn + turns)
        self._stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, args=[record], daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self, record: TurnRecord) -> None:
        error = None
        try:
            self._play(record)
        except Exception:  # or the page would wait for ever
            logging.getLogger(__name__).exception("The trial failed.")
            error = f"The trial failed in turn {self.progress.turn + 1}. The server's log says why."
        self.progress = replace(self.progress, running=False, error=error)

    def _play(self, record: TurnRecord) -> None:
        world, rules, last = record.world, record.rules, self.progress.last
        memories: dict[int, Memory] = defaultdict(Memory)
        turns: dict[str, list[int]] = {event.name: [] for event in world.events}
        # Dealt by the seed, or a style's strength would pass for a seat's.
        styles = dict(zip(world.players, cycle(Random(world.seed).sample(PLAYED, len(PLAYED)))))
        while world.turn < last and not world.winners and not self._stopped.is_set():
            views, orders = Views(record), {}
            for player in world.players:
                text = write_orders(views.result(player), styles[player], memories[player])
                orders[player] = read_order_file(text, "autoplay").sections[0].lines
            world, events = resolve(world, orders, rules)
            record = TurnRecord(world, rules, events)
            for event in world.events:
                turns[event.name] += [world.turn] * (event.happened == world.turn)
            self.progress = Progress(
                True,
                world.turn,
                last,
                [world.side_name(side) for side in world.winners],
                [Score(each.name, each.score) for each in standings(world, rules).sides],
                [Happened(name, [*when]) for name, when in turns.items() if when],
                [name for name, when in turns.items() if not when],
            )
