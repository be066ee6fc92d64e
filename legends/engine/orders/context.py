"""What an order runs with: the turn, the player, what they may name, and the line's outcome."""

from dataclasses import dataclass

from msgspec.structs import replace

from legends.common.prose import several
from legends.engine.events import Outcome
from legends.engine.facts.dealings import GuestMoved
from legends.engine.facts.fact import Named
from legends.engine.movement.pace import hindrance
from legends.engine.state import Turn
from legends.engine.wording import cure_by, tense
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import Place


@dataclass
class Formed:
    """What NEW1, NEW2 and so on stand for."""

    line: int
    waiting: bool = False
    force: Force | None = None


class Context:
    def __init__(self, turn: Turn, player: int) -> None:
        self.turn, self.player = turn, player
        self.world, self.rules = turn.world, turn.rules
        self.outcome = Outcome(0, "")  # of the line in hand
        self.formed: dict[str, Formed] = {}
        self.aliases: dict[int, str] = {}  # by the line that makes each
        self.founded: dict[Place, Force] = {}  # this turn's towns, which no survey has yet
        self.ceded: set[int] = set()  # forces and characters on their way to another player
        self._actions: dict[int, int] = {}
        self._stuck: dict[int, list[tuple[Outcome, int]]] = {}  # warnings not yet mended

    def find_force(self, ref: Ref) -> Force | None:
        """Whoever owns it: so take care that no message tells whether it was found."""
        if isinstance(ref, str):
            formed = self.formed.get(ref)
            return formed.force if formed and formed.line < self.outcome.line else None
        return None if ref in self.turn.new_ids else self.world.forces.get(ref)

    def owns(self, thing: Force | Character) -> bool:
        return thing.owner == self.player and thing.id not in self.ceded

    def may_trade(self, force: Force) -> bool:
        return force.id not in self.ceded and self.world.may_trade(force.owner, self.player)

    def find_own(self, ref: Ref) -> Force | Character | None:
        thing: Force | Character | None = self.find_force(ref)
        if thing is None and isinstance(ref, int) and ref not in self.turn.new_ids:
            home = self.turn.homes.get(ref)
            thing = home.characters[ref] if home else None
        return thing if thing and self.owns(thing) else None

    def own(self, ref: Ref) -> Force | Character:
        if thing := self.find_own(ref):
            return thing
        raise self._not_yours(ref, "force or character")

    def force(self, ref: Ref) -> Force:
        if isinstance(force := self.find_own(ref), Force):
            return force
        raise self._not_yours(ref, "force")

    def character(self, number: int) -> Character:
        if isinstance(character := self.find_own(number), Character):
            return character
        raise self._not_yours(number, "character")

    def check_player(self, number: int) -> None:
        """A forecast cannot tell a player who is not yet met from one who does not exist."""
        if number in self.world.players:
            return
        if not self.turn.is_forecast:
            raise Refusal(Reason.NO_RECEIVER, f"There is no player {number}. Check the number.")
        self.outcome.uncertain = True
        self.warn(f"You have not met player {number}. Check the number.")

    def own_town_at(self, place: Place) -> Force | None:
        """Even one that a line above has founded."""
        province = self.turn.survey.at(place)
        known = (self.find_own(town.id) for town in (province.towns if province else ()))
        towns = (*known, self.founded.get(place))
        return next((town for town in towns if isinstance(town, Force) and self.owns(town)), None)

    def home(self, thing: Force | Character) -> Force:
        return thing if isinstance(thing, Force) else self.turn.homes[thing.id]

    def actor(self, number: int, actions: int) -> Character:
        """A living character with that many actions left. `spend` them if the line goes ahead."""
        character = self.character(number)
        if character.dead:
            raise Refusal(Reason.DEAD, f"{character.label} is dead. Name a living character.")
        left = self.rules.magic.actions - self._actions.get(number, 0)
        if left < actions:
            raise Refusal(
                Reason.NO_ACTIONS,
                f"{character.label} has {left} of {self.rules.magic.actions} actions left, and "
                f"this takes {several(actions, 'action')}. Drop an earlier line, or wait a turn.",
            )
        return character

    def spend(self, character: Character, actions: int) -> None:
        self._actions[character.id] = self._actions.get(character.id, 0) + actions

    def name_new(self, force: Force) -> str:
        """Gives the line's NEW name to the force that it has made."""
        alias = self.aliases[self.outcome.line]
        self.formed[alias].force, self.outcome.made = force, force.id
        return alias

    def ref(self, force: Force) -> Ref:
        """What the next line would call that force."""
        return next((alias for alias, each in self.formed.items() if each.force is force), force.id)

    def named(self, thing: Force | Character) -> Named:
        """Another player's goes by the name that it had when the step began."""
        if thing.owner == self.player:
            return Named.of(thing)
        return Named(thing.id, self.turn.old_names.get(thing.id, thing.name))

    def label(self, thing: Force | Character) -> str:
        return thing.label if thing.owner == self.player else str(self.named(thing))

    def relocate(self, character: Character, force: Force) -> None:
        """Moves a character of this player's, and tells any other player who loses or gains it."""
        home = self.home(character)
        for host in home, force:
            if host.owner != self.player and home is not force:
                guest, owner = Named.of(character), self.turn.who(self.player)
                self.turn.tell(host.owner, GuestMoved(guest, owner, self.named(host), host is home))
        self.turn.relocate(character, force)

    def done(self, message: str, shortfall: str | None = None) -> None:
        if shortfall:
            self.outcome.end("partial", Reason.SHORT, f"{message} {shortfall}")
        else:
            self.outcome.end("done", None, message)

    def warn(self, warning: str) -> None:
        self.outcome.warnings.append(warning)

    def warn_if_stuck(self, *forces: Force) -> None:
        for force in {force.id: force for force in forces if self.owns(force)}.values():
            seen = self.as_seen(force) if self._has_guests(force) else force
            if seen.is_empty and force.kind in ("legion", "fleet"):
                is_now = tense("is now", "will be")
                self.warn(f"{force.label} {is_now} empty. If it stays so, it is disbanded.")
            elif why := hindrance(seen, self.rules):
                self.warn(f"{force.label} cannot move as it now stands: {why}.")
            else:
                for outcome, index in self._stuck.pop(force.id, ()):
                    # A line after the march comes too late for a force that was to set out.
                    if outcome.when == self.outcome.when or force.id not in self.turn.marches:
                        outcome.mend(index, self.outcome.line)
                continue
            index = len(self.outcome.warnings) - 1
            self._stuck.setdefault(force.id, []).append((self.outcome, index))

    def as_seen(self, force: Force) -> Force:
        """With its guests as they stood when the step began."""
        own = {n: each for n, each in force.characters.items() if each.owner == self.player}
        guests = {guest.id: guest for guest in self.turn.guests.get(force.id, ())}
        return replace(force, characters=own | guests)

    def why_no_force(self, alias: str) -> str:
        formed = self.formed.get(alias)
        if formed is None or formed.line >= self.outcome.line:
            line = cure_by("L1 line", "line")
            return f"{alias} stands for no force: put the {line} that makes it above this one."
        why = f"{cure_by('its L1 on line', 'line')} {formed.line} {tense('failed', 'will fail')}"
        if self.rules.campaign.shortcuts or self.rules.campaign.towns:  # not only L1 makes one
            why = f"line {formed.line} {tense('made', 'will make')} none"
        return f"{alias} stands for no force, as {why}. Mend that."

    def _has_guests(self, force: Force) -> bool:
        """Now, or when the step began."""
        for character in force.characters.values():
            if character.owner != self.player:
                return True
        return force.id in self.turn.guests

    def _not_yours(self, ref: Ref, kind: str) -> Refusal:
        if isinstance(ref, str) and not self.find_force(ref):
            return Refusal(Reason.NOT_YOURS, self.why_no_force(ref))
        cure = "Check the id against your report."
        if other := self.find_own(ref):
            cure = f"{other.label} is a {'force' if isinstance(other, Force) else 'character'}."
        return Refusal(Reason.NOT_YOURS, f"You have no {kind} {ref}. {cure}", sure=True)
