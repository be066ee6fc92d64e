"""What a map shows, and its pictures as shapes."""
