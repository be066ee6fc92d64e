"""The editor: a scenario as a draft that can be drawn, checked, tried and saved."""
