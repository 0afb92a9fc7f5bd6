"""Figures: one geometry, which templates draw as SVG and as TikZ.

Most modules here load NumPy, so import them only where something is drawn.
"""
