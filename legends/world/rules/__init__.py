"""The rule set: every number of the game, as a GM may change it."""
