"""Mending an exam's keys, and whose marks that changes."""
