"""Commands that write a game's papers."""
