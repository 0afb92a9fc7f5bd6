"""Text, tables, YAML, versioned JSON and safe writes. No mathematics."""
