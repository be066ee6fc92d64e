"""The mail door: reads what players send, and carries what the game sends."""
