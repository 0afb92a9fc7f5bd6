"""deltak inside other systems: GitHub Actions, pytest and Gradescope."""
