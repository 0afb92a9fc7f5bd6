"""Templates to variants, variants to papers, and the frozen record of an exam."""
