"""Values to a syntax tree in textbook order, and the tree to text."""
