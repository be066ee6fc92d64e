"""Starts, edits, backs up and restores a game."""
