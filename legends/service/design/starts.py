"""The first texts of a new scenario: a blank map, a generated world, a picture, or one we ship."""

import io
import secrets
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from legends.common import limits
from legends.common.bundled import bundled
from legends.common.faults import RequestError
from legends.common.prose import listing, one_line
from legends.formats.world.writer import write_world
from legends.service.design.folder import ScenarioFolder, Texts, scenario_base
from legends.world.map import Map
from legends.world.world import Player, World

_MOST_PLAYERS = 1_000
_MOST_PIXELS = 25_000_000
# The colours that people draw each terrain in.
_COLOURS = {
    "sea": ["#2050c0", "#0000ff", "#60a8e0", "#b8dcf0", "#102860"],
    "plains": ["#a8d070", "#d0e8b0", "#00ff00", "#70c050"],
    "desert": ["#f0d890", "#ffff00"],
    "forest": ["#207030", "#008000", "#104018"],
    "tundra": ["#ffffff", "#e0e4e8"],
    "hills": ["#a07840", "#804000", "#e08830"],
    "swamp": ["#507868", "#606830"],
    "mountains": ["#808080", "#484040", "#000000"],
}


class Start(Struct, rename={"source": "from"}):
    source: str
    name: str = ""
    width: int = 20
    height: int = 15
    players: int = 2
    seed: int | None = None
    picture: bytes = b""


def shipped() -> dict[str, Path]:
    scenarios = sorted(bundled("templates/scenarios").iterdir())
    return {each.name: each for each in (bundled("templates/starter"), *scenarios)}


def first_texts(start: Start) -> Texts:
    name = one_line(start.name)[: limits.NAME_LENGTH].strip() or "A new world"
    if start.source == "generated":
        return _generated(name, start)
    if start.source in shipped() and (texts := ScenarioFolder(shipped()[start.source]).read()):
        return texts
    if start.source not in (own := ("blank", "picture")):
        raise RequestError(f"Start from {listing([*own, 'generated', *shipped()], 'or')}.")
    if not all(1 <= side <= limits.MAP_SIDE for side in (start.width, start.height)):
        raise RequestError(f"A map has 1 to {limits.MAP_SIDE:,} provinces a side.")
    if not 1 <= start.players <= _MOST_PLAYERS:
        raise RequestError(f"Give 1 to {_MOST_PLAYERS:,} players.")
    plains = scenario_base().terrain["plains"].letter * start.width
    rows = [plains] * start.height if start.source == "blank" else _traced(start)
    players = {n: Player(n, f"Player {n}") for n in range(1, start.players + 1)}
    world = World(name, 0, Map(start.width, len(rows), list(rows)), players=players)
    return Texts(write_world(world, scenario_base()).decode(), "")


def _generated(name: str, start: Start) -> Texts:
    """The seed is left out, since a game's dice must not follow from a file that others hold."""
    from legends.worldgen.generate import campaign_rules, generate_world

    rules = campaign_rules(start.players, None)
    seed = secrets.randbits(63) if start.seed is None else start.seed
    world = replace(
        generate_world(name, start.players, None, seed, rules), seed=None, id_block=None
    )
    share = rules.campaign.victory_share
    own = f"[campaign]\nvictory_share = {share}\n" * (
        share != scenario_base().campaign.victory_share
    )
    return Texts(write_world(world, rules).decode(), own)


def _traced(start: Start) -> Sequence[str]:
    """Each province has the terrain of the colour that most of it has. What is clear is sea."""
    from PIL import Image, ImageColor, ImageFilter, ImageOps

    colours = [(name, colour) for name, each in _COLOURS.items() for colour in each]
    try:
        with Image.open(
            io.BytesIO(start.picture), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"]
        ) as file:
            if file.width * file.height > _MOST_PIXELS:
                raise RequestError(f"That picture has over {_MOST_PIXELS:,} pixels. Shrink it.")
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise RequestError("That is no picture that can be read. Give a PNG or a JPEG.") from None
    height = min(max(round(start.width * picture.height / picture.width), 1), limits.MAP_SIDE)
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, colours[0][1]), picture)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for _, colour in colours for part in ImageColor.getrgb(colour)])
    fine = flat.convert("RGB").resize((3 * start.width, 3 * height), Image.Resampling.NEAREST)
    found = fine.quantize(palette=palette, dither=Image.Dither.NONE).filter(
        ImageFilter.ModeFilter(3)
    )
    cells = found.resize((start.width, height), Image.Resampling.NEAREST).tobytes()
    letters = "".join(scenario_base().terrain[colours[cell][0]].letter for cell in cells)
    return [letters[at : at + start.width] for at in range(0, len(letters), start.width)]
