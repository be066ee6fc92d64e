"""The club: messages, the newspaper, absences, newcomers, and what waits for the GM."""
