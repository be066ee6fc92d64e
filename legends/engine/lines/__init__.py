"""Reads one player's lines as orders, and runs them in their order."""
