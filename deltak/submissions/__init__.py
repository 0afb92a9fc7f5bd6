"""What was handed in: finding it, telling whose it is, and keeping it."""
