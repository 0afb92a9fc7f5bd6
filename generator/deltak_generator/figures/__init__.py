"""Figures: one geometry, which templates draw as SVG and in LaTeX.

Most modules here load NumPy, so import them only where something is drawn.
"""
