"""The autoplayer. It has one result to go on, as a person has, and no memory."""
