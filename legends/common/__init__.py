"""Small things that every layer needs: faults, limits, text and bundled files."""
