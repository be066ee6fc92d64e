"""A game from nothing: generated worlds, and a player who needs no person."""
