"""The facts of a turn, each with its wording. Every module here is found by itself."""
