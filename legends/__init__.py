"""An engine for play-by-mail strategy games."""
