"""What the club has written and asked for. It is no part of the world, so an undo loses none."""
