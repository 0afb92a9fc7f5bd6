"""Practice on a local page."""
