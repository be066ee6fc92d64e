"""What a GM does between turns: new games, backups, players and the clock."""
