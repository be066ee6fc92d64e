"""What the pages are sent, as plain data. Each is drawn from one player's result."""
