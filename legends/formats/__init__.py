"""Files that people and programs exchange: worlds, results and rule sets."""
