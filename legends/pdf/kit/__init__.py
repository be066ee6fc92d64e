"""Pages, type, tables and shapes. Nothing here knows the game."""
