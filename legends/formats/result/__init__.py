"""The result XML: one player's turn."""
