"""Exact values, and how they are read and printed."""
