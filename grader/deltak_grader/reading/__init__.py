"""An answer's text to lines, and each line to a syntax tree."""
