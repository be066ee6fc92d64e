"""The browser's door: a server, and the pages that it serves."""
