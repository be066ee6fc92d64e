"""What the game has to send and has been sent. The mail door does the carrying."""
