"""Figures: one geometry, which templates draw as SVG, as TikZ and in PDF's operators.

Most modules here load NumPy, so import them only where something is drawn.
"""
