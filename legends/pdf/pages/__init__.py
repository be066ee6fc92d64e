"""The sections of a player's report, and of the GM's."""
