"""What people do with a game. The command line, mail and the browser are doors to this."""
