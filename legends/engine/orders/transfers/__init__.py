"""Orders that hand over items, people, characters and forces."""
