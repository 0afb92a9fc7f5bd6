"""Exact mathematics shared by the generator and the grader: no files, no randomness."""
