"""The autoplayer's soldiers: whom they go for, and how they get there."""
