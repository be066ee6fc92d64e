"""What passes between players: treaties, and allies' news."""
