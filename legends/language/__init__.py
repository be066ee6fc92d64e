"""The order language: text to PLAYER sections, lines and words."""
