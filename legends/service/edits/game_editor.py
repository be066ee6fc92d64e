"""The editor's draft of a running game, and the edit that it comes to."""

from legends.common.faults import LegendsError
from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.service.design.editor import JOURNAL, ConflictError, Editor
from legends.service.design.folder import Texts
from legends.service.edits.editing import Edited, edit, edit_by
from legends.service.edits.exporting import export
from legends.service.edits.merging import merge_worlds
from legends.service.edits.plain_changes import plain_changes
from legends.service.edits.proposals import Proposal, misfits_under
from legends.service.game import Game
from legends.world.rules.rule_set import Rules
from legends.world.world import World


class _Present:
    """The draft's rules hold only what is to differ from those in force."""

    def __init__(self, game: Game) -> None:
        self.game, self.base = game, game.rules()

    def read(self) -> Texts:
        with self.game.at_one_instant():
            self.base = self.game.rules()
            return Texts(export(self.game).decode(), "")


class GameEditor(Editor):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.left_out: list[str] = []  # of the last edit that was worked out
        super().__init__(game.folder / JOURNAL, _Present(game))

    @property
    def state(self) -> str:
        """Of both draft and game. What the GM has read holds only while this is the same."""
        self.catch_up()
        return f"{self.revision}-{self.game.present().id}"

    def preview(self) -> Edited:
        """Of the draft's changes or, if it has none, of taking back those that are stored."""
        if self.is_unsaved:
            return edit_by(self.game, self._proposal, dry=True)
        return edit(self.game, None, None, dry=True)

    def store(self, state: str, tell: str) -> Edited:
        """Does what `preview` gave in that state."""
        with self.game.lock("edit"):
            self._expect(state)
            if self.is_unsaved:
                edited = edit_by(self.game, self._proposal, tell)
            else:
                edited = edit(self.game, None, None, tell)
        self.revert()
        return edited

    def discard(self, state: str) -> None:
        self._expect(state)
        self.revert()

    def _expect(self, state: str) -> None:
        if state != self.state:
            raise ConflictError(
                "The game or your changes are not as this page shows them, so that was not done. "
                "Load the page again."
            )

    def _proposal(self, present: World, in_force: Rules) -> Proposal:
        """Where the game has changed the same thing since the draft began, the game's stands."""
        rules = read_rules(self.draft.rules_text(), "the rules", in_force)
        behind = read_world(self.opened.world.encode(), "the world", in_force)
        wanted = read_world(self.draft.world_text().encode(), "the world", rules)
        if (wanted.map.width, wanted.map.height) != (behind.map.width, behind.map.height):
            raise LegendsError("Players' orders rely on the map's size. Undo the resizing.")
        if wanted.seed is None:
            wanted.seed = behind.seed
        world, self.left_out = merge_worlds(
            behind, wanted, present, lambda old, new: plain_changes(old, new, rules)
        )
        if behind != present and (misfits := misfits_under(world, rules)):
            why = "Your changes do not fit with what has happened in the game meanwhile:"
            raise LegendsError("\n".join([why, *misfits]))
        return world, rules, []

    def _source_digests(self) -> dict[str, str]:
        return {"the game": str(self.game.present().id)}
