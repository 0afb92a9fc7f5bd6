"""Typed mathematics to a syntax tree, and the tree to a value."""
