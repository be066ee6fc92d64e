"""What a GM does with a game: start it, store orders, run turns, and mend what went wrong."""
