"""What is done when it is due, with no one asking."""
