"""What exists: the map, forces, characters, players and the rule set."""
