"""Stress a template over many draws, before any student meets it."""
