"""The turn: a world and orders in, the next world and its events out."""
