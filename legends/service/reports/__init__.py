"""A turn's report files."""
