"""The game's database: its tables, and loading and saving."""
