"""The goals that a story states, as one player may know them, and how far each has come."""

from legends.common.prose import counted, several
from legends.engine.record import StatedGoal, StatedLesson
from legends.engine.victory.endings import known_terms
from legends.world.story import End, Event, Tell, holding
from legends.world.world import Side, World


def stated_goals(world: World, player: int | None) -> list[StatedGoal]:
    """With no player, they are all given, for the GM."""
    side = None if player is None else world.side(player)
    return [
        _stated(world, event, player, side)
        for event in world.events
        if event.goal and (player is None or event.when.player in (None, player))
        if side is None or _is_shown(world, event, side)
    ]


def stated_lessons(world: World, player: int) -> list[StatedLesson]:
    """Each is shown when its goal is."""
    side, lessons = world.side(player), []
    for event in world.events:
        if event.lesson and event.when.player in (None, player):
            stated = StatedLesson()
            if _is_shown(world, event, side):
                goal = _stated(world, event, player, side)
                done_in = event.happened if goal.state == "done" else 0
                stated = StatedLesson(goal.state, event.name, goal.text, event.lesson, done_in)
            lessons.append(stated)
    return lessons


def _is_shown(world: World, event: Event, side: Side) -> bool:
    return not event.when.after or _knows_of(world, event.when.after, side)


def _stated(world: World, event: Event, player: int | None, side: Side | None) -> StatedGoal:
    goal, when = event.goal, event.when
    assert goal
    text = " ".join(goal.text.split())
    if player is None and when.player is not None:
        text = f"For {world.owner_label(when.player)}: {text}"
    finders = [each for each in event.finders if side in (None, each)]
    if finders and not event.repeat and (side or not event.each_side):
        names = "" if side else " by " + ", ".join(map(world.side_name, finders))
        return StatedGoal(text, "done", f"Done{names}.")
    stoppers = [when.unless or "", "" if event.repeat or event.each_side else event.name]
    if world.winners or any(
        _knows_of(world, name, None if goal.public else side) for name in stoppers
    ):
        return StatedGoal(text, "closed", "It can no longer be done.")
    # A count stops when its event does, even for a side that has not heard why.
    held = {} if any(_knows_of(world, name, None) for name in stoppers) else event.held
    words = [f"It counts from turn {when.turn}."] * (when.turn > world.turn + 1)
    words += _turns(world, event, held, side) if when.turns > 1 else []
    briefing = "" if player is None else world.players[player].description
    foe, item, where = known_terms(world, when, f"{text} {briefing}")
    if item and when.count > 1 and side:
        own = [f for f in world.forces.values() if f.owner == player]
        own = [force for force in own if when.force in (None, force.id)]
        most = min(when.count, max((holding(force, item) for force in own), default=0))
        words.append(f"You have {most:,} of {counted(when.count, item)} in one force.")
    wins = any(isinstance(s, End) and s.winner == "side" and not s.secret for s in event.steps)
    count = when.count if item else 0
    return StatedGoal(text, "open", " ".join(words), wins, foe, item, count, where)


def _turns(world: World, event: Event, held: dict[Side, int], side: Side | None) -> list[str]:
    assert event.goal
    needed, sides = event.when.turns, world.members()
    counts = {each: n for each, n in held.items() if each in sides and each not in event.sides}
    if side:
        counts = {side: 0} | {s: n for s, n in counts.items() if event.goal.public or s == side}
    if len(counts) > 1:
        counts = {each: n for each, n in counts.items() if n}
    return [
        f"{'You' if each == side else world.side_name(each)}: "
        + f"{event.goal.progress} {min(n, needed)} of {several(needed, 'turn')}.".lstrip()
        for each, n in sorted(counts.items(), key=lambda pair: (-pair[1], world.side_name(pair[0])))
    ]


def _knows_of(world: World, name: str, side: Side | None) -> bool:
    """Whether that event has happened, and the side, if one is given, did it or was told."""
    event = next((each for each in world.events if each.name.casefold() == name.casefold()), None)
    if not (event and event.happened):
        return False
    is_public = any(isinstance(step, Tell) and step.to == "everyone" for step in event.steps)
    return side is None or is_public or side in event.finders or side in event.heard
