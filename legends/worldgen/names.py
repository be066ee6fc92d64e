"""Names that can be read aloud. No two realms, towns, characters or factions share one."""

from collections.abc import Iterator
from itertools import cycle

from legends.worldgen.dice import Dice


def _words(text: str) -> list[str]:
    return text.split()


_STEMS = _words("""
    Alder Amber Apple Ash Aspen Badger Barley Beacon Beech Bell Birch Black Bramble Bright Broad
    Candle Cedar Chalk Cinder Clay Clover Cold Copper Crane Crow Dawn Deep Dove Dun Dusk Eagle
    Elder Elm Ember Ever Fair Falcon Fallow Fern Flint Fox Frost Gale Glen Gold Gorse Green Grey
    Hare Harrow Hart Hawk Hazel Heather Heron High Holly Honey Ivy Kings Lark Linden Long Maple
    Marl Mill Mist Moon Moss Nettle Oak Otter Owl Pine Queens Rain Raven Red Reed Rook Rose Rowan
    Rush Rye Sable Sedge Silver Slate Sorrel Star Stone Storm Summer Swan Tansy Thistle Thorn
    Wheat White Willow Winter Wolf Wren Yarrow Yew
""")
_ENDINGS = {
    "realm": _words("mark land shire vale moor weald garth dale heim mere wold field"),
    "home": _words("haven port mouth gate bury minster wick quay strand stead march ton"),
    "forest": _words("wood holt hurst grove glade shaw leigh den thicket bower chase hollow"),
    "hills": _words("fell crag ridge tor down barrow cliff combe delve scar howe forge"),
    "island": _words("holm ness skerry sound reef cove rock bay sands light point reach"),
}
_WILDS = _words("""
    Bank Beck Bottom Brake Cleft Copse Dell Dene Drift Edge End Fen Gap Gill Gorge Heath Hole
    Knoll Lea Mire Moss Nook Pike Pit Rigg Rise Scree Slack Tarn Waste
""")
_ONSETS = _words("Al Ar Bel Bran Cal Cor Dar Ed El Fen Gal Gar Hal Id Is Jor Kel Lor Mar Mor Ned")
_ONSETS += _words("Or Os Per Quin Ran Ros Sel Tam Tor Ul Val Wen Wil Yor")
_CODAS = _words("a an ard da dric eth ia ian in is ith mund o olde on ric wen wyn")
_HUES = _words("""
    Amber Ashen Azure Black Brazen Bright Copper Crimson Dawn Ember Emerald Free Golden Granite
    Green Grey High Iron Ivory Jade Midnight Oaken Old Russet Sable Salt Scarlet Silver Storm
    Violet White Winter
""")
_BANDS = _words("""
    Accord Alliance Assembly Banner Bond Chain Charter Circle Company Compact Concord Council
    Court Covenant Crown Dominion Fellowship Guild Hand Host Kindred Lantern League Moot Oath
    Order Pact Ring Shield Table Union Watch
""")


def given_name(dice: Dice) -> str:
    return dice.pick(_ONSETS) + dice.pick(_CODAS)


class Names:
    def __init__(self, dice: Dice) -> None:
        self._places = {
            kind: _mixed(dice, [s + e for s in _STEMS for e in endings if s[-1] != e[0]])
            for kind, endings in _ENDINGS.items()
        }
        self._given = cycle(_mixed(dice, [onset + coda for onset in _ONSETS for coda in _CODAS]))
        self._factions = _mixed(dice, [f"The {hue} {band}" for hue in _HUES for band in _BANDS])
        self._characters: set[str] = set()

    def place(self, kind: str) -> str:
        return next(self._places[kind])

    def faction(self) -> str:
        return next(self._factions)

    def character(self, home: str) -> str:
        """A plain name while there are any, and after that "Marwen of Ashport"."""
        while True:
            given = next(self._given)
            for name in (given, f"{given} of {home}"):
                if name not in self._characters:
                    self._characters.add(name)
                    return name


def wild_names(dice: Dice) -> Iterator[str]:
    """For lairs: "Gorse Gill". They come round again only after thousands."""
    return cycle(_mixed(dice, [f"{stem} {wild}" for stem in _STEMS for wild in _WILDS]))


def _mixed(dice: Dice, names: list[str]) -> Iterator[str]:
    dice.mix(names)
    return iter(names)
