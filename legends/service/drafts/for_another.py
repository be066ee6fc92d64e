"""Stores orders that the GM types for a player, as `legends submit` would store a file."""

from dataclasses import replace

from legends.service.club.redaction import screen_section
from legends.service.drafts.typed import read_for
from legends.service.folder.waiting_orders import waiting
from legends.service.game import Game
from legends.service.orders.handing_in import store_batch
from legends.service.orders.order_files import Batch
from legends.service.orders.readiness import refuse_if_over


def hand_in_typed(game: Game, player: int, text: str) -> str:
    """Gives any warnings, and then the receipt."""
    with waiting(game.folder), game.lock("submit"):
        refuse_if_over(game)
        view = game.present_result(player).world
        typed = read_for(text.replace("\r\n", "\n"), view)
        kept = screen_section(game, typed.section, typed.text, quick=True)
        file = replace(typed.file, name="the GM's page", text=kept)
        file.warnings = typed.warnings_in(view)
        batch = Batch([file], [])
        return "\n".join([*batch.warnings, *store_batch(game, batch, foresee=True)])
