"""What staff change after the first marking: decisions, and mended keys."""
