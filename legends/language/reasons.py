"""Why an order line fell short. Games store these codes, so none may be changed or removed."""

from enum import StrEnum


class Reason(StrEnum):
    # The line cannot be read.
    SYNTAX = "syntax"
    UNKNOWN_ORDER = "unknown-order"
    UNKNOWN_NAME = "unknown-name"
    # Who and where.
    NOT_YOURS = "not-yours"
    NO_RECEIVER = "no-receiver"
    SAME_HOLDER = "same-holder"
    APART = "apart"
    AT_SEA = "at-sea"
    RANGE = "range"
    DEAD = "dead"
    SHORT = "short"
    # Slots and ships.
    SLOT_MISMATCH = "slot-mismatch"
    SHIP_SLOT = "ship-slot"
    NOT_A_FLEET = "not-a-fleet"
    NOT_A_SHIP = "not-a-ship"
    # Characters.
    NO_ACTIONS = "no-actions"
    NOT_LEARNED = "not-learned"
    NOT_MEMORISED = "not-memorised"
    MEMORY_FULL = "memory-full"
    TOO_WEAK = "too-weak"
    MASTERED = "mastered"
    NOT_INJURED = "not-injured"
    # Towns.
    NOT_A_TOWN = "not-a-town"
    NO_TOWN = "no-town"
    NOT_COASTAL = "not-coastal"
    NOT_OFFERED = "not-offered"
    PRICE = "price"
    # Setting out.
    ALREADY_MOVED = "already-moved"
    TOO_LATE = "too-late"
    IMMOBILE = "immobile"
    NO_CREW = "no-crew"
    OVERLOADED = "overloaded"
    CANNOT_FLY = "cannot-fly"
    NO_SHIPS = "no-ships"
    NO_BERTHS = "no-berths"
    GROUNDED = "grounded"
    NO_LIFT = "no-lift"
    NO_ROUTE = "no-route"
    # What halts a march.
    NO_POINTS = "no-points"
    EDGE = "edge"
    BARRIER = "barrier"
    SEA = "sea"
    INLAND = "inland"
    DIAGONAL = "diagonal"
    HELD = "held"  # it closes a market too
    # Attacks.
    PEACE = "peace"
    NO_FIGHTERS = "no-fighters"
    NO_TARGET = "no-target"
