"""Who fights whom after the march, and what the battles leave behind."""
