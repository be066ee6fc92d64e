"""The words that may start a line of an order file."""

from typing import NamedTuple


class OrderWord(NamedTuple):
    word: str
    code: str | None = None  # the published game's, where it has one
    also: tuple[str, ...] = ()  # other spellings

    def spellings(self) -> list[str]:
        return [each for each in (self.word, self.code, *self.also) if each]


# As the rulebook lists them. Each has a class of that `word` under `engine/orders/`.
ORDER_WORDS = (
    OrderWord("GIVE", "T6"),
    OrderWord("MIGRATE", "T9"),
    OrderWord("JOIN", "T11"),
    OrderWord("FORM", "L1"),
    OrderWord("MOVE"),
    OrderWord("ASSIGN"),
    OrderWord("MERGE"),
    OrderWord("SPLIT"),
    OrderWord("EQUIP"),
    OrderWord("POST"),
    OrderWord("NAME"),
    OrderWord("MEMORISE", also=("MEMORIZE",)),
    OrderWord("CAST"),
    OrderWord("WAIT"),
    OrderWord("ATTACK"),
    OrderWord("GUARD"),
    OrderWord("BESIEGE"),
    OrderWord("FORGO"),
    OrderWord("SPY"),
    OrderWord("TACTICS"),
    OrderWord("RECRUIT", "T1"),
    OrderWord("RAISE"),
    OrderWord("DISBAND"),
    OrderWord("BUILD", "E1"),
    OrderWord("BUY"),
    OrderWord("SELL"),
    OrderWord("ROUTE"),
    OrderWord("FOUND"),
    OrderWord("HIRE"),
    OrderWord("TRAIN"),
    OrderWord("LEARN"),
    OrderWord("HEAL"),
    OrderWord("AUGMENT"),
    OrderWord("FORTIFY"),
    OrderWord("CEDE"),
    OrderWord("TREATY"),
)
MOVE_WORDS = ("MARCH", "SAIL", "FLY")  # each is read as a MOVE
KEYWORDS = ("PLAYER", "GAME", "TURN", "END")
BLOCK_WORDS = ("MESSAGE", "PRESS", "RUMOUR")
REQUESTS = ("RESEND", "PASSWORD", "ADDRESS")
LONE_REQUESTS = ("ADD", "SHOW", "READY", "FORGOT")  # with more words, they start a sentence

_SPELLINGS = {each for order in ORDER_WORDS for each in order.spellings()}


def is_order_word(word: str) -> bool:
    return word.upper() in _SPELLINGS or word.upper() in MOVE_WORDS
