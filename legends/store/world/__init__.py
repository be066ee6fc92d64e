"""The world as rows."""
