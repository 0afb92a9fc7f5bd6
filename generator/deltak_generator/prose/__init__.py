"""Markdown with $…$ mathematics, written once and set in every format."""
