"""The world XML: a scenario, an export, or the view inside a result."""
