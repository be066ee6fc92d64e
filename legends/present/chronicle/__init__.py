"""The whole story of a game that has ended, with nothing hidden."""
