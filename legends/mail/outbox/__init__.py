"""Puts the game's mail together, and carries it."""
